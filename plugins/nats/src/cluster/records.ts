// From the port's appends to links.
import { type Append, isBulkSpace } from "@postern/kernel/store";
import { isFinal, PosternError } from "@postern/protocol";
import type { Content } from "./chains.ts";
import { EVENTS_PER_RECORD } from "./history.ts";
import type { Head } from "./links.ts";
import { MOVER } from "./names.ts";

export function assertStorable({ eventCount, items }: Append): void {
  if (eventCount > EVENTS_PER_RECORD) {
    throw new PosternError("limit_exceeded", `A cluster takes at most ${EVENTS_PER_RECORD} events in one commit`);
  }
  const bulk = items.find(({ space }) => isBulkSpace(space));
  if (bulk !== undefined) throw new PosternError("invalid_input", `A record cannot write to the space ${bulk.space}`);
}

/** What the kernel `self` may put after this head. */
export function recordAfter(head: Head | undefined, append: Append, self: string): Content | "conflict" | "fenced" {
  const { lease, position, run } = append;
  if (head?.owner === MOVER) throw new PosternError("conflict", `Run ${run.id} is still being moved into the cluster`);
  if (head?.run !== undefined && lease !== "none" && head.owner !== self) return "fenced";
  if ((head?.position ?? 0) !== position) return "conflict";
  return recordOf(append, { hold: self, release: undefined, none: head?.owner }[lease]);
}

export function recordOf(append: Append, owner: string | undefined): Content {
  const { run, position, seq, eventCount, events, journal, dueAt, items, blobs } = append;
  return {
    run,
    position: position + 1,
    total: seq + eventCount,
    owner,
    dueAt,
    finishedAt: isFinal(run.state) && dueAt === undefined ? Date.now() : undefined,
    eventCount,
    events,
    journal,
    items: items.length > 0 ? items : undefined,
    blobs: blobs.length > 0 ? blobs.map(({ hash }) => hash) : undefined,
  };
}
