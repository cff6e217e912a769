import { setTimeout as sleep } from "node:timers/promises";
import { type Plugin, type PluginContext, PosternError } from "@postern/kernel";
import { Connection, type ConnectionHost } from "./connection.ts";
import { type Problem, problemOf } from "./errors.ts";
import { FileStore } from "./files/store.ts";
import { registerSendFile } from "./files/workspace.ts";
import { sessionIdOf } from "./keys.ts";
import { Messages } from "./messages.ts";
import { readOptions, type Settings } from "./options.ts";
import { Replies } from "./replies/replies.ts";
import { createHandlers } from "./requests.ts";
import type { ChatOptions, ChatService } from "./types.ts";
import { Skills } from "./users/skills.ts";
import { Surfaces } from "./users/surfaces.ts";
import { Users } from "./users/users.ts";

export type * from "./types.ts";

const STOPPING = "The server is stopping.";

/** Puts the agent in chats. It provides the service "chat", which a transport such as the gateway serves. */
export function chat(options: ChatOptions = {}): Plugin {
  const settings = readOptions(options);
  const surfaces = new Surfaces(settings);
  return {
    id: "chat",
    dependsOn: ["agent"],
    setup: (ctx) => ctx.provide("chat", createService(ctx, settings, surfaces)),
  };
}

function createService(ctx: PluginContext, settings: Settings, surfaces: Surfaces): ChatService {
  const agent = ctx.service("agent");
  checkAgents(ctx, settings);
  const explain = (error: unknown): Problem =>
    problemOf(error, (err) => ctx.log.error({ err }, "A chat frame failed."));
  const users = new Users(ctx.storage);
  const skills = new Skills(ctx, users, settings.skills);
  const files = new FileStore(ctx.storage);
  const replies = new Replies(ctx, agent, explain);
  const parts = { ctx, settings, agent, surfaces, users, skills, replies };
  const messages = new Messages(parts);
  registerSendFile(ctx, files, skills, settings.maxFileBytes);

  const connections = new Set<Connection>();
  const emptied = new AbortController();
  let stopping = false;
  const host: ConnectionHost = {
    surfaces,
    messages,
    replies,
    handlers: createHandlers(parts, messages, files),
    problemOf: explain,
    closed(connection) {
      if (connections.delete(connection) && stopping && connections.size === 0) emptied.abort();
    },
  };
  const disconnectAll = (): void => {
    stopping = true;
    for (const connection of connections) connection.disconnect(STOPPING);
  };
  ctx.hook("drain", async () => {
    stopping = true;
    for (const connection of connections) connection.leave(STOPPING);
    if (connections.size > 0) await sleep(settings.drainMs, undefined, emptied).catch(() => {});
    disconnectAll();
  });
  ctx.onUnload(disconnectAll);

  return {
    surfaces: surfaces.ids,
    sessionId: sessionIdOf,
    connect(surface, send) {
      if (!surfaces.ids.includes(surface)) {
        throw new PosternError(
          "not_found",
          `There is no surface ${JSON.stringify(surface)}. Add it to chat's \`surfaces\`.`,
        );
      }
      const connection = new Connection(host, surface, send);
      connections.add(connection);
      // The transport cannot be told before it has the connection.
      if (stopping) queueMicrotask(() => connection.leave(STOPPING));
      return connection;
    },
    async file(fileId, owner) {
      if (owner !== undefined && !surfaces.speaksFor(owner.surface, owner.userId)) return undefined;
      const stored = await files.find(fileId, owner?.userId);
      return stored && files.open(stored);
    },
  };
}

/** A wrong setting stops the start. A missing model does not, since all but messages works without one. */
function checkAgents(ctx: PluginContext, { agents }: Settings): void {
  for (const [id, { names, ...runSettings }] of agents) {
    try {
      ctx.service("agent").check(runSettings);
    } catch (cause) {
      if (!(cause instanceof PosternError && cause.code === "invalid_input")) continue;
      throw new PosternError("invalid_config", cause.message.replaceAll("request.", `chat.agents.${id}.`), { cause });
    }
  }
}
