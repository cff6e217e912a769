// A run's log is a chain of links on one subject. A link is a record, or a mark that changes only the lease. Each says
// how the run stands after it, so the last one is the head, and compare-and-set on the subject fences the lease too.
import type { Item } from "@postern/kernel/store";
import { PosternError, type Run } from "@postern/protocol";
import type { Names } from "./names.ts";
import type { Message, Stream } from "./stream.ts";
import type { Parts, Values } from "./values.ts";

export interface Head {
  /** In the log stream. */
  seq: number;
  runId: string;
  /** The kernel that wrote the link, and its count of writes. Together they tell a retry that it has been stored. */
  by: string;
  write: number;
  at: number;
  /** Undefined on the cluster's own chain, and once the run is pruned. */
  run?: Run | undefined;
  position: number;
  /** How many events the run has. */
  total: number;
  owner?: string | undefined;
  dueAt?: number | undefined;
  finishedAt?: number | undefined;
  /** The `seq` of the run's first link. */
  born: number;
  /** The `seq`s of the links before. The oldest of them names those before it. */
  back: number[];
}

export interface Link extends Head {
  /** Only a record has these three. */
  eventCount?: number | undefined;
  events?: string | undefined;
  journal?: string | Parts | undefined;
  items?: readonly Item[] | undefined;
  blobs?: string[] | undefined;
  /** Its events were published from the data folder that it comes from. */
  published?: true | undefined;
  /** On the cluster's chain: the index and the checkpoint cover the log up to here. */
  indexed?: number | undefined;
}

export type Draft = Omit<Link, "seq" | "journal"> & { journal?: string | undefined };

/** A note that a value, or some parts, go when the run does. */
export interface Belonging {
  runId: string;
  at: number;
  subject?: string;
  parts?: Parts;
}

/** Every kernel receives every link, so a journal beyond this lies apart, for the few that read it. */
const MAX_INLINE_JOURNAL = 128 * 1024;
const IN_PARTS = '{"whole":';

/** Turns links into messages and back. A message is a line of JSON, then the events, then the journal. */
export class Links {
  readonly #log: Stream;
  readonly #values: Values;
  readonly #names: Names;

  constructor(log: Stream, values: Values, names: Names) {
    this.#log = log;
    this.#values = values;
    this.#names = names;
  }

  /** Stores first whatever is too large for the message. */
  async encode(draft: Draft): Promise<{ body: Buffer; journal: Link["journal"] }> {
    const { events = "", journal: text } = draft;
    const inline = text === undefined || text.length <= MAX_INLINE_JOURNAL;
    const journal = inline ? text : await this.#spill(draft.runId, Buffer.from(text));
    const front = { ...draft, events: draft.events?.length, journal: inline ? undefined : journal };
    const body = Buffer.from(`${JSON.stringify(front)}\n${events}${inline ? (text ?? "") : ""}`);
    if (body.length <= this.#values.limit) return { body, journal };
    const whole = await this.#spill(draft.runId, body);
    return { body: Buffer.from(`${JSON.stringify({ whole })}\n`), journal };
  }

  isInParts({ data }: Message): boolean {
    return data.toString("latin1", 0, IN_PARTS.length) === IN_PARTS;
  }

  /** Undefined for a message that is no link, or whose parts were pruned. A promise only if it has parts. */
  decode({ seq, subject, data }: Message): Link | undefined | Promise<Link | undefined> {
    if (this.#names.kindOf(subject) !== "chain") return undefined;
    const link = parse(data.toString(), seq);
    if (link.whole === undefined) return link;
    return this.#values.readParts(link.whole).then((body) => (body === undefined ? undefined : parse(body, seq)));
  }

  async journalOf({ journal, runId }: Link): Promise<string> {
    const text = typeof journal === "object" ? await this.#values.readParts(journal) : journal;
    if (text === undefined) throw new PosternError("storage_error", `A part of the journal of ${runId} is gone.`);
    return text;
  }

  /** Comes before the thing itself, so that a crash between the two leaves nothing that is never pruned. */
  async noteBelonging(runId: string, what: Pick<Belonging, "subject" | "parts">): Promise<void> {
    await this.#log.publish(this.#names.belongings(runId), JSON.stringify({ runId, at: Date.now(), ...what }));
  }

  async #spill(runId: string, bytes: Buffer): Promise<Parts> {
    const parts = this.#values.partsFor(bytes);
    await this.noteBelonging(runId, { parts });
    await this.#values.storeParts(parts, bytes);
    return parts;
  }
}

export function headOf(link: Link): Head {
  const { seq, runId, by, write, at, run, position, total, owner, dueAt, finishedAt, born, back } = link;
  return { seq, runId, by, write, at, run, position, total, owner, dueAt, finishedAt, born, back };
}

function parse(body: string, seq: number): Link & { whole?: Parts } {
  const start = body.indexOf("\n") + 1;
  const link = JSON.parse(body.slice(0, start));
  link.seq = seq;
  link.born ||= seq;
  if (link.events === undefined) return link;
  link.journal ??= body.slice(start + link.events);
  link.events = body.slice(start, start + link.events);
  return link;
}
