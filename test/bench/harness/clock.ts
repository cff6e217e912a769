/** The system's monotonic clock, which processes share. */
export const nowMs = (): number => Number(process.hrtime.bigint()) / 1e6;

export async function timed(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}
