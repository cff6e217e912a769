import { messageOf } from "@postern/protocol";
import type { IncomingFrame, OutgoingFrame, RequestFrame, RequestResults, RequestType } from "@postern/protocol/chat";
import { checkedFrame, frameFrom } from "./checks.ts";
import { errorOf, PlatformError } from "./errors.ts";
import { notify } from "./observers.ts";
import type { Settings } from "./settings.ts";
import type { TransportConnection } from "./types.ts";

const REQUESTS_AT_ONCE = 8;
/** The gateway counts frames by the second, refused ones too, so sooner tries could keep each other out for good. */
const RETRY_MS = 1000;

export type RequestFields<Name extends RequestType> = Omit<RequestFrame<Name>, "type" | "requestId">;

/** Gets the frames that answer one message or request. */
export interface Listener {
  take(frame: Exclude<OutgoingFrame, { type: "disconnect" }>): void;
  /** The connection has ended. */
  lose(error: PlatformError): void;
}

interface Exchange extends Listener {
  readonly frame: IncomingFrame;
  retry?: ReturnType<typeof setTimeout>;
}

/** One connection, from its opening to its end. It gives each frame to whoever sent what that frame answers. */
export class Connection {
  /** Rejects with the reason if the connection ends first. */
  readonly opened: Promise<void>;
  readonly #settings: Settings;
  readonly #chatId: string | undefined;
  readonly #exchanges = new Map<string, Exchange>();
  /** Messages that nobody listens to any more, and whose last frame has not come. */
  readonly #abandoned = new Set<string>();
  readonly #ending = new AbortController();
  readonly #queued: (() => void)[] = [];
  /** Under way or queued. */
  #requests = 0;
  #link: TransportConnection | undefined;
  #closing: Promise<unknown> | undefined;

