// Copies the log's events to the public stream, on the kernel that has the duty. Each message names the sequence number
// that it must follow, so an event is stored once and in order, even while a former holder of the duty still sends.
import type { StreamInfo } from "@nats-io/jetstream";
import { headers, type NatsConnection } from "@nats-io/transport-node";
import type { PosternEvent } from "@postern/kernel";
import { eventsOf } from "@postern/kernel/store";
import { PARTS_HEADER, type Subjects } from "@postern/protocol/bus";
import { type Prepared, prepare } from "../events/chain.ts";
import type { Ack } from "../wire/acks.ts";
import { bodyLimit } from "../wire/parts.ts";
import { EVENTS_PER_RECORD, type History, lastCursorOf } from "./history.ts";
import { Stream } from "./stream.ts";
import type { Sources, Tail } from "./tail.ts";

const PAGE_RECORDS = 128;
const BATCH_EVENTS = 1024;
const ACK_MS = 2000;
/** The stream's last message says where to go on from. What is saved matters only once that has aged out. */
const SAVE_EVERY_MS = 5000;

/** Events up to `cursor` are in the public stream, whose last message was then `sequence`. */
export interface Published {
  cursor: number;
  sequence: number;
}

export class Relay {
  readonly #sources: Sources;
  readonly #history: History;
  readonly #tail: Tail;
  readonly #subjects: Subjects;
  readonly #stream: Stream;
  readonly #maxMessageBytes: number | undefined;
  #position: Published | undefined;
  #saved = { cursor: 0, at: 0 };

  constructor(sources: Sources, tail: Tail, history: History, subjects: Subjects, info: StreamInfo) {
    this.#sources = sources;
    this.#history = history;
    this.#tail = tail;
    this.#subjects = subjects;
    this.#stream = new Stream(sources.line, info);
    this.#maxMessageBytes = info.config.max_msg_size > 0 ? info.config.max_msg_size : undefined;
  }

  /** Publishes a page of events, and says whether there may be more. After a failure it starts from what the stream holds. */
  async step(): Promise<boolean> {
    let position = this.#position ?? (await this.#locate());
    this.#position = undefined;
    const { records, through } = await this.#history.events({ unpublished: true }, position.cursor, PAGE_RECORDS);
    const events = records.flatMap(eventsOf).filter(({ cursor }) => cursor > position.cursor);
    while (events.length > 0) position = await this.#send(events.splice(0, BATCH_EVENTS), position);
    this.#position = { cursor: through, sequence: position.sequence };
    if (records.length > 0 && Date.now() - this.#saved.at > SAVE_EVERY_MS) await this.save();
    return records.length === PAGE_RECORDS;
  }

  /** Whether the events of the log's message `seq` are published. */
  isPast(seq: number): boolean {
    return (this.#position?.cursor ?? 0) >= lastCursorOf(seq);
  }

  /** Another kernel has had the duty. */
  forget(): void {
    this.#position = undefined;
  }

  async save(position = this.#position): Promise<void> {
    if (position === undefined || position.cursor === this.#saved.cursor) return;
    const { values, names } = this.#sources;
    await values.put(names.own("published"), JSON.stringify(position));
    this.#saved = { cursor: position.cursor, at: Date.now() };
  }

  async eventAt(sequence: number): Promise<PosternEvent | undefined> {
    const message = sequence > 0 ? await this.#stream.get(sequence) : undefined;
    return Promise.try(() => message && JSON.parse(`${message.data}`)).catch(() => undefined);
  }

  async #locate(): Promise<Published> {
    const { values, names } = this.#sources;
    const { last_seq: sequence, messages } = await this.#stream.state();
    const event = messages > 0 ? await this.eventAt(sequence) : undefined;
    if (event !== undefined && event.cursor >= EVENTS_PER_RECORD && (await this.#isOurs(event))) {
      return { cursor: event.cursor, sequence };
    }
    const saved: Published | undefined = JSON.parse((await values.get(names.own("published")))?.text ?? "null");
    return { cursor: saved && saved.sequence <= sequence ? saved.cursor : 0, sequence };
  }

  /** It may be from a data folder that published here before, or from a run that is pruned. */
  async #isOurs({ id, cursor, runId }: PosternEvent): Promise<boolean> {
    await this.#tail.sync();
    const { records } = await this.#history.events({ runId }, cursor - 1, 1);
    return records.flatMap(eventsOf).some((own) => own.id === id && own.cursor === cursor);
  }

  /** Only the last is acknowledged, which vouches for all. */
  async #send(events: PosternEvent[], { sequence }: Published): Promise<Published> {
    const nc = this.#sources.line.connection;
    if (nc === undefined) throw new Error("no server answers");
    const messages = await prepare(nc, this.#subjects, events, bodyLimit(nc, this.#maxMessageBytes));
    const last = messages.pop() as Prepared;
    const optionsFor = ({ parts }: Prepared, follows: number): Parameters<NatsConnection["publish"]>[2] => {
      const fields = headers();
      // Old servers take an expected sequence of 0 for none.
      fields.append(
        follows === 0 ? "Nats-Expected-Last-Subject-Sequence" : "Nats-Expected-Last-Sequence",
        `${follows}`,
      );
      if (parts !== undefined) fields.append(PARTS_HEADER, parts);
      return { headers: fields };
    };
    for (const [n, message] of messages.entries()) {
      nc.publish(this.#subjects.events(message.event), message.data, optionsFor(message, sequence + n));
    }
    const options = { ...optionsFor(last, sequence + messages.length), timeout: ACK_MS };
    const ack = (await nc.request(this.#subjects.events(last.event), last.data, options)).json<Ack>();
    if (ack.error !== undefined) throw new Error(ack.error.description);
    return { cursor: last.event.cursor, sequence: ack.seq };
  }
}
