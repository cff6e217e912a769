import type { MessageFrame, RequestResults, RequestType } from "@postern/protocol/chat";
import { checkMessage, frameFrom } from "./checks.ts";
import type { RequestFields } from "./connection.ts";
import { PlatformError } from "./errors.ts";
import { Line } from "./line.ts";
import { Reply } from "./reply.ts";
import { settingsFrom } from "./settings.ts";
import type { ChatAddress, ChatChunk, ChatClient, ChatClientOptions, ChatMessage, ChatReply } from "./types.ts";

/** Checks the options, and connects to nothing until it is used. */
export function createChatClient(options: ChatClientOptions): ChatClient {
  const settings = settingsFrom(options);
  const requests = new Line(settings);
  const chats = new Map<string, Line>();
  const tokenCounts = new Map<string, number>();
  let closed: PlatformError | undefined;

  function keyOf({ agentId = settings.agentId, chatId, kind, userId }: ChatAddress): string {
    return JSON.stringify([agentId, chatId, kind === "group" ? null : userId]);
  }

  function ask<Name extends RequestType>(type: Name, fields: RequestFields<Name>): Promise<RequestResults[Name]> {
    return requests.hold(async () => (await requests.open()).request(type, fields));
  }

  function streamMessage(message: ChatMessage): AsyncIterableIterator<ChatChunk> {
    checkMessage(message);
    if (closed !== undefined) throw closed;
    const { signal, onFrame, onApproval, chatId, kind = "direct", ...rest } = message;
    const { agentId = settings.agentId, messageId = crypto.randomUUID() } = rest;
    const frame = frameFrom<MessageFrame>({ ...rest, type: "message", messageId, agentId, chat: { id: chatId, kind } });
    const key = keyOf(message);
    const reply = new Reply(frame, { signal, onFrame, onApproval }, settings, ({ ignored, tokensUsed }) => {
      if (ignored === undefined) tokenCounts.set(key, tokensUsed);
    });
    const lineKey = settings.groupTurns === "sender" ? key + message.userId : key;
    const line = chats.get(lineKey) ?? new Line(settings, chatId, () => chats.delete(lineKey));
    chats.set(lineKey, line);
    void line.inTurn(() => reply.run(line));
    return reply.reader();
  }

  async function sendMessage(message: ChatMessage): Promise<ChatReply> {
    const chunks = streamMessage(message);
    for (let response = ""; ;) {
      const chunk: ChatChunk = (await chunks.next()).value;
      if (chunk.finished) {
        const { delta: _, ...ending } = chunk;
        return { ...ending, response };
      }
      response = chunk.replace ? chunk.delta : response + chunk.delta;
    }
  }

  return {
    getOrCreateUser: (externalId, platform, displayName) => ask("get_user", { externalId, platform, displayName }),
    getSettings: (userId) => ask("get_settings", { userId }),
    updateSettings: (userId, changes) => ask("update_settings", { ...changes, userId }),
    setSkill: (userId, skill, enabled) => ask("update_settings", { userId, skills: { [skill]: enabled } }),
    sendMessage,
    streamMessage,
    lastTokenCount: (chat) => tokenCounts.get(keyOf(chat)) ?? 0,
    pendingApprovals: (userId) => ask("list_approvals", { userId }),
    decide: (userId, approvalId, decision, details) => ask("decide", { ...details, userId, approvalId, decision }),
    async download(userId, { fileId }) {
      const pieces: Buffer[] = [];
      for (let parts = 1; pieces.length < parts;) {
        const answer = await ask("read_file", { userId, fileId, part: pieces.length });
        pieces.push(Buffer.from(answer.data, "base64"));
        parts = answer.parts;
      }
      return Buffer.concat(pieces);
    },
    async close() {
      closed ??= new PlatformError("PLATFORM_CLOSED", "The chat client is closed.");
      await Promise.all([requests, ...chats.values()].map((line) => line.close(closed as PlatformError)));
    },
  };
}
