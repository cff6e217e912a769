// What goes into one commit.
import { type Run, reduceRun } from "@postern/protocol";
import type { Draft } from "../events/drafts.ts";
import type { Append, Item } from "../store/port.ts";
import type { Entry } from "./entries.ts";
import type { ExecutionState } from "./state.ts";

export interface Change {
  entries?: Entry[];
  events?: Draft[];
  items?: Item[];
}

export interface Pending extends Required<Change> {
  blobs: { execution: string; hash: string; text: string }[];
}

/** Losing one of these to a power failure could repeat a write, or lose what a person saw or said. */
const SYNCED = new Set<Entry["type"]>(["intent", "asked", "decided", "resolved", "unknown", "cancel"]);
/** A script needs about half of this to take in a result and go through it. */
const GRACE_MS_PER_MIB = 20;

export function nothingPending(): Pending {
  return { entries: [], events: [], items: [], blobs: [] };
}

export function isEmpty({ entries, events, items, blobs }: Change & Partial<Pending>): boolean {
  return !entries?.length && !events?.length && !items?.length && !blobs?.length;
}

/** How much longer a commit that nobody waits for is put off. A script that ends meanwhile stores none of its reads. */
export function graceMsOf({ entries }: Pending): number {
  let largest = 0;
  for (const entry of entries) if (entry.type === "outcome") largest = Math.max(largest, entry.text.length);
  return Math.floor(largest / 2 ** 20) * GRACE_MS_PER_MIB;
}

export function joined(first: Pending, second: Change & Partial<Pending>): Pending {
  return {
    entries: first.entries.concat(second.entries ?? []),
    events: first.events.concat(second.events ?? []),
    items: first.items.concat(second.items ?? []),
    blobs: first.blobs.concat(second.blobs ?? []),
  };
}

export function runAfter(run: Run | undefined, runId: string, events: readonly Draft[]): Run | undefined {
  let result = run;
  for (const { type, at, runPayload, owner } of events) {
    if (runPayload === undefined) continue;
    const { principal, sessionId } = owner ?? (result as Run);
    const timestamp = new Date(at).toISOString();
    result = reduceRun(result, { runId, principal, sessionId, type, timestamp, payload: runPayload });
  }
  return result;
}

/** `unapplied` are the entries of the record that `executions` do not reflect yet. */
export function composeRecord(
  { entries, events, items, blobs }: Pending,
  unapplied: readonly Entry[],
  executions: ReadonlyMap<string, ExecutionState>,
  unfinished: Iterable<ExecutionState>,
): Pick<Append, "journal" | "events" | "eventCount" | "dueAt" | "sync" | "items" | "blobs"> {
  const ending = new Set<string>();
  const spent = new Set<string>();
  for (const entry of entries) {
    if (entry.type !== "ended") continue;
    ending.add(entry.execution);
    const { result } = entry;
    const repairable = result.status === "failed" && result.effects.length > 0 && result.error.code !== "storage_error";
    if (!repairable) spent.add(entry.execution);
  }
  const wrote = (id: string): boolean => executions.get(id)?.wrote === true;
  // An execution that has ended is never replayed, so its unstored steps are of no use, unless it failed after a write.
  // Without them the record is small, and may still fit on a disk that refused them.
  const kept = entries.filter(({ type, execution }) => !spent.has(execution) || type === "started" || type === "ended");
  const wakes = ({ type, execution }: Entry): boolean => type !== "ended" && !executions.get(execution)?.result;
  let dueAt = unapplied.some(wakes) ? 0 : Number.POSITIVE_INFINITY;
  for (const state of unfinished) if (!ending.has(state.id)) dueAt = Math.min(dueAt, state.dueAt);
  return {
    journal: JSON.stringify(kept),
    events: `[${events.map(({ type, channel, at, payload }) => `["${type}","${channel}",${at},${payload}]`).join(",")}]`,
    eventCount: events.length,
    dueAt: Number.isFinite(dueAt) ? dueAt : undefined,
    sync: kept.some(({ type, execution }) => SYNCED.has(type) || (type === "ended" && wrote(execution))),
    items,
    blobs: blobs.filter(({ execution }) => !ending.has(execution)),
  };
}
