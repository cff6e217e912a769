import { equal, ok } from "node:assert/strict";
import { randomBytes, randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Attachment, ChatClient, ChatMessage, ChatReply } from "@postern/chat-client";
import { prose } from "../engines/model.ts";
import { type Job, type Site, timeJobs } from "../engines/site.ts";
import type { Section } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { timed } from "../harness/clock.ts";
import { parallelCalls, type Script, sequentialCalls } from "../workloads/scripts.ts";

const ROUNDS = 5;
const userId = "usr-bench-ann";

type Round = (client: ChatClient) => Promise<unknown>;
/** Each round has a new client, and so pays for connecting. */
type Tools = { round(work: Round): () => Promise<number> };

const send = (client: ChatClient, text: string, more?: Partial<ChatMessage>): Promise<ChatReply> =>
  client.sendMessage({ userId, chatId: randomUUID(), text, onApproval: () => "allow_once", ...more });

async function run(client: ChatClient, { code, expected }: Script): Promise<void> {
  const { response } = await send(client, `run ${code}`);
  ok(response.includes(`${expected}`), response);
}

async function recite(client: ChatClient, words: number, more?: Partial<ChatMessage>): Promise<void> {
  equal((await send(client, `say ${words}`, more)).response, prose(words));
}

function fileOf({ folder, scale }: Site): Buffer {
  const bytes = randomBytes(2 ** 21 * scale);
  writeFileSync(join(folder, "scan.pdf"), bytes);
  return bytes;
}

async function echoFile(client: ChatClient): Promise<Attachment> {
  const text = 'run return tools.chat_send_file({ path: "scan.pdf" })';
  const { attachments, response } = await send(client, text, { attachments: ["scan.pdf"] });
  ok(attachments[0], response);
  return attachments[0];
}

const JOBS: Record<string, Job<Tools>> = {
  "a message of 20 kB": async ({ round, scale }) =>
    round(async (client) =>
      equal((await send(client, "x".repeat(20_000 * scale))).response, `Read ${20_000 * scale}.`),
    ),

  "a streamed reply of 1,000 words": async ({ round, scale }) => round((client) => recite(client, 1000 * scale)),

  async "a reply of 1,000 words, caught up on a new connection"({ round, scale }) {
    const again = round((client) => recite(client, 1000 * scale, { chatId: "again", messageId: "1" }));
    await again();
    return again;
  },

  "a script of 300 calls": async ({ round, scale }) => round((client) => run(client, parallelCalls(300 * scale))),

  "3 approvals in turn": async ({ round, scale }) =>
    round((client) => run(client, sequentialCalls(3 * scale, "refundItem"))),

  "5 approvals at once": async ({ round, scale }) =>
    round((client) => run(client, parallelCalls(5 * scale, "refundItem"))),

  "10 chats at once": async ({ round, scale }) =>
    round((client) => Promise.all(Array.from({ length: 10 * scale }, () => recite(client, 20)))),

  async "a history of 20 messages, for the next one"({ round, scale }) {
    const next = round((client) => recite(client, 50, { chatId: "long" }));
    for (let count = 0; count < 20 * scale; count++) await next();
    return next;
  },

  async "a file of 2 MiB, attached and sent back"(site) {
    const { length } = fileOf(site);
    return site.round(async (client) => equal((await echoFile(client)).size, length));
  },

  async "a file of 2 MiB, downloaded"(site) {
    const bytes = fileOf(site);
    let file: Attachment;
    await site.round(async (client) => (file = await echoFile(client)))();
    return site.round(async (client) => ok(bytes.equals(await client.download(userId, file))));
  },

  async "100 open approvals, listed"({ round, scale, exec }) {
    await exec({ code: parallelCalls(100 * scale, "refundItem").code, principal: userId });
    return round(async (client) => equal((await client.pendingApprovals(userId)).length, 100 * scale));
  },

  "settings of 20 values, changed": async ({ round, scale }) =>
    round(async (client) => {
      const values = Object.fromEntries(Array.from({ length: 20 * scale }, (_, index) => [index, randomUUID()]));
      equal((await client.updateSettings(userId, { values })).values[0], values[0]);
    }),
};

async function toolsOf({ url, tokens }: Site): Promise<Tools> {
  const { createChatClient }: typeof import("@postern/chat-client") = await import(built("chat-client"));
  return {
    round: (work) => () => {
      const client = createChatClient({ url, token: tokens.default });
      return timed(() => work(client)).finally(() => client.close());
    },
  };
}

export const websocket: Section = {
  name: "websocket",
  run: async (bench) => ({ figures: await timeJobs(bench, ROUNDS, JOBS, toolsOf) }),
};
