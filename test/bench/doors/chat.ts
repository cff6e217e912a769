// Chat through the gateway, where scripts come from the model.
import { ok } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ChatClientOptions } from "@postern/chat-client";
import type { Bench } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { flagsOf, serve } from "./command.ts";
import type { Door, Open, Project } from "./door.ts";

const userId = "usr-bench-ann";

export async function chatting(
  cleanUp: AsyncDisposableStack,
  connection: ChatClientOptions,
): Promise<Required<Pick<Door, "exec" | "chat">>> {
  const { createChatClient }: typeof import("@postern/chat-client") = await import(built("chat-client"));
  const client = cleanUp.adopt(createChatClient(connection), (it) => it.close());
  let chatId = "";
  const reply = async (text: string): Promise<string> =>
    (await client.sendMessage({ userId, chatId, text, onApproval: () => "allow_once" })).response;
  return {
    async exec(request) {
      if (request.repairs === undefined) chatId = randomUUID();
      return JSON.parse(await reply(`exec ${JSON.stringify(request)}`));
    },
    async chat(turns) {
      chatId = randomUUID();
      for (const { prompt, ending } of turns) ok((await reply(prompt)).endsWith(ending));
    },
  };
}

/** Gives a reader of the files in which `postern serve` says where it is. */
export async function serveGateway(
  bench: Bench,
  cleanUp: AsyncDisposableStack,
  project: Project,
): Promise<(file: string) => string> {
  await serve(bench, cleanUp, ["serve", ...flagsOf(project)], /^Open the console/);
  return (file) => readFileSync(join(project.dataDir, "gateway", file), "utf8").trim();
}

export const webSocket: Open = async (bench, cleanUp, project) => {
  const read = await serveGateway(bench, cleanUp, project);
  return chatting(cleanUp, { url: read("url"), token: read("default.token") });
};
