import type { Run, RunState } from "@postern/protocol";
import type { Logger } from "pino";
import type { Limits } from "../limits.ts";

/** What a plugin's `openStore` is told of its kernel. */
export interface StoreContext {
  dataDir: string;
  limits: Limits;
  resumes: boolean;
  logger: () => Logger;
}

/** Where a run's log stands. */
export interface RunHead {
  run: Run;
  /** How many records it has. */
  position: number;
  /** How many events it has. */
  seq: number;
}

export const IDEMPOTENCY_KEYS = "idempotency";

/**
 * A bulk space grows with the runs stored, and no record writes to it. Any other is an index of what is open now,
 * which a store may hold in memory.
 */
export function isBulkSpace(space: string): boolean {
  return space.startsWith("plugin:") || space === IDEMPOTENCY_KEYS;
}

/** `append` does not know whether the record is stored. Given the same `Append` again, it finds out or stores it. */
export class AppendInDoubt extends Error {}

/** A value under a key. Without a `value`, its removal. One with a `runId` is pruned with that run. */
export interface Item {
  space: string;
  key: string;
  value?: string | undefined;
  runId?: string | undefined;
}

/** One commit: a record for a run's log, and all that must change with it. */
export interface Append {
  /** The run as it is after this record. */
  run: Run;
  /** The head that the writer expects to find. */
  position: number;
  seq: number;
  journal: string;
  events: string;
  eventCount: number;
  /** When a kernel should next look at the run, if ever. A run that is due is never pruned. */
  dueAt: number | undefined;
  /** A driver keeps its lease or gives it up with the record. Anyone else only appends. */
  lease: "hold" | "release" | "none";
  /** Must survive a power failure, and not only the death of the process. */
  sync: boolean;
  items: readonly Item[];
  /** Stored once, and kept while any run that stored them is. */
  blobs: readonly { hash: string; text: string }[];
}

export interface EventRecord {
  runId: string;
  principal: string;
  sessionId: string;
  /** Of its first event. Each further event has the next of both. */
  seq: number;
  cursor: number;
  events: string;
}

export interface StoreFilter {
  principal?: string | undefined;
  sessionId?: string | undefined;
  runId?: string | undefined;
}

/** Logs, leases and keyed values. It knows nothing of what a journal or an event holds. */
export interface Store {
  /** How long other kernels get to take an execution that this one cannot continue, before it is parked. */
  readonly handOverMs?: number;
  /** `conflict`: the log has moved. `fenced`: the lease is another's. Either way nothing was written. */
  append(append: Append): Promise<"ok" | "conflict" | "fenced">;
  /** The head, and the journals of the records from position `from` on. `leased`: this kernel has the lease. */
  read(runId: string, from: number): Promise<(RunHead & { journals: string[]; leased: boolean }) | undefined>;
  /** `events` and `claimable` may lag behind other kernels, until `watch` tells of them. All else is up to date. */
  catchUp(): Promise<void>;
  /** Records with events after the cursor, in order. None that match lie before `through` but these. */
  events(filter: StoreFilter, after: number, limit: number): Promise<{ records: EventRecord[]; through: number }>;
  lastCursor(): Promise<number>;
  run(runId: string): Promise<Run | undefined>;
  /** Newest first. */
  runs(
    filter: StoreFilter & { state?: RunState | undefined; before?: string | undefined },
    limit: number,
  ): Promise<Run[]>;
  /** Takes the lease, unless a live kernel has it. */
  claim(runId: string): Promise<boolean>;
  release(runId: string): Promise<void>;
  /** Asked of a leased run right after an append: whether no other kernel can have taken the lease since. */
  holds(runId: string): boolean;
  /** Runs that are due, and whose lease no live kernel has. */
  claimable(now: number): Promise<string[]>;
  blob(hash: string): Promise<string | undefined>;
  get(space: string, key: string): Promise<string | undefined>;
  /** Whether the key had a value before. */
  put(item: Item): Promise<boolean>;
  /** Stores the item unless its key has a value, and gives the value that stands. */
  add(item: Item & { value: string }): Promise<string>;
  /** Oldest first. `prefix` is of the key, and `containing` of the value. */
  list(
    space: string,
    filter: { prefix?: string | undefined; runId?: string | undefined; containing?: string | undefined },
  ): Promise<{ key: string; value: string }[]>;
  /** Tells of runs to which another kernel may have appended. */
  watch(listener: (runIds: string[]) => void): void;
  /** Deletes up to `limit` runs that finished before the time, and says how many. An item in `keptBy` keeps its run. */
  prune(before: number, limit: number, keptBy?: string): Promise<number>;
  /** Gives up every lease. */
  close(): Promise<void>;
}
