/**
 * Keeps the event loop from sleeping while a frame is just about to come, as between quick calls in a loop: waking a
 * process takes longer than the rest of such a call.
 */
export class Vigil {
  #until = 0;
  #turning = false;

  keep(ms: number): void {
    if (ms === 0) return;
    this.#until = performance.now() + ms;
    if (!this.#turning) this.#turn();
  }

  end(): void {
    this.#until = 0;
  }

  readonly #turn = (): void => {
    this.#turning = performance.now() < this.#until;
    if (this.#turning) setImmediate(this.#turn);
  };
}
