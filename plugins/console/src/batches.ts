import { setTimeout as sleep } from "node:timers/promises";

export const GATHER_MS = 40;
const MAX_BATCH = 500;

/** Groups what comes close together, and reads no further ahead than one item while the consumer is busy. */
export async function* batches<Item>(source: AsyncIterator<Item>): AsyncGenerator<Item[]> {
  let next = source.next();
  while (!(await next).done) {
    const batch: Item[] = [];
    const deadline = sleep(GATHER_MS, undefined);
    while (batch.length < MAX_BATCH) {
      const step = await Promise.race([next, deadline]);
      if (step === undefined || step.done) break;
      batch.push(step.value);
      next = source.next();
      // A failure is thrown at the next await of it, and must not count as unhandled before then.
      next.catch(() => {});
    }
    yield batch;
  }
}
