// What context.d.ts declares, for real: a host with a shop, an agent on a scripted model, and a gateway on a free port.
// It is copied beside the installed package, and loaded before each fragment.
import { readFileSync } from "node:fs";
import * as postern from "postern";
import { agent } from "postern/agent";
import { startStandIn } from "postern/agent/testing";
import { chat } from "postern/chat";
import { createChatClient } from "postern/chat-client";
import { fictions } from "postern/fictions";
import { gateway } from "postern/gateway";

const code = 'return tools.shop_refund({ id: "7" })';
const refunds = [];
const shop = {
  id: "shop",
  setup(ctx) {
    const execute = ({ id }) => {
      if (id === "lost") throw new postern.PosternError("outcome_unknown", "No answer came.");
      return refunds.push(id);
    };
    ctx.tool({ name: "shop_refund", description: "Refund an order.", input: { type: "object" }, execute });
  },
};

// A prompt that asks for something to be done gets a script that writes.
const { connection } = await startStandIn({
  respond({ messages }) {
    const { role, text } = messages.at(-1);
    const acts = role === "user" && /Refund|Run /.test(text);
    return acts ? { calls: [{ name: "code_mode_exec", arguments: { code } }] } : "Done.";
  },
});
Object.assign(process.env, { OPENAI_BASE_URL: connection.baseUrl, OPENAI_API_KEY: connection.apiKey });

const bot = agent(connection);
const server = gateway({ port: 0 });
const borrower = { id: "example", setup: (ctx) => Object.assign(globalThis, { ctx }) };
const surfaces = { matrix: { platforms: ["element"] } };
const kernel = await postern.createKernel({
  plugins: [shop, fictions(), bot, chat({ surfaces }), server, borrower],
  dataDir: ":memory:",
});
const token = server.tokens.default;
const [userId, chatId] = ["usr-matrix-ann", "room"];

Object.assign(globalThis, {
  ...postern,
  ...{ agent, createChatClient, readFileSync, kernel, shop, refunds, bot, server, token, userId, chatId, code },
  client: createChatClient({ url: server.url, token }),
  askThePerson: () => "allow_once",
  peer: { send: (frame) => console.log(JSON.stringify(frame)) },
  draft: { edit: console.log },
  frame: {
    type: "message",
    messageId: "1",
    userId: "usr-element-ann",
    chat: { id: chatId, kind: "direct" },
    text: "Hello",
  },
  tokens: { freshFor: (principal) => `token of ${principal}` },
  ...{ name: "code_mode_exec", args: { code }, model: connection.model, principal: "ann", sessionId: "s1" },
  ...{ runId: undefined, signal: undefined, abortSignal: undefined },
});
