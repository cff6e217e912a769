// One WebSocket of JSON frames, under the limits that keep it from costing the others anything.
import type { Writable } from "node:stream";
import { type OutgoingFrame, referenceOf } from "@postern/protocol/chat";
import type { RawData, WebSocket } from "ws";
import type { Settings } from "./options.ts";
import type { Socket } from "./types.ts";

export const CLOSE = { goingAway: 1001, policy: 1008 };

export class FrameSocket implements Socket {
  readonly #ws: WebSocket;
  readonly #raw: Writable;
  readonly #settings: Settings;
  readonly #closed = new AbortController();
  /** Frames that may come now. Refused ones take it below zero. */
  #allowance: number;
  #countedAt = performance.now();
  #heard = true;
  /** Runs while the peer is behind. */
  #lag: NodeJS.Timeout | undefined;

  constructor(ws: WebSocket, raw: Writable, settings: Settings) {
    this.#ws = ws;
    this.#raw = raw;
    this.#settings = settings;
    this.#allowance = settings.maxFramesPerSecond;
    ws.on("pong", () => {
      this.#heard = true;
    });
    // The library has closed the socket by then, with the code that says why, such as 1009 for a frame too large.
    ws.on("error", () => {});
    ws.on("close", () => this.#closed.abort());
  }

  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  /** `take` must not throw. */
  read(take: (frame: unknown) => void): void {
    this.#ws.on("ping", () => this.#admits());
    this.#ws.on("message", (data: RawData, isBinary: boolean) => {
      if (this.#ws.readyState !== this.#ws.OPEN) return;
      this.#heard = true;
      const admitted = this.#admits();
      const frame = isBinary ? undefined : parsed(data.toString());
      const { maxFramesPerSecond } = this.#settings;
      if (!admitted) {
        const message = `Over ${maxFramesPerSecond} frames a second (maxFramesPerSecond). Send it again later.`;
        const retryAfterMs = Math.ceil(((1 - this.#allowance) * 1000) / maxFramesPerSecond);
        this.#refuse({ ...referenceOf(frame), code: "rate_limited", message, details: { retryAfterMs } });
      } else if (frame === undefined)
        this.#refuse({ code: "invalid_frame", message: "A frame is JSON, sent as text." });
      else take(frame);
    });
  }

  send(frame: unknown): Promise<void> {
    return new Promise((resolve) => this.post(frame, resolve));
  }

  /** A peer that is behind is not read, so it can ask for no more. If it stays behind, it is dropped. */
  post(frame: unknown, left?: () => void): void {
    this.#gather();
    this.#ws.send(JSON.stringify(frame), () => {
      left?.();
      if (this.#lag === undefined || this.#isBehind()) return;
      clearTimeout(this.#lag);
      this.#lag = undefined;
      this.#ws.resume();
    });
    if (this.#lag !== undefined || !this.#isBehind()) return;
    this.#ws.pause();
    this.#lag = setTimeout(() => this.terminate(), this.#settings.maxLagMs).unref();
  }

  close(code?: number, reason?: string): void {
    this.#ws.close(code, reason);
  }

  terminate(): void {
    this.#ws.terminate();
  }

  /** Drops a peer that has not been heard since the last call. */
  ping(): void {
    if (this.#heard) this.#ws.ping();
    else this.#ws.terminate();
    this.#heard = false;
  }

  /** The frames of one tick leave in one write. A write for each piece of a reply costs more than all else that it takes. */
  #gather(): void {
    if (this.#raw.writableCorked > 0) return;
    this.#raw.cork();
    process.nextTick(() => this.#raw.uncork());
  }

  #isBehind(): boolean {
    return this.#ws.bufferedAmount > this.#settings.maxBufferedBytes;
  }

  /** A token bucket. A peer that goes on until it is a whole second in debt is closed. */
  #admits(): boolean {
    const { maxFramesPerSecond: rate } = this.#settings;
    const now = performance.now();
    this.#allowance = Math.min(rate, this.#allowance + ((now - this.#countedAt) * rate) / 1000) - 1;
    this.#countedAt = now;
    if (this.#allowance < -rate) this.close(CLOSE.policy, "Too many frames (maxFramesPerSecond).");
    if (this.#allowance < -2 * rate) this.terminate();
    return this.#allowance >= 0;
  }

  #refuse(problem: Omit<OutgoingFrame<"error">, "type">): void {
    this.post({ type: "error", ...problem });
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
