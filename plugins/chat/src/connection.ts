import {
  type IncomingFrame,
  type MessageFrame,
  type OutgoingFrame,
  referenceOf,
  userIdOf,
} from "@postern/protocol/chat";
import type { Problem } from "./errors.ts";
import { readFrame } from "./frames.ts";
import type { Messages } from "./messages.ts";
import type { Replies } from "./replies/replies.ts";
import type { Body, Reply } from "./replies/reply.ts";
import type { Handlers } from "./requests.ts";
import type { ChatConnection } from "./types.ts";
import type { Surfaces } from "./users/surfaces.ts";

export interface ConnectionHost {
  surfaces: Surfaces;
  messages: Messages;
  replies: Replies;
  handlers: Handlers;
  problemOf(error: unknown): Problem;
  closed(connection: Connection): void;
}

/** A frame that has not had its whole answer. */
interface Pending {
  reply?: Reply;
  /** Stops listening, and settles `receive`. */
  finish(): void;
}

export class Connection implements ChatConnection {
  readonly #host: ConnectionHost;
  readonly #surface: string;
  readonly #pending = new Set<Pending>();
  #transport: ((frame: OutgoingFrame) => void) | undefined;
  /** Why it is to end once nothing is under way. */
  #leaving: string | undefined;

  constructor(host: ConnectionHost, surface: string, send: (frame: OutgoingFrame) => void) {
    this.#host = host;
    this.#surface = surface;
    this.#transport = send;
  }

  async receive(given: unknown): Promise<void> {
    if (this.#transport === undefined) return;
    const { promise: answered, resolve } = Promise.withResolvers<void>();
    const pending: Pending = { finish: resolve };
    this.#pending.add(pending);
    try {
      const frame = readFrame(given);
      const userId = frame.type === "get_user" ? userIdOf(frame.platform, frame.externalId) : frame.userId;
      this.#host.surfaces.assertSpeaksFor(this.#surface, userId);
      if (frame.type !== "message") await this.#request(frame);
      // The `disconnect` that follows tells the surface to send it again.
      else if (this.#leaving === undefined) {
        await this.#message(frame, pending);
        await answered;
      }
    } catch (error) {
      this.#send({ type: "error", ...referenceOf(given), ...this.#host.problemOf(error) });
    }
    this.#pending.delete(pending);
    this.#leaveIfIdle();
  }

  close(): void {
    this.#transport = undefined;
    for (const { finish } of this.#pending) finish();
    this.#host.closed(this);
  }

  /** Takes no more messages, and disconnects once each reply has ended or needs a person. */
  leave(reason: string): void {
    this.#leaving = reason;
    this.#leaveIfIdle();
  }

  disconnect(reason: string): void {
    this.#send({ type: "disconnect", reason });
    this.close();
  }

  async #request(frame: Exclude<IncomingFrame, MessageFrame>): Promise<void> {
    const value = await this.#host.handlers[frame.type](frame as never, this.#surface);
    this.#send({ type: "result", requestId: frame.requestId, value });
  }

  #message(frame: MessageFrame, pending: Pending): Promise<void> {
    const address = referenceOf(frame);
    const send = (body: Body): void => {
      this.#send({ ...body, ...address, ...(body.type === "end" && { final: true }) } as OutgoingFrame);
      if (body.type === "end" || body.type === "error") pending.finish();
      else this.#leaveIfIdle();
    };
    return this.#host.messages.take(this.#surface, frame, {
      send,
      follow: (reply, listener) => {
        if (this.#transport === undefined) return;
        const { finish } = pending;
        pending.reply = reply;
        pending.finish = () => {
          reply.listeners.delete(listener);
          this.#host.replies.release(reply);
          finish();
        };
        reply.listen(listener);
      },
    });
  }

  #leaveIfIdle(): void {
    if (this.#leaving !== undefined && [...this.#pending].every(({ reply }) => reply?.blocked)) {
      this.disconnect(this.#leaving);
    }
  }

  #send(frame: OutgoingFrame): void {
    try {
      this.#transport?.(frame);
    } catch (error) {
      this.#host.problemOf(error);
      this.close();
    }
  }
}
