// Saves a view, so that the next kernel starts from it, and indexes the records since the last one.

import { type Chains, mark } from "./chains.ts";
import { inGroups, shared } from "./concurrency.ts";
import type { Segment } from "./history.ts";
import { CLUSTER } from "./names.ts";
import type { Checkpoint, Sources, Tail } from "./tail.ts";
import type { Unindexed, View } from "./view.ts";

/** What a kernel reads at its start, besides the checkpoint, is at most about this many messages. */
const EVERY_MESSAGES = 512;

/** A larger view is saved less often, so that saving costs the same for each record. */
export function isCheckpointDue({ seq, indexed, open }: View): boolean {
  return seq - indexed >= Math.max(EVERY_MESSAGES, open.size);
}

/** Each step can be repeated, or done by two kernels at once. A crash between them only leaves it to the next. */
export function checkpointer({ log, names, values }: Sources, tail: Tail, chains: Chains): () => Promise<void> {
  async function publishSegments(sessionId: string | undefined, records: Unindexed[]): Promise<void> {
    const segment: Segment = { at: Date.now(), seqs: records.map(({ seq }) => seq) };
    if (sessionId === undefined) segment.runs = records.map((it) => [it.runId, it.principal, it.sessionId]);
    const body = Buffer.from(JSON.stringify(segment));
    if (body.length > values.limit && records.length > 1) {
      await publishSegments(sessionId, records.slice(0, records.length >> 1));
      await publishSegments(sessionId, records.slice(records.length >> 1));
    } else if (records.length > 0) {
      await log.publish(names.index(sessionId), body);
    }
  }

  return shared(async () => {
    // The view is taken after the stored one is looked at, so a kernel that was paused cannot put an older in its place.
    const replace = await values.replacer(names.own("checkpoint"));
    await tail.sync();
    const checkpoint: Checkpoint = { ...tail.view.snapshot(), witness: tail.witness };
    const records = [...tail.view.unindexed];
    const births = records.filter(({ isFirst }) => isFirst);
    const groups = [...Map.groupBy(records, ({ sessionId }) => sessionId), [undefined, births] as const];
    await inGroups(groups, ([sessionId, own]) => publishSegments(sessionId, own));
    if (!(await replace(JSON.stringify(checkpoint)))) return;
    await chains.extend<never>(CLUSTER, (head) => mark(head, { indexed: checkpoint.seq }));
    await tail.sync();
  });
}
