import { setImmediate as nextTurn } from "node:timers/promises";

/** Waits for an item, then takes with it those that the source has ready in the same turn of the event loop. */
export async function* inBatches<T>(source: AsyncIterator<T>, size: number): AsyncGenerator<T[]> {
  try {
    for (let pending = source.next(); ; ) {
      const batch: T[] = [];
      let step: IteratorResult<T> | undefined = await pending;
      const turn = nextTurn(undefined);
      while (step !== undefined && !step.done) {
        batch.push(step.value);
        pending = source.next();
        // It may fail while the batch is being used, and is awaited after that.
        if (batch.length === size) pending.catch(() => {});
        step = batch.length === size ? undefined : await Promise.race([pending, turn]);
      }
      if (batch.length > 0) yield batch;
      if (step?.done) return;
    }
  } finally {
    await source.return?.();
  }
}
