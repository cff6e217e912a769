// Queries over the whole log: events after a cursor, and runs by age.

import type { EventRecord, Store, StoreFilter } from "@postern/kernel/store";
import { isFinal, type Run } from "@postern/protocol";
import type { Chains } from "./chains.ts";
import { inGroups } from "./concurrency.ts";
import type { Head, Link } from "./links.ts";
import type { Message } from "./stream.ts";
import type { Sources, Tail } from "./tail.ts";

/** An event's cursor is its record's `seq` times this, plus its place in the record. */
export const EVENTS_PER_RECORD = 100_000;

/** A message of an index. The index of runs has their owners too, in the same order. */
export interface Segment {
  at: number;
  seqs: number[];
  runs?: [runId: string, principal: string, sessionId: string][];
}

type Birth = StoreFilter & { runId: string; seq: number };

const FETCH_AT_ONCE = 64;
const FIRST_SPAN = 4096;

export function lastCursorOf(seq: number): number {
  return (seq + 1) * EVENTS_PER_RECORD - 1;
}

export function segmentOf({ data }: Message): Segment {
  return JSON.parse(data.toString());
}

export class History {
  readonly #sources: Sources;
  readonly #tail: Tail;
  readonly #chains: Chains;

  constructor(sources: Sources, tail: Tail, chains: Chains) {
    this.#sources = sources;
    this.#tail = tail;
    this.#chains = chains;
  }

  async events(
    filter: StoreFilter & { unpublished?: true },
    after: number,
    limit: number,
  ): ReturnType<Store["events"]> {
    const { view, recent } = this.#tail;
    const top = view.seq;
    const records: EventRecord[] = [];
    /** False once the page is full. */
    const take = (link: Link | undefined): boolean => {
      const record = link === undefined || (filter.unpublished && link.published) ? undefined : recordOf(link, after);
      if (record !== undefined && matches(record, filter)) records.push(record);
      return records.length < limit;
    };
    const full = (seq: number) => ({ records, through: lastCursorOf(seq) });

    let seq = Math.max(Math.floor((after + 1) / EVENTS_PER_RECORD) - 1, 1);
    if (seq < recent.after) {
      for await (const links of this.#stored(filter, seq, top)) {
        for (const link of links) if (!take(link)) return full((link as Link).seq);
      }
    } else {
      while (++seq <= top) if (!take(recent.get(seq))) return full(seq);
    }
    return { records, through: Math.max(lastCursorOf(top), after) };
  }

