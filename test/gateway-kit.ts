// A real kernel with the agent, the chat and the gateway, a stand-in model, and a bare socket to it.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { agent } from "@postern/agent";
import { startStandIn } from "@postern/agent/testing";
import { chat } from "@postern/chat";
import { gateway } from "@postern/gateway";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { openKernel, pluginOf } from "./kit.ts";

export const ANN = "usr-matrix-@ann:example.org";
export const BOB = "usr-matrix-@bob:example.org";
export const GROUP = { id: "room", kind: "group" };

/** It echoes, except that "call <tool> <json>" makes that call and then repeats its result. */
export function parrot({ messages }) {
  const { role, text } = messages.at(-1);
  if (role === "tool") return `Got ${text}`;
  const [, name, input] = /call (\w+) ?(.*)/.exec(text) ?? [];
  return name ? { calls: [{ name, arguments: input || "{}" }] } : `Echo: ${text}`;
}

export async function openModel(respond = parrot) {
  const model = await startStandIn({ respond });
  onTestFinished(() => model.close());
  return model;
}

/** The plugin "bank" has the write `pay`, and "notes" the read `note`. */
export async function openGateway({ model, plugins = [], paid = [], kernel: more, ...options } = {}) {
  model ??= await openModel(options.respond);
  const server = gateway({ port: 0, ...options.gateway });
  const bank = pluginOf({ pay: { effect: "write", execute: ({ to }) => paid.push(to) } }, "bank");
  const notes = pluginOf({ note: () => "a private note" }, "notes");
  const bot = agent({ ...model.connection, mode: "regular", retryDelayMs: 1, ...options.agent });
  const kernel = await openKernel({ plugins: [bank, notes, ...plugins, bot, chat(options.chat), server], ...more });
  const { url, tokens } = server;
  return { kernel, model, paid, url, tokens, connect: (surface = "default") => connect(url, tokens[surface]) };
}

export async function connect(url, token, { path = "/ws", ...options } = {}) {
  const headers = { authorization: `Bearer ${token}`, ...options.headers };
  const ws = new WebSocket(url.replace("http", "ws") + path, { ...options, headers });
  const frames = [];
  const changes = new EventEmitter().setMaxListeners(0);
  const closed = new Promise((resolve) => ws.on("close", resolve));
  ws.on("message", (data) => changes.emit("change", frames.push(JSON.parse(data))));
  closed.then(() => changes.emit("change"));
  onTestFinished(() => ws.terminate());
  await once(ws, "open");

  const peer = {
    ws,
    frames,
    closed,
    send: (frame) => ws.send(JSON.stringify(frame)),
    /** The first frame with these fields, past or to come. */
    async sees(fields, test = () => true) {
      for (;;) {
        const found = frames.find(
          (it) => Object.entries(fields).every(([key, value]) => it[key] === value) && test(it),
        );
        if (found) return found;
        if (ws.readyState === ws.CLOSED) throw new Error(`The socket closed after ${JSON.stringify(frames)}`);
        await once(changes, "change");
      }
    },
    /** Sends a message, and gives it. */
    post(text, fields) {
      const message = { type: "message", messageId: randomUUID(), userId: ANN, chat: { id: "dm", kind: "direct" } };
      peer.send(Object.assign(message, { text }, fields));
      return message;
    },
    async replyTo({ messageId }) {
      const last = await peer.sees({ messageId }, ({ type }) => type === "end" || type === "error");
      const all = frames.filter((frame) => frame.messageId === messageId);
      const text = all.reduce((sum, it) => (it.type === "text" ? (it.replace ? "" : sum) + it.text : sum), "");
      return { text, last, frames: all, types: [...new Set(all.map(({ type }) => type))] };
    },
    say: (text, fields) => peer.replyTo(peer.post(text, fields)),
    /** The result's value, or the error frame. */
    async ask(type, fields) {
      const requestId = randomUUID();
      peer.send({ type, requestId, ...fields });
      const answer = await peer.sees({ requestId });
      return answer.type === "result" ? answer.value : answer;
    },
  };
  return peer;
}

/** The texts that the model was last sent. */
export function lastSeen(model) {
  return model.requests.at(-1).messages.map(({ text }) => text);
}
