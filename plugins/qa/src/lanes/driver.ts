import { randomUUID } from "node:crypto";
import { type ChatClientOptions, type ChatMessage, createChatClient } from "@postern/chat-client";
import type { Driver, LaneContext, Prompt } from "../types.ts";
import type { Gateway } from "./serve.ts";

/** Drives a gateway through the chat client, on whichever transport `connection` names. */
export function clientDriver(
  qa: LaneContext,
  gateway: Gateway,
  connection: ChatClientOptions,
): Required<Omit<Driver, "instance">> {
  const client = createChatClient(connection);
  qa.defer("the chat client", () => client.close());

  async function post(
    { chat, sender }: Pick<Prompt, "chat" | "sender">,
    content: Partial<ChatMessage>,
  ): Promise<string> {
    const messageId = randomUUID();
    const address = { userId: gateway.users[sender], chatId: chat.id, kind: chat.kind };
    const reply = await client.sendMessage({ ...address, messageId, ...content });
    const { reaction, response: text, threadId: thread } = reply;
    if (reaction) qa.observe({ type: "reaction", chat: chat.id, target: reaction.messageId, emoji: reaction.emoji });
    if (text || !reply.ignored) qa.observe({ type: "message", chat: chat.id, text, thread, replyTo: reply.messageId });
    return messageId;
  }

  return {
    send: (prompt) =>
      post(prompt, {
        text: prompt.text,
        mentions: prompt.mention ? [qa.settings.sutAccount] : [],
        threadId: prompt.thread,
      }),
    react: (reaction) => post(reaction, { reaction: { emoji: reaction.emoji, messageId: reaction.target } }),
    restart: () => gateway.restart(),
  };
}
