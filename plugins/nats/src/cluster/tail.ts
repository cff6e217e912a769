// Follows the log. The server repeats each message that it stores on a plain subject, which needs no consumer and so
// no election of one. Whatever does not arrive that way is fetched by its number.

import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Msg, NatsConnection } from "@nats-io/transport-node";
import { PosternError } from "@postern/protocol";
import { shared } from "./concurrency.ts";
import type { Line } from "./line.ts";
import type { Head, Link, Links } from "./links.ts";
import type { Names } from "./names.ts";
import { Recent } from "./recent.ts";
import type { Message, Stream } from "./stream.ts";
import type { Values } from "./values.ts";
import { type Snapshot, View } from "./view.ts";

/** An acknowledgement may overtake the messages before it by about this much. */
const GAP_MS = 50;
/** A new leader, or a server that starts or stops, can describe an old state. So a log that seems short is read again. */
const DOUBT_MS = 250;
const MAX_EARLY = 4096;
/** From further behind, it is quicker to start from the checkpoint. */
const FAR_BEHIND = 4096;

/** The last link that a view has applied. It shows whether the log still is the one that the view was made from. */
export type Witness = Pick<Head, "seq" | "by" | "write">;

export interface Checkpoint extends Snapshot {
  witness: Witness | undefined;
}

export interface Sources {
  line: Line;
  names: Names;
  log: Stream;
  values: Values;
  links: Links;
}

export class Tail extends EventEmitter<{ link: [Link]; jumped: [runIds: string[]] }> {
  readonly view = new View();
  readonly recent = new Recent();
  witness: Witness | undefined;
  readonly #sources: Sources;
  /** What has come before its turn. */
  readonly #early = new Map<number, Message | Link>();
  #target = 0;
  #checkedOn: NatsConnection | undefined;
  #timer: NodeJS.Timeout | undefined;
  readonly #fill = shared(() => this.#fetchMissing());

