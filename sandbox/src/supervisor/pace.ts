/** A round that is slept through also takes the time to wake both sides, which is long on some virtual machines. */
const QUICK_ASLEEP_MS = 0.5;
const QUICK_AWAKE_MS = 0.25;
/** Once staying awake has paid this often, a late frame is mostly a garbage collection, and is waited for. */
const PROOF_ROUNDS = 3;
const PROVEN_AWAKE_MS = 2;
/** If both sides are on one core, staying awake makes the frame late. It is then not tried for this many rounds. */
const PAUSE_ROUNDS = 32;

/** Tells from the time between a script's deliveries how long both sides should stay awake for each other. */
export class Pace {
  #deliveredAt = Number.NEGATIVE_INFINITY;
  #awakeMs = 0;
  #paid = 0;
  #paused = 0;

  /** Call it at each delivery. */
  nextAwakeMs(now: number): number {
    const roundMs = now - this.#deliveredAt;
    this.#deliveredAt = now;
    if (this.#awakeMs === 0) {
      if (--this.#paused < 0 && roundMs < QUICK_ASLEEP_MS) this.#awakeMs = QUICK_AWAKE_MS;
    } else if (roundMs < QUICK_AWAKE_MS) {
      if (++this.#paid >= PROOF_ROUNDS) this.#awakeMs = PROVEN_AWAKE_MS;
    } else if (this.#awakeMs === PROVEN_AWAKE_MS) {
      this.#paid = 0;
      this.#awakeMs = QUICK_AWAKE_MS;
    } else {
      this.#paid = 0;
      this.#paused = PAUSE_ROUNDS;
      this.#awakeMs = 0;
    }
    return this.#awakeMs;
  }
}
