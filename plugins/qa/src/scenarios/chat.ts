import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Driver, Prompt, Seen, SeenMessage, SeenReaction } from "../types.ts";
import { echo, marker } from "./prompts.ts";

type SendOptions = Partial<Pick<Prompt, "sender" | "mention" | "thread">>;

export interface Exchange {
  /** The id of the prompt. */
  id: string;
  /** What the prompt asked for. */
  marker: string;
  reply: SeenMessage;
}

const LONGEST_SCALED_QUIET_MS = 2000;

/** One chat of one scenario: what is said in it, and what has come back and is not yet accounted for. */
export class Chat {
  readonly id = `qa-${randomUUID()}`;
  readonly kind: Prompt["chat"]["kind"];
  readonly #driver: Driver;
  readonly #signal: AbortSignal;
  readonly #quietMs: number;
  readonly #unread: Seen[] = [];
  readonly #arrivals = new EventEmitter();
  #lastReplyMs = 0;
  /** It was found quiet, and nothing has been said or awaited in it since. */
  #quiet = false;

  constructor(kind: Prompt["chat"]["kind"], driver: Driver, signal: AbortSignal, quietMs: number) {
    this.kind = kind;
    this.#driver = driver;
    this.#signal = signal;
    this.#quietMs = quietMs;
  }

  /** For the runner, which hands on what the lane observes. */
  deliver(seen: Seen): void {
    this.#unread.push(seen);
    this.#arrivals.emit("seen");
  }

  /** Gives the message's id. It is from a member and, in a group, mentions the account, unless told otherwise. */
  async send(text: string, options: SendOptions = {}): Promise<string> {
    this.#signal.throwIfAborted();
    this.#quiet = false;
    const { sender = "member", mention = this.kind === "group", thread } = options;
    const id = await this.#driver.send({ chat: { id: this.id, kind: this.kind }, sender, text, mention, thread });
    if (typeof id !== "string" || id === "") throw new Error("The driver's send() must give the message's id.");
    return id;
  }

  async react(target: string, emoji: string): Promise<void> {
    if (!this.#driver.react) throw new Error("The driver has no react(). Add it, or take this scenario off the lane.");
    this.#quiet = false;
    await this.#driver.react({ chat: { id: this.id, kind: this.kind }, sender: "member", target, emoji });
  }

  nextMessage(): Promise<SeenMessage> {
    return this.#next("message");
  }

  nextReaction(): Promise<SeenReaction> {
    return this.#next("reaction");
  }

  /** Sends a prompt that asks for a new marker, and demands that the next message holds it. */
  async ask(prompt: (expected: string) => string = echo, options?: SendOptions): Promise<Exchange> {
    const expected = marker();
    const sentAt = performance.now();
    const text = prompt(expected);
    const id = await this.send(text, options);
    const reply = await this.nextMessage();
    this.#lastReplyMs = performance.now() - sentAt;
    // A quotation of the prompt holds the marker too, and is no answer.
    if (reply.text.replaceAll(text, "").includes(expected)) return { id, marker: expected, reply };
    throw new Error(`The next message should answer with ${expected}, but it is: ${reply.text}`);
  }

  /**
   * Demands that no message is unread here or in `others`, now or in a while. The while is at least as long as the
   * last answer took, so a slow system gets no free pass.
   */
  async expectQuiet(...others: Chat[]): Promise<void> {
    const waitMs = Math.max(this.#quietMs, Math.min(this.#lastReplyMs, LONGEST_SCALED_QUIET_MS));
    await sleep(waitMs, undefined, { signal: this.#signal });
    for (const chat of [this, ...others]) {
      const extra = chat.#take("message");
      if (extra) throw new Error(`No message should have come, but one did: ${extra.text}`);
      chat.#quiet = true;
    }
  }

  /** For the runner: the messages and errors that came after the chat was found quiet. */
  late(): Seen[] {
    return this.#quiet ? this.#unread.filter(({ type }) => type !== "reaction") : [];
  }

  /** Throws an error that the lane has observed in this chat. */
  assertNoError(): void {
    const error = this.#unread.find((seen) => seen.type === "error");
    if (error) throw new Error(`The transport reported an error: ${error.message}`);
  }

  async #next<Type extends Seen["type"]>(type: Type): Promise<Extract<Seen, { type: Type }>> {
    this.#quiet = false;
    for (;;) {
      const seen = this.#take(type);
      if (seen) return seen;
      await once(this.#arrivals, "seen", { signal: this.#signal });
    }
  }

  #take<Type extends Seen["type"]>(type: Type): Extract<Seen, { type: Type }> | undefined {
    this.assertNoError();
    const index = this.#unread.findIndex((seen) => seen.type === type);
    return index < 0 ? undefined : (this.#unread.splice(index, 1)[0] as Extract<Seen, { type: Type }>);
  }
}