  constructor(settings: Settings, chatId: string | undefined) {
    this.#settings = settings;
    this.#chatId = chatId;
    const { signal } = this.#ending;
    this.opened = new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      this.#open().then(resolve, (cause) => this.#lose(cause));
    });
  }

  get ended(): boolean {
    return this.#ending.signal.aborted;
  }

  /** Whether frames of an earlier sending of this message may still come, which would mix with a new one's. */
  expects(messageId: string): boolean {
    return this.#abandoned.has(messageId);
  }

  /** Sends the frame. The listener gets its answers until the returned function is called. */
  exchange(frame: IncomingFrame, listener: Listener): () => void {
    const key = keyOf(frame) as string;
    const exchange: Exchange = { ...listener, frame };
    this.#exchanges.set(key, exchange);
    // The caller has the function before its listener is first called, even on a transport that answers at once.
    queueMicrotask(() => (this.ended ? listener.lose(this.#ending.signal.reason) : void this.#send(frame)));
    return () => {
      clearTimeout(exchange.retry);
      this.#exchanges.delete(key);
    };
  }

  /** Only a few are under way at once, since the gateway drops a connection that floods it or falls behind. */
  async request<Name extends RequestType>(type: Name, fields: RequestFields<Name>): Promise<RequestResults[Name]> {
    if (this.#requests++ >= REQUESTS_AT_ONCE) await new Promise<void>((resolve) => this.#queued.push(resolve));
    try {
      return await this.#ask(type, fields);
    } finally {
      this.#requests--;
      this.#queued.shift()?.();
    }
  }

  /** Stops a reply that has lost its listener. */
  cancel(fields: RequestFields<"cancel">): void {
    this.#abandoned.add(fields.messageId);
    this.#ask("cancel", fields).catch(() => {});
  }

  /** Ends the connection after what has been sent, and fails all that awaits an answer. */
  async close(error: PlatformError = connectionError("it was closed")): Promise<void> {
    // Frames are sent a microtask after they are given.
    await undefined;
    this.#end(error);
    await this.#closing;
  }

  #ask<Name extends RequestType>(type: Name, fields: RequestFields<Name>): Promise<RequestResults[Name]> {
    const { requestTimeoutMs } = this.#settings;
    const { promise, resolve, reject } = Promise.withResolvers<RequestResults[Name]>();
    const frame = frameFrom({ ...fields, type, requestId: crypto.randomUUID() });
    const leave = this.exchange(frame, {
      take(answer) {
        if (answer.type === "result") resolve(answer.value as RequestResults[Name]);
        if (answer.type === "error") reject(errorOf(answer));
      },
      lose: reject,
    });
    const timer = setTimeout(() => {
      reject(new PlatformError("PLATFORM_TIMEOUT", `The gateway did not answer ${type} in ${requestTimeoutMs} ms.`));
      if (type !== "cancel") this.#lose("the gateway has stopped answering");
    }, requestTimeoutMs);
    return promise.finally(() => {
      clearTimeout(timer);
      leave();
    });
  }

  async #open(): Promise<void> {
    const { transport, requestTimeoutMs } = this.#settings;
    const { signal } = this.#ending;
    const timer = setTimeout(() => this.#lose(`no answer in ${requestTimeoutMs} ms`), requestTimeoutMs);
    signal.addEventListener("abort", () => clearTimeout(timer));
    this.#link = await transport.connect({
      onFrame: (frame) => this.#receive(frame),
      onClose: (reason) => this.#lose(reason ?? "the other side closed it"),
      signal,
    });
    clearTimeout(timer);
    if (signal.aborted) await this.#link.close();
  }

  async #send(frame: IncomingFrame): Promise<void> {
    try {
      await this.#link?.send(frame);
    } catch (cause) {
      this.#lose(cause);
    }
  }

  #receive(value: unknown): void {
    if (this.ended) return;
    try {
      const frame = checkedFrame(value);
      if (frame?.type === "disconnect") this.#lose(frame.reason, true);
      else if (frame !== undefined) this.#route(frame);
    } catch (error) {
      this.#lose(error);
    }
  }

  #route(frame: Exclude<OutgoingFrame, { type: "disconnect" }>): void {
    const key = keyOf(frame);
    const exchange = this.#exchanges.get(key as string);
    if (frame.type === "error" && frame.code === "rate_limited" && exchange !== undefined) {
      // The gateway did not take the frame. The sender's own timeout ends these tries.
      exchange.retry = setTimeout(() => this.#send(exchange.frame), RETRY_MS);
      return;
    }
    if (frame.type !== "result") void notify(this.#settings.onFrame, frame);
    if (frame.type === "end" || frame.type === "error") this.#abandoned.delete(frame.messageId as string);
    if (frame.type === "error" && key === undefined) this.#lose(errorOf(frame));
    else exchange?.take(frame);
  }

  #lose(cause: unknown, graceful = false): void {
    if (this.ended) return;
    const wasOpen = this.#link !== undefined;
    this.#end(connectionError(cause, wasOpen));
    if (wasOpen) void notify(this.#settings.onDisconnect, { reason: messageOf(cause), graceful, chatId: this.#chatId });
  }

  #end(error: PlatformError): void {
    if (this.ended) return;
    this.#ending.abort(error);
    this.#closing = Promise.try(() => this.#link?.close()).catch(() => {});
    for (const exchange of [...this.#exchanges.values()]) exchange.lose(error);
  }
}

/** Undefined for an error about the connection itself. */
function keyOf(frame: { type: string; requestId?: string; messageId?: string }): string | undefined {
  if (frame.requestId !== undefined) return `request ${frame.requestId}`;
  return frame.messageId === undefined ? undefined : `message ${frame.messageId}`;
}

function connectionError(cause: unknown, wasOpen = true): PlatformError {
  if (cause instanceof PlatformError) return cause;
  const refused = (cause as { code?: unknown } | undefined)?.code === "forbidden";
  const what = wasOpen ? "The connection to the gateway was lost" : "Cannot connect to the gateway";
  const message = `${what}: ${messageOf(cause).replace(/(?<![.?])$/, ".")}`;
  return new PlatformError(refused ? "PLATFORM_AUTH_ERROR" : "PLATFORM_CONNECTION_ERROR", message, { cause });
}
