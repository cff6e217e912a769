/** About 1 ms of the kernel's own work. */
const CALLS_PER_TURN = 64;

/** Spreads the calls of many executions over turns of the event loop, so that the host's own work comes between. */
export class TurnBudget {
  #started = 0;

  /** False if these must wait for the next turn. */
  admits(calls: number): boolean {
    // Single calls are bounded by `maxLiveExecutions`, and counting one would cost a tenth as much as making it.
    if (calls <= 1) return true;
    if (this.#started >= CALLS_PER_TURN) return false;
    if (this.#started === 0) setImmediate(() => this.#reset());
    this.#started += calls;
    return true;
  }

  #reset(): void {
    this.#started = 0;
  }
}
