import { availableParallelism } from "node:os";

/** About five times what it costs to wake a sleeping process. */
const STAY_AWAKE_MS = 0.15;
/** If both sides share a core, staying awake is what makes the answer late, so one late answer ends it for a while. */
const QUICK_RUN = 8;
const HAS_SPARE_CORE = availableParallelism() > 1;

/**
 * Keeps the event loop from sleeping while an answer is just about to come, as between quick calls in a loop: waking
 * a process takes longer than the rest of such a call. It does so only if the last answers came that soon.
 */
export class EagerReader {
  #askedAt = Number.NEGATIVE_INFINITY;
  #quickInARow = 0;
  #expecting = false;
  #turning = false;

  /** Call it after sending a frame, if nothing else is under way that the core could be used for. */
  expect(): void {
    this.#askedAt = performance.now();
    this.#expecting = true;
    if (this.#quickInARow >= QUICK_RUN && HAS_SPARE_CORE && !this.#turning) this.#turn();
  }

  arrived(): void {
    const wasQuick = performance.now() - this.#askedAt < STAY_AWAKE_MS;
    if (this.#expecting) this.#quickInARow = wasQuick ? this.#quickInARow + 1 : 0;
    this.#expecting = false;
  }

  #turn(): void {
    this.#turning = this.#expecting && performance.now() - this.#askedAt < STAY_AWAKE_MS;
    if (this.#turning) setImmediate(() => this.#turn());
  }
}
