// What each kernel knows by folding the log. The indexes are derived from the records, so no crash can part the two.
import type { Item } from "@postern/kernel/store";
import { isFinal } from "@postern/protocol";
import { type Head, headOf, type Link } from "./links.ts";

/** All of a view that a checkpoint holds. Finished runs leave no trace in it. */
export interface Snapshot {
  seq: number;
  heads: Head[];
  items: Item[];
}

/** A record that the stored indexes do not cover yet. */
export interface Unindexed {
  seq: number;
  runId: string;
  principal: string;
  sessionId: string;
  isFirst: boolean;
}

/** `due` holds the runs that are due within this time, so that the rest need not be looked at. */
const HORIZON_MS = 10_000;

export class View {
  /** The last message that is applied. Message 1 holds nothing. */
  seq = 1;
  indexed = 1;
  unindexed: Unindexed[] = [];
  /** The runs that are unfinished, due or leased. */
  readonly open = new Map<string, Head>();
  readonly leases = new Map<string, Set<string>>();
  readonly #items = new Map<string, Map<string, Item>>();
  #due = new Map<string, Head>();
  #horizon = 0;

  apply(link: Link): void {
    const { seq, runId, run, indexed } = link;
    this.#setHead(link);
    for (const item of link.items ?? []) this.#setItem(item);
    if (run !== undefined && link.eventCount !== undefined && (link.eventCount > 0 || link.born === seq)) {
      const { principal, sessionId } = run;
      this.unindexed.push({ seq, runId, principal, sessionId, isFirst: link.born === seq });
    }
    if (indexed !== undefined && indexed > this.indexed) {
      this.indexed = indexed;
      this.unindexed = this.unindexed.filter((record) => record.seq > indexed);
    }
  }

  item(space: string, key: string): Item | undefined {
    return this.#items.get(space)?.get(key);
  }

  /** Oldest first. Left out: of all spaces. */
  items(space?: string): Item[] {
    const spaces = space === undefined ? [...this.#items.values()] : [this.#items.get(space)];
    return spaces.flatMap((items) => [...(items?.values() ?? [])]);
  }

  due(now: number): Head[] {
    if (now > this.#horizon) {
      this.#horizon = now + HORIZON_MS;
      this.#due = new Map([...this.open].filter(([, head]) => this.#isNear(head)));
    }
    return [...this.#due.values()].filter(({ dueAt }) => (dueAt as number) <= now);
  }

  snapshot(): Snapshot {
    return { seq: this.seq, heads: [...this.open.values()], items: this.items() };
  }

  restore({ seq, heads, items }: Snapshot): void {
    this.seq = seq;
    this.indexed = seq;
    this.unindexed = [];
    for (const map of [this.open, this.leases, this.#items, this.#due]) map.clear();
    for (const head of heads) this.#setHead(head);
    for (const item of items) this.#setItem(item);
  }

  #isNear({ dueAt }: Head): boolean {
    return dueAt !== undefined && dueAt <= this.#horizon;
  }

  #setHead(link: Link): void {
    const { runId, owner, dueAt, run } = link;
    const former = this.open.get(runId)?.owner;
    if (former !== owner) {
      const leased = former === undefined ? undefined : this.leases.get(former);
      if (leased?.delete(runId) && leased.size === 0) this.leases.delete(former as string);
      if (owner !== undefined) this.leases.getOrInsert(owner, new Set()).add(runId);
    }
    this.#due.delete(runId);
    if (owner === undefined && dueAt === undefined && (run === undefined || isFinal(run.state))) {
      this.open.delete(runId);
      return;
    }
    const head = headOf(link);
    this.open.set(runId, head);
    if (this.#isNear(head)) this.#due.set(runId, head);
  }

  #setItem(item: Item): void {
    const items = this.#items.getOrInsert(item.space, new Map());
    items.delete(item.key);
    if (item.value !== undefined) items.set(item.key, item);
  }
}
