import type { ExecutionState } from "../journal/state.ts";

/** A hand-over that has not come back by this long after its end was taken. */
const FORGET_AFTER_MS = 10_000;

/** The executions that this kernel cannot go on with, and has left to the others of its cluster for a while. */
export class HandOvers {
  readonly #lastsMs: number | undefined;
  /** With how far each had got. */
  readonly #offered = new Map<string, { until: number; settled: number }>();

  /** Without `lastsMs` there is no cluster, and nothing is handed over. */
  constructor(lastsMs: number | undefined) {
    this.#lastsMs = lastsMs;
  }

  /** False if the execution should be parked instead, as when it has come back no further than it left. */
  offer({ id, paused, settled }: ExecutionState, now: number): boolean {
    const cameBack = this.#offered.get(id)?.settled === settled.length;
    if (this.#lastsMs === undefined || cameBack || paused?.reason === "parked") return false;
    this.#offered.set(id, { until: now + this.#lastsMs, settled: settled.length });
    return true;
  }

  isLeftToOthers(executionId: string, now: number): boolean {
    return now < (this.#offered.get(executionId)?.until ?? 0);
  }

  forgetTaken(now: number): void {
    for (const [id, { until }] of this.#offered) if (now > until + FORGET_AFTER_MS) this.#offered.delete(id);
  }
}
