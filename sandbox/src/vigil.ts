/** It makes this many before a process that takes its core away has answered. */
const MIN_TURNS = 2;

/**
 * Keeps the event loop from sleeping while a frame is just about to come, as between quick calls in a loop: waking a
 * process takes longer than the rest of such a call.
 */
export class Vigil {
  #until = 0;
  #turning = false;
  #turns = 0;

  keep(ms: number): void {
    if (ms === 0) return;
    this.#until = performance.now() + ms;
    this.#turns = 0;
    if (!this.#turning) this.#turn();
  }

  /** True if the loop was turning until now, so that the frame must have come from another core. */
  end(): boolean {
    const wasTurning = this.#turning && this.#turns > MIN_TURNS;
    this.#until = 0;
    return wasTurning;
  }

  readonly #turn = (): void => {
    this.#turning = performance.now() < this.#until;
    this.#turns++;
    if (this.#turning) setImmediate(this.#turn);
  };
}
