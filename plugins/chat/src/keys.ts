import { hash } from "node:crypto";
import { DEFAULT_AGENT, type MessageFrame } from "@postern/protocol/chat";

const MAX_SESSION_ID_LENGTH = 512;

/** Ids of any length and alphabet as one part of a storage key. */
export function digest(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts), "base64url");
}

/** Readable in a list of runs. The principal keeps two users' direct chats apart, whatever their ids. */
export function sessionIdOf(
  surface: string,
  { chat, agentId = DEFAULT_AGENT, threadId }: Pick<MessageFrame, "chat" | "agentId" | "threadId">,
): string {
  const parts = [surface, agentId, chat.kind, chat.id, ...(threadId === undefined ? [] : [threadId])];
  const id = ["chat", ...parts.map((part) => part.replaceAll("%", "%25").replaceAll("/", "%2F"))].join("/");
  return id.length <= MAX_SESSION_ID_LENGTH ? id : `chat/${surface}/${digest(id)}`;
}

export type MessageAddress = Pick<MessageFrame, "userId" | "chat" | "agentId" | "messageId">;

/** In a group it leaves the sender out, since anyone there may react to the message. */
export function messageKeyOf(surface: string, { userId, chat, agentId, messageId }: MessageAddress): string {
  const owner = chat.kind === "direct" ? userId : null;
  return `message/${digest(surface, agentId ?? DEFAULT_AGENT, chat.id, owner, messageId)}`;
}
