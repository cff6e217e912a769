/**
 * Waits for an item, then takes with it those that come before `gather` resolves, up to `size`. It reads no further
 * ahead than one item while the consumer is busy.
 */
export async function* inBatches<T>(
  source: AsyncIterator<T>,
  size: number,
  gather: () => Promise<undefined>,
): AsyncGenerator<T[]> {
  try {
    for (let pending = source.next(); ;) {
      const batch: T[] = [];
      let step: IteratorResult<T> | undefined = await pending;
      const gathered = gather();
      while (step !== undefined && !step.done) {
        batch.push(step.value);
        pending = source.next();
        // It may fail while the batch is being used, and is awaited after that.
        if (batch.length === size) pending.catch(() => {});
        step = batch.length === size ? undefined : await Promise.race([pending, gathered]);
      }
      if (batch.length > 0) yield batch;
      if (step?.done) return;
    }
  } finally {
    await source.return?.();
  }
}
