// One stream, through JetStream's request API. Its leader answers every read: direct gets could be stale.

import type { StreamInfo } from "@nats-io/jetstream";
import { headers, type MsgHdrs, type NatsConnection } from "@nats-io/transport-node";
import type { Ack } from "../wire/acks.ts";
import { AT_ONCE, shared } from "./concurrency.ts";
import { type Line, Refusal } from "./line.ts";

export interface Message {
  seq: number;
  subject: string;
  data: Buffer;
}

interface Answer {
  error?: Ack["error"] & { code: number };
}

/** A request that reaches a stream in the middle of an election gets no answer at all. */
const ATTEMPT_MS = 2000;
const WRONG_LAST_SEQUENCE = [10071, 10164];
const NO_MESSAGE = 10037;
const NOT_DELETED = [10037, 10043, 10057];
/** A server that is starting may not know the stream yet. */
const NO_STREAM = 10059;
/** Its code is 503, though waiting does not help: the stream is at a limit, or its disk is full. */
const STORE_FAILED = 10077;

export class Stream {
  readonly name: string;
  readonly #line: Line;
  readonly #isReplicated: boolean;
  /** Resolves when the leader has applied all that was acknowledged before the call. */
  readonly settle: () => Promise<unknown>;

  constructor(line: Line, { config }: StreamInfo) {
    this.#line = line;
    this.name = config.name;
    this.#isReplicated = config.num_replicas > 1;
    // A new leader answers reads before it has applied its log, and a deposed one for a while after. A deletion goes
    // through the quorum, and that of message 1, which is only there for this, leaves nothing behind.
    this.settle = this.#isReplicated ? shared(() => this.delete(1)) : async () => {};
  }

  /**
   * Gives the sequence number. With `expected`, gives 0 unless that is the subject's last: perhaps because an attempt
   * whose acknowledgement was lost has been stored.
   */
  publish(subject: string, data: string | Uint8Array, expected?: number): Promise<number> {
    return this.#line.persist(this.name, async (nc) => {
      const fields = expected === undefined ? undefined : this.#expecting(expected, nc);
      const reply = await nc.request(subject, data, { headers: fields, timeout: ATTEMPT_MS });
      const ack = this.#checked(reply.json<Ack & Answer>(), WRONG_LAST_SEQUENCE);
      return ack === undefined || ack.duplicate ? 0 : ack.seq;
    });
  }

  get(seq: number): Promise<Message | undefined> {
    return this.#message({ seq });
  }

  last(subject: string): Promise<Message | undefined> {
    return this.#message({ last_by_subj: subject });
  }

  next(subject: string, after: number): Promise<Message | undefined> {
    return this.#message({ seq: after + 1, next_by_subj: subject });
  }

  /** The messages on one subject, oldest first. */
  async *walk(subject: string, after: number): AsyncGenerator<Message> {
    for (let message = await this.next(subject, after); message; message = await this.next(subject, message.seq)) {
      yield message;
    }
  }

  /** Every message up to `through`, in batches. Stretches that were deleted are jumped over. */
  async *scan(after: number, through: number): AsyncGenerator<Message[]> {
    for (let seq = after; seq < through;) {
      const wanted = Array.from({ length: Math.min(AT_ONCE, through - seq) }, () => ++seq);
      const found = (await Promise.all(wanted.map((each) => this.get(each)))).filter((message) => !!message);
      if (found.length > 0) yield found;
      else seq = ((await this.next(">", seq))?.seq ?? Number.POSITIVE_INFINITY) - 1;
    }
  }

  /** Whether it was there. */
  async delete(seq: number): Promise<boolean> {
    return (await this.#ask("MSG.DELETE", { seq, no_erase: true }, NOT_DELETED)) !== undefined;
  }

  async state(): Promise<StreamInfo["state"]> {
    return ((await this.#ask<StreamInfo>("INFO", {})) as StreamInfo).state;
  }

  async subjects(filter: string): Promise<string[]> {
    let subjects: string[] = [];
    for (;;) {
      const request = { subjects_filter: filter, offset: subjects.length };
      const { state, total = 0 } = (await this.#ask<StreamInfo>("INFO", request)) as StreamInfo;
      const page = Object.keys(state.subjects ?? {});
      subjects = subjects.concat(page);
      if (page.length === 0 || subjects.length >= total) return subjects;
    }
  }

  #expecting(seq: number, nc: NatsConnection): MsgHdrs {
    const fields = headers();
    fields.append("Nats-Expected-Last-Subject-Sequence", `${seq}`);
    // With replicas, server 2.9 checks a sequence above 0 before the quorum does, so it lets in all that race. It finds
    // duplicates after the quorum, so racers go under one id. Later servers would hold on to the id of a lost proposal.
    if (seq > 0 && this.#isReplicated && nc.info?.version.startsWith("2.9.")) fields.append("Nats-Msg-Id", `${seq}`);
    return fields;
  }

  async #message(request: object): Promise<Message | undefined> {
    type Found = { message: { seq: number; subject: string; data?: string } };
    const { message } = (await this.#ask<Found>("MSG.GET", request, [NO_MESSAGE])) ?? {};
    return message && { seq: message.seq, subject: message.subject, data: Buffer.from(message.data ?? "", "base64") };
  }

  #ask<T>(verb: string, request: object, absent: number[] = []): Promise<T | undefined> {
    const attempt = async (nc: NatsConnection): Promise<T | undefined> => {
      const subject = `$JS.API.STREAM.${verb}.${this.name}`;
      const reply = await nc.request(subject, JSON.stringify(request), { timeout: ATTEMPT_MS });
      const answer = reply.json<T & Answer & Partial<StreamInfo>>();
      // Any replica describes a stream that has no leader.
      if (answer.cluster?.name && !answer.cluster.leader) throw new Error("the stream has no leader");
      return this.#checked(answer, absent);
    };
    return this.#line.persist(this.name, attempt);
  }

  /** Undefined for an error that is `expected`. */
  #checked<T extends Answer>(answer: T, expected: number[]): T | undefined {
    const { error } = answer;
    if (error === undefined) return answer;
    if (expected.includes(error.err_code)) return undefined;
    const mayPass = error.code === 503 ? error.err_code !== STORE_FAILED : error.err_code === NO_STREAM;
    if (mayPass || error.code === 429) throw new Error(error.description);
    throw new Refusal("storage_error", `The stream ${this.name} says: ${error.description}`);
  }
}
