import type {} from "@postern/agent";
import type {} from "@postern/chat";
import { type PluginContext, PosternError } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { type MessageFrame, userIdOf } from "@postern/protocol/chat";

const SURFACE = "console";
const USER = userIdOf(SURFACE, "operator");
const PREFIX = "chat:";
const MAX_TITLE_CHARS = 100;

export interface ChatEntry {
  id: string;
  title: string;
  startedAt: string;
}

const chatOf = (id: string): MessageFrame["chat"] => ({ id, kind: "direct" });

export function sessionOfChat(ctx: PluginContext, chatId: string): string {
  return ctx.service("chat").sessionId(SURFACE, { chat: chatOf(chatId) });
}

export function whyNoChat(ctx: PluginContext): string | undefined {
  try {
    ctx.service("chat");
    ctx.service("agent").check();
  } catch (error) {
    return messageOf(error);
  }
}

/** Newest first. */
export async function listChats({ storage }: PluginContext): Promise<ChatEntry[]> {
  return (await storage.list(PREFIX)).map(({ value }) => value as ChatEntry).reverse();
}

/** Resolves once the message is stored, since the page reads the reply from events. A command's reply comes here. */
export async function say(
  ctx: PluginContext,
  { chatId, messageId, text }: { chatId: string; messageId: string; text: string },
): Promise<{ reply?: string }> {
  const { promise, resolve, reject } = Promise.withResolvers<string | undefined>();
  let reply = "";
  const connection = ctx.service("chat").connect(SURFACE, (frame) => {
    if (frame.type === "text") reply += frame.text;
    else if (frame.type === "accepted") resolve(frame.runId);
    else if (frame.type === "end") resolve(undefined);
    else if (frame.type === "error") reject(new PosternError("invalid_input", frame.message));
    else if (frame.type === "disconnect") reject(new PosternError("closed", frame.reason));
  });
  void connection.receive({ type: "message", messageId, userId: USER, chat: chatOf(chatId), text });
  const runId = await promise.finally(() => connection.close());
  if (runId === undefined) return { reply };
  const title = text.slice(0, MAX_TITLE_CHARS).toWellFormed();
  await ctx.storage.add(PREFIX + chatId, { id: chatId, title, startedAt: new Date().toISOString() }, { runId });
  return {};
}
