import type { Chat } from "../scenarios/chat.ts";
import type { Seen } from "../types.ts";

const LISTED = 10;

/** Hands what the lane observes to its chat, and keeps what no scenario accounts for. */
export class Inbox {
  readonly #chats = new Map<string, Chat>();
  readonly #unowned: Seen[] = [];

  add(chat: Chat): void {
    this.#chats.set(chat.id, chat);
  }

  deliver(seen: Seen): void {
    const chat = this.#chats.get(seen.chat);
    if (chat) chat.deliver(seen);
    else this.#unowned.push(seen);
  }

  /** Undefined if there are none. */
  describeStrays(): string | undefined {
    const late = [...this.#chats.values()].flatMap((chat) => chat.late());
    const lines = [
      ...this.#unowned.map((seen) => `In a chat that no scenario made (${seen.chat}): ${describe(seen)}`),
      ...late.map((seen) => `In ${seen.chat}, which had to stay quiet: ${describe(seen)}`),
    ];
    const more = lines.length > LISTED ? [`And ${lines.length - LISTED} more.`] : [];
    return [...lines.slice(0, LISTED), ...more].join("\n") || undefined;
  }
}

function describe(seen: Seen): string {
  if (seen.type === "error") return `the error ${seen.message}`;
  return seen.type === "message" ? seen.text : `the reaction ${seen.emoji}`;
}
