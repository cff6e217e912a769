import { type ConsumerInfo, type JsMsg, jetstreamManager } from "@nats-io/jetstream";
import { PosternError, type PosternEvent } from "@postern/protocol";
import { PARTS_HEADER, type SubjectFilter } from "@postern/protocol/bus";
import { isForbidden, unlessMissing } from "../wire/acks.ts";
import { unpack } from "../wire/parts.ts";
import { pause } from "../wire/pause.ts";
import { ACK_WAIT_MS, durableConsumer, messagesOf, temporaryConsumer } from "./consumers.ts";
import { BusError, busError } from "./errors.ts";
import type { Session } from "./session.ts";

const RETRY_MS = 200;
const REMEMBERED_RUNS = 10_000;

export interface EventFilter extends SubjectFilter {
  principal?: string | undefined;
}

export interface ReadOptions extends EventFilter {
  /** An event's cursor, or "now". From the start when left out. A durable consumer uses "now" only when it is new. */
  after?: number | "now" | undefined;
  /** The name under which NATS remembers how far this subscriber has come. */
  durable?: string | undefined;
}

/** The last message that was dealt with. `storedAt` is in milliseconds, by the server's clock. */
interface Place {
  sequence: number;
  storedAt: number;
}

const START: Place = { sequence: 0, storedAt: 0 };

/** Reads the stream in order, across lost connections, consumers and streams. */
export class Reader {
  readonly #session: Session;
  readonly #options: ReadOptions;
  readonly #subject: string;
  /** The last event of each recent run, oldest run first, to tell repeats by. */
  readonly #latest = new Map<string, Pick<PosternEvent, "seq" | "timestamp">>();
  #place: Place | undefined;

  constructor(session: Session, options: ReadOptions) {
    this.#session = session;
    this.#options = options;
    this.#subject = session.subjects.events(options);
  }

  /** Undefined while there is no stream. The first call fixes what "now" means. */
  async open(): Promise<ConsumerInfo | undefined> {
    const { after, durable } = this.#options;
    const stream = this.#session.subjects.eventStream;
    const jsm = await jetstreamManager(this.#session.nc, { checkAPI: false });
    const info = await jsm.streams.info(stream).catch(unlessMissing);
    const fromNow = after === "now" && info !== undefined;
    this.#place ??= fromNow
      ? { sequence: info.state.last_seq, storedAt: Date.parse(info.state.last_ts) }
      : { ...START };
    if (info === undefined) return undefined;
    // A stream that was made anew holds only later messages. Its `created` cannot tell: a restart can change that.
    const allNewer = Date.parse(info.state.first_ts) > this.#place.storedAt;
    this.#place.sequence = allNewer ? 0 : Math.min(this.#place.sequence, info.state.last_seq);
    const next = this.#place.sequence + 1;
    return durable === undefined
      ? temporaryConsumer(jsm, stream, this.#subject, next)
      : durableConsumer(jsm, stream, this.#subject, durable, next);
  }

  /** Never ends before the signal aborts. Throws only what trying again cannot cure. */
  async *follow(opening: Promise<ConsumerInfo | undefined>, signal: AbortSignal): AsyncGenerator<PosternEvent> {
    for (let first: typeof opening | undefined = opening; !signal.aborted; await pause(RETRY_MS, signal)) {
      const { lost } = this.#session;
      if (lost.aborted) continue;
      try {
        const attempt = first ?? this.open();
        first = undefined;
        const consumer = await this.#session.unlessLost(attempt);
        if (consumer !== undefined) yield* this.#read(consumer, AbortSignal.any([signal, lost]), false);
      } catch (error) {
        if (error instanceof BusError || isForbidden(error)) throw busError(error, "follow events", "unavailable");
      }
    }
  }

  /** Ends after the last event that is in the stream. */
  async *stored(): AsyncGenerator<PosternEvent> {
    try {
      for (;;) {
        const consumer = await this.#openPatiently();
        if (consumer === undefined || (yield* this.#read(consumer, this.#session.lost, true))) return;
      }
    } catch (error) {
      throw busError(error, "list events", "unavailable");
    }
  }

  async #openPatiently(): Promise<ConsumerInfo | undefined> {
    for await (const _ of this.#session.attempts("list events")) {
      const { lost } = this.#session;
      try {
        return await this.#session.unlessLost(this.open());
      } catch (error) {
        if (!lost.aborted) throw error;
      }
    }
    throw new Error("the connection was lost");
  }

  /** True if `untilEnd` is set and the end was reached. */
  async *#read(consumer: ConsumerInfo, signal: AbortSignal, untilEnd: boolean): AsyncGenerator<PosternEvent, boolean> {
    const durable = this.#options.durable !== undefined;
    const place = this.#place as Place;
    let delivered = 0;
    if (untilEnd && consumer.num_pending === 0) return true;
    for await (const message of messagesOf(this.#session, consumer, signal)) {
      const { deliverySequence, streamSequence, timestampNanos, pending } = message.info;
      if (signal.aborted || (!durable && deliverySequence !== ++delivered)) break;
      const event = message.headers?.has(PARTS_HEADER) ? await this.#whole(message) : parse(message.string());
      const wanted = event !== undefined && this.#wants(event);
      if (durable) yield* this.#held(message, wanted ? [event] : []);
      else if (wanted) yield event;
      place.sequence = streamSequence;
      place.storedAt = Math.ceil(Number(timestampNanos) / 1e6);
      if (untilEnd && pending === 0) return true;
    }
    return false;
  }

  /** The event is acknowledged when the next is asked for. If the loop is left instead, it is given back. */
  async *#held(message: JsMsg, events: PosternEvent[]): AsyncGenerator<PosternEvent> {
    const tell = (verb: "ack" | "nak" | "working"): void => void (this.#session.nc.isClosed() || message[verb]());
    const timer = setInterval(tell, ACK_WAIT_MS / 3, "working").unref();
    let verdict: "ack" | "nak" = "nak";
    try {
      yield* events;
      verdict = "ack";
    } finally {
      clearInterval(timer);
      tell(verdict);
    }
  }

  /** If the parts have aged out, the event keeps its null payload, which is better than a gap. */
  async #whole(message: JsMsg): Promise<PosternEvent | undefined> {
    const { nc, subjects } = this.#session;
    const text = await unpack(nc, subjects.eventShelf, message).catch((error: unknown) => {
      if (error instanceof PosternError) return message.string();
      throw error;
    });
    return parse(text);
  }

  #wants({ runId, seq, timestamp, cursor, principal }: PosternEvent): boolean {
    const { after, principal: only = principal } = this.#options;
    if (only !== principal || (typeof after === "number" && cursor <= after)) return false;
    const latest = this.#latest.get(runId);
    // A host may use a run's id again, and `seq` then starts over.
    if (latest !== undefined && seq <= latest.seq && timestamp <= latest.timestamp) return false;
    this.#latest.set(runId, { seq, timestamp });
    if (this.#latest.size > 2 * REMEMBERED_RUNS) {
      for (const old of [...this.#latest.keys()].slice(0, REMEMBERED_RUNS)) this.#latest.delete(old);
    }
    return true;
  }
}

/** Undefined for what is no event, which anyone can publish on a server without permissions. */
export function parse<Event extends { id: string } = PosternEvent>(text: string): Event | undefined {
  try {
    const event = JSON.parse(text);
    return typeof event.id === "string" && typeof event.type === "string" ? event : undefined;
  } catch {
    return undefined;
  }
}