  /** The tail must be in sync. */
  async runs({ state, before, ...owner }: Parameters<Store["runs"]>[0], limit: number): Promise<Run[]> {
    const last = before === undefined ? undefined : await this.#chains.head(before);
    if (before !== undefined && last?.run === undefined) return [];
    const below = last?.born ?? Number.POSITIVE_INFINITY;
    const isWanted = (head: Head | undefined): head is Head & { run: Run } =>
      head?.run !== undefined && head.born < below && (state ?? head.run.state) === head.run.state;
    const runs: Run[] = [];
    if (state !== undefined && !isFinal(state)) {
      const open = [...this.#tail.view.open.values()].filter(isWanted).sort((a, b) => b.born - a.born);
      runs.push(...open.flatMap(({ run }) => (matches({ ...run, runId: run.id }, owner) ? run : [])).slice(0, limit));
      return structuredClone(runs);
    }
    for await (const births of this.#births(below)) {
      const candidates = births.filter((birth) => birth.seq < below && matches(birth, owner));
      while (candidates.length > 0 && runs.length < limit) {
        const group = candidates.splice(0, FETCH_AT_ONCE);
        const heads = await inGroups(group, ({ runId }) => this.#chains.head(runId));
        for (const [n, head] of heads.entries()) if (isWanted(head) && head.born === group[n]?.seq) runs.push(head.run);
      }
      if (runs.length >= limit) break;
    }
    return structuredClone(runs.slice(0, limit));
  }

  /** The links in a stretch of the log that may match, oldest first. */
  async *#stored(filter: StoreFilter, after: number, top: number): AsyncGenerator<(Link | undefined)[]> {
    const { log, links } = this.#sources;
    const { runId, sessionId } = filter;
    await log.settle();
    if (runId === undefined && sessionId === undefined) {
      for await (const batch of log.scan(after, top)) yield await Promise.all(batch.map((it) => links.decode(it)));
      return;
    }
    let reached = after;
    for await (const seqs of runId === undefined ? this.#ofSession(sessionId, after) : this.#ofRun(runId, after)) {
      const wanted = seqs.filter((seq) => seq > reached && seq <= top);
      reached = wanted.at(-1) ?? reached;
      while (wanted.length > 0) yield await inGroups(wanted.splice(0, FETCH_AT_ONCE), (seq) => this.#chains.link(seq));
    }
  }

  async *#ofRun(runId: string, after: number): AsyncGenerator<number[]> {
    const head = await this.#chains.head(runId);
    const seqs: number[] = [];
    for await (const places of head?.run === undefined ? [] : this.#chains.places(head)) {
      seqs.push(...places);
      if ((places.at(-1) as number) <= after) break;
    }
    yield seqs.reverse();
  }

  /** A segment lies in the log after the records that it lists. Those that a kernel wrote twice overlap. */
  async *#ofSession(sessionId: string | undefined, after: number): AsyncGenerator<number[]> {
    const { log, names } = this.#sources;
    const latest = this.#tail.view.unindexed.flatMap((record) => (record.sessionId === sessionId ? record.seq : []));
    for await (const message of log.walk(names.index(sessionId), after)) yield segmentOf(message).seqs;
    yield latest;
  }

  /** Newest first. A subject can only be read forwards, so this reads ever longer stretches that lie further back. */
  async *#births(below: number): AsyncGenerator<Birth[]> {
    const { log, names } = this.#sources;
    const { unindexed, indexed, seq: top } = this.#tail.view;
    yield unindexed.filter(({ isFirst }) => isFirst).reverse();
    const { first_seq: first, last_seq: last } = await log.state();
    // Every birth after the start of a stretch is listed in that stretch or a later one, so those are complete.
    let ceiling = Math.min(indexed, below - 1);
    let waiting = new Map<number, Birth>();
    for (let end = Math.max(last, top), span = FIRST_SPAN; end > 0; span *= 2) {
      const start = end - span < first ? 0 : end - span;
      for await (const message of log.walk(names.index(), start)) {
        if (message.seq > end) break;
        const { seqs, runs = [] } = segmentOf(message);
        for (const [n, [runId, principal, sessionId]] of runs.entries()) {
          const seq = seqs[n] as number;
          if (seq <= ceiling) waiting.set(seq, { seq, runId, principal, sessionId });
        }
      }
      yield [...waiting.values()].filter(({ seq }) => seq > start).sort((a, b) => b.seq - a.seq);
      waiting = new Map([...waiting].filter(([seq]) => seq <= start));
      ceiling = Math.min(ceiling, start);
      end = start;
    }
  }
}

/** Undefined unless it has events after the cursor. */
function recordOf(
  { seq, runId, run, total, eventCount = 0, events = "" }: Link,
  after: number,
): EventRecord | undefined {
  const cursor = seq * EVENTS_PER_RECORD;
  if (run === undefined || eventCount === 0 || cursor + eventCount - 1 <= after) return undefined;
  return { runId, principal: run.principal, sessionId: run.sessionId, seq: total - eventCount + 1, cursor, events };
}

function matches(thing: StoreFilter, filter: StoreFilter): boolean {
  const { runId = thing.runId, sessionId = thing.sessionId, principal = thing.principal } = filter;
  return runId === thing.runId && sessionId === thing.sessionId && principal === thing.principal;
}
