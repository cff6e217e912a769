/** The system's monotonic clock, which processes share. */
export const nowMs = (): number => Number(process.hrtime.bigint()) / 1e6;