  /** Resolves when the view has all that any kernel had been told was stored before the call. */
  readonly sync = shared(async () => {
    const { log, line } = this.#sources;
    const { witness } = this;
    const known = this.view.seq;
    for (let doubtedMs = 0; ; doubtedMs += DOUBT_MS) {
      const nc = line.connection;
      await log.settle();
      const last = (await log.state()).last_seq;
      if (last >= known && (this.#isChecked || (await this.#isIntact(witness)))) {
        this.#checkedOn = nc;
        return this.#reach(last);
      }
      // Nothing is published meanwhile.
      this.#checkedOn = undefined;
      if (doubtedMs >= line.patienceMs) throw this.#lost();
      await sleep(DOUBT_MS);
    }
  });

  constructor(sources: Sources) {
    super();
    this.#sources = sources;
  }

  async start(): Promise<void> {
    const { line, names, log } = this.#sources;
    await log.settle();
    await this.#restore();
    line.onConnection((nc) => {
      nc.subscribe(`${names.echoRoot}.>`, { callback: (error, message) => void (error || this.#hear(message)) });
    });
    await this.sync();
  }

  /** Notices a last message that never arrived. */
  async poll(): Promise<void> {
    if (!this.#isChecked || (await this.#sources.log.state()).last_seq !== this.view.seq) await this.sync();
  }

  /** As `Stream.publish`, but throws if the log has lost records: nothing may be done on the strength of such a log. */
  async publish(subject: string, body: Buffer, expected: number): Promise<number> {
    while (!this.#isChecked) await this.sync();
    const known = this.view.seq;
    const seq = await this.#sources.log.publish(subject, body, expected);
    if (seq > 0 && seq <= known) throw this.#lost();
    // It may have been sent again, on a new connection.
    while (!this.#isChecked) await this.sync();
    return seq;
  }

  /** Takes a message, or a link that this kernel has just stored, in any order. */
  offer(arrival: Message | Link): void {
    if (arrival.seq <= this.view.seq) return;
    if (this.#early.size >= MAX_EARLY) this.#early.clear();
    this.#early.set(arrival.seq, arrival);
    this.#target = Math.max(this.#target, arrival.seq);
    this.#applyEarly();
    if (this.view.seq >= this.#target) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      // The next poll tries again.
      this.#fill().catch(() => {});
    }, GAP_MS).unref();
  }

  /** Whether the log has been compared with the view on the present connection. */
  get #isChecked(): boolean {
    return this.#checkedOn !== undefined && this.#checkedOn === this.#sources.line.connection;
  }

  #hear({ subject, headers, data }: Msg): void {
    const { names } = this.#sources;
    if (!subject.startsWith(names.echoRoot) || headers?.get("Nats-Stream") !== names.log) return;
    const seq = Number(headers.get("Nats-Sequence"));
    if (seq > this.view.seq) this.offer({ seq, subject: headers.get("Nats-Subject"), data: Buffer.from(data) });
  }

  async #reach(seq: number): Promise<void> {
    this.#target = Math.max(this.#target, seq);
    if (this.view.seq < seq) await this.#fill();
  }

  /** Stops at a gap, and at a link in parts. */
  #applyEarly(): void {
    for (let next = this.#early.get(this.view.seq + 1); next; next = this.#early.get(this.view.seq + 1)) {
      if ("data" in next && this.#sources.links.isInParts(next)) return;
      this.#apply(next.seq, "data" in next ? (this.#sources.links.decode(next) as Link | undefined) : next);
    }
  }

  #apply(seq: number, link: Link | undefined): void {
    this.#early.delete(seq);
    if (seq <= this.view.seq) return;
    this.view.seq = seq;
    if (link === undefined) return;
    this.witness = { seq, by: link.by, write: link.write };
    this.view.apply(link);
    this.recent.add(link);
    this.emit("link", link);
  }

  async #fetchMissing(): Promise<void> {
    const { log, links } = this.#sources;
    const { view } = this;
    const through = this.#target;
    if (view.seq >= through) return;
    await log.settle();
    // Only what a checkpoint covers is ever deleted. If none covers a hole, the hole never held anything.
    let holesAreEmpty = false;
    const crossHole = async (): Promise<void> => {
      holesAreEmpty ||= !(await this.#restore());
    };
    if (through - view.seq > FAR_BEHIND) await this.#restore();
    while (view.seq < through) {
      const { value: batch = [] } = await log.scan(view.seq, through).next();
      if (batch.length === 0) await crossHole();
      if (batch.length === 0 && holesAreEmpty) this.#apply(through, undefined);
      for (const message of batch as Message[]) {
        const link = message.seq > view.seq ? await links.decode(message) : undefined;
        const isCut = link === undefined && message.seq > view.seq && links.isInParts(message);
        if (message.seq > view.seq + 1 || isCut) await crossHole();
        if (message.seq === view.seq + 1 || holesAreEmpty) this.#apply(message.seq, link);
      }
      this.#applyEarly();
    }
  }

  /** Whether there was a checkpoint ahead of the view. */
  async #restore(): Promise<boolean> {
    const { values, names } = this.#sources;
    const stored = await values.get(names.own("checkpoint"));
    const checkpoint = stored && (JSON.parse(stored.text) as Checkpoint);
    if (!checkpoint || !(await this.#isIntact(checkpoint.witness, checkpoint.seq))) return false;
    if (checkpoint.seq <= this.view.seq) return false;
    const before = [...this.view.open.keys(), ...this.recent.runIds()];
    this.view.restore(checkpoint);
    this.witness = checkpoint.witness;
    this.recent.clear(checkpoint.seq);
    for (const seq of this.#early.keys()) if (seq <= checkpoint.seq) this.#early.delete(seq);
    this.emit("jumped", [...before, ...this.view.open.keys()]);
    return true;
  }

  /** False if the log has lost its end since, as it can when every replica loses power. */
  async #isIntact(witness: Witness | undefined, seq = 0): Promise<boolean> {
    const { log, links } = this.#sources;
    const [message, state] = await Promise.all([witness && log.get(witness.seq), log.state()]);
    const link = message && (await links.decode(message));
    if (link !== undefined) return link.by === witness?.by && link.write === witness.write && state.last_seq >= seq;
    return state.last_seq >= Math.max(seq, witness?.seq ?? 0);
  }

  #lost(): PosternError {
    const { line, names } = this.#sources;
    const message = `The stream ${names.log} has lost records that it had acknowledged. Start this kernel again`;
    const error = new PosternError("storage_error", message);
    line.end(error);
    return error;
  }
}
