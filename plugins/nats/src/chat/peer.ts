import { headers, type Msg } from "@nats-io/transport-node";
import type { ChatConnection, ChatService } from "@postern/chat";
import { type OutgoingFrame, referenceOf } from "@postern/protocol/chat";
import { CLOSED_HEADER, Inbox, LONGEST_PULL_MS, Outbox } from "./wire.ts";

const MAX_FRAME_BYTES = 1024 ** 2;
const MAX_UNANSWERED_FRAMES = 256;
const MAX_UNSENT_BYTES = 16 * 1024 ** 2;
const SILENCE_MS = 30_000;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The kernel's end of one surface's connection. */
export class Peer {
  /** Resolves when the surface has been told of the end, or can no longer be. */
  readonly gone: Promise<void>;
  readonly #onGone: () => void;
  readonly #connection: ChatConnection;
  readonly #bodyBytes: number;
  readonly #inbox = new Inbox();
  readonly #outbox = new Outbox();
  readonly #silence: NodeJS.Timeout;
  #pull: { message: Msg; timer: NodeJS.Timeout } | undefined;
  #unanswered = 0;
  #ended = false;

  constructor(chat: ChatService, surface: string, bodyBytes: number) {
    ({ promise: this.gone, resolve: this.#onGone } = Promise.withResolvers<void>());
    this.#bodyBytes = bodyBytes;
    this.#connection = chat.connect(surface, (frame) => this.#send(frame));
    this.#silence = setTimeout(() => this.drop(), SILENCE_MS);
  }

  receive(message: Msg): void {
    const lines = this.#ended ? [] : this.#inbox.add(message.data);
    for (const line of lines) if (this.#admits(line.length)) this.#pass(line);
    this.#admits(this.#inbox.bytes);
    message.respond();
  }

  pull(message: Msg): void {
    this.#answerPull();
    this.#silence.refresh();
    const waitMs = Math.min(Number(message.string()) || LONGEST_PULL_MS, LONGEST_PULL_MS);
    this.#pull = { message, timer: setTimeout(() => this.#answerPull(), waitMs) };
    if (this.#outbox.bytes > 0 || this.#ended) this.#answerPull();
  }

  /** Ends the connection after what is still to be sent. */
  disconnect(reason: string): void {
    this.#send({ type: "disconnect", reason });
  }

  /** Ends the connection at once. */
  drop(): void {
    this.#end();
    this.#outbox.take(this.#outbox.bytes);
    this.#answerPull();
    this.#forget();
  }

  #admits(frameBytes: number): boolean {
    if (frameBytes > MAX_FRAME_BYTES) {
      this.#send({ type: "error", code: "limit_exceeded", message: `A frame may have ${MAX_FRAME_BYTES} bytes.` });
      this.#end();
    }
    return !this.#ended;
  }

  #pass(line: Buffer): void {
    let frame: unknown;
    try {
      frame = JSON.parse(utf8.decode(line));
    } catch {
      this.#send({ type: "error", code: "invalid_frame", message: "A frame must be one line of JSON, in UTF-8." });
      return;
    }
    if (this.#unanswered >= MAX_UNANSWERED_FRAMES) {
      const message = `${MAX_UNANSWERED_FRAMES} frames of this connection await their answers.`;
      this.#send({ type: "error", code: "rate_limited", message, ...referenceOf(frame) });
      return;
    }
    this.#unanswered++;
    void this.#connection.receive(frame).then(() => this.#unanswered--);
  }

  #send(frame: OutgoingFrame): void {
    if (this.#ended) return;
    if (this.#outbox.bytes > MAX_UNSENT_BYTES) {
      this.drop();
      return;
    }
    // Frames of one moment share a message.
    if (this.#outbox.bytes === 0) queueMicrotask(() => this.#outbox.bytes > 0 && this.#answerPull());
    this.#outbox.add(frame);
    if (frame.type === "disconnect") this.#end();
  }

  #end(): void {
    this.#ended = true;
    this.#connection.close();
  }

  #answerPull(): void {
    if (this.#pull === undefined) return;
    const { message, timer } = this.#pull;
    this.#pull = undefined;
    clearTimeout(timer);
    const data = this.#outbox.take(this.#bodyBytes);
    const isLast = this.#ended && this.#outbox.bytes === 0;
    try {
      if (isLast) answerClosed(message, data);
      else message.respond(data);
    } catch {
      // The connection to NATS is closed, and with these bytes missing the rest is of no use.
      this.drop();
    }
    if (isLast) this.#forget();
  }

  #forget(): void {
    clearTimeout(this.#silence);
    this.#onGone();
  }
}

export function answerClosed(message: Msg, data?: Uint8Array): void {
  const marked = headers();
  marked.set(CLOSED_HEADER, "true");
  message.respond(data, { headers: marked });
}
