import { availableParallelism } from "node:os";

/** How long it stays awake for an answer. */
const STAY_AWAKE_MS = 0.2;
/** An answer that is slept for also takes the time to wake both sides, which is long on some virtual machines. */
const QUICK_MS = 0.4;
/** How many quick answers in a row start it. If both sides share a core it makes them late, and then it takes more. */
const MIN_RUN = 3;
const MAX_RUN = 48;
const HAS_SPARE_CORE = availableParallelism() > 1;

/**
 * Keeps the event loop from sleeping while an answer is just about to come, as between quick calls in a loop: waking
 * a process takes longer than the rest of such a call. It does so only if the last answers came soon.
 */
export class EagerReader {
  #askedAt = Number.NEGATIVE_INFINITY;
  #quickInARow = 0;
  #neededRun = MIN_RUN;
  #expecting = false;
  #turning = false;

  /** Call it after sending a frame, if nothing else is under way that the core could be used for. */
  expect(): void {
    this.#askedAt = performance.now();
    this.#expecting = true;
    if (this.#quickInARow >= this.#neededRun && HAS_SPARE_CORE && !this.#turning) this.#turn();
  }

  arrived(): void {
    if (!this.#expecting) return;
    this.#expecting = false;
    const wasAwake = this.#quickInARow >= this.#neededRun;
    const wasQuick = performance.now() - this.#askedAt < (wasAwake ? STAY_AWAKE_MS : QUICK_MS);
    this.#quickInARow = wasQuick ? this.#quickInARow + 1 : 0;
    if (wasAwake) this.#neededRun = wasQuick ? MIN_RUN : Math.min(this.#neededRun * 2, MAX_RUN);
  }

  #turn(): void {
    this.#turning = this.#expecting && performance.now() - this.#askedAt < STAY_AWAKE_MS;
    if (this.#turning) setImmediate(() => this.#turn());
  }
}
