import { MAX_TIMER_MS } from "@postern/protocol";
import { DEFAULT_MEMORY } from "@postern/sandbox";
import { type Static, Type } from "typebox";

const KIB = 1024;
const MIB = KIB * KIB;
const DAY_MS = 86_400_000;

function limit(fallback: number, minimum: number, maximum: number): Type.TInteger {
  return Type.Integer({ default: fallback, minimum, maximum });
}

/** docs/configuration.md says what happens at each limit. */
export const Limits = Type.Object(
  {
    /** Excludes time spent waiting for tools or people. */
    cpuMs: limit(10_000, 1, DAY_MS),
    timeoutMs: limit(20_000, 1, MAX_TIMER_MS),
    maxLifetimeMs: limit(3_600_000, 1, 365 * DAY_MS),
    toolTimeoutMs: limit(120_000, 1, MAX_TIMER_MS),
    hookTimeoutMs: limit(5000, 1, MAX_TIMER_MS),
    memoryMb: limit(DEFAULT_MEMORY.memoryMb, 8, 16_384),
    sandboxMemoryMb: limit(DEFAULT_MEMORY.sandboxMemoryMb, 128, 1_048_576),
    maxPendingToolCalls: limit(32, 1, 100_000),
    maxToolCalls: limit(10_000, 1, 10_000_000),
    maxSourceBytes: limit(256 * KIB, 1, 16 * MIB),
    maxValueBytes: limit(16 * MIB, 16, 128 * MIB),
    // A journal can be one record, and a record one string, which V8 caps at 512 MiB.
    maxJournalBytes: limit(256 * MIB, 256, 256 * MIB),
    maxOutputBytes: limit(64 * KIB, 256, 128 * MIB),
    maxLiveExecutions: limit(256, 1, 100_000),
    maxQueuedExecutions: limit(10_000, 0, 10_000_000),
    approvalTtlMs: limit(7 * DAY_MS, 1, 3650 * DAY_MS),
    retentionMs: limit(30 * DAY_MS, 1, 36_500 * DAY_MS),
  },
  { additionalProperties: false },
);
export type Limits = Static<typeof Limits>;
