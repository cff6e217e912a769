/** A round that is slept through also takes the time to wake both sides, which is long on some virtual machines. */
const QUICK_MS = 0.4;
/** A late frame is then mostly a garbage collection, and is worth waiting for. */
const AWAKE_MS = 1;
/** After a trial that fails, the next waits this many rounds. */
const PAUSE_ROUNDS = 5;

export interface Wakefulness {
  hostMs: number;
  threadMs: number;
}

export const ASLEEP: Wakefulness = { hostMs: 0, threadMs: 0 };
const AWAKE: Wakefulness = { hostMs: AWAKE_MS, threadMs: AWAKE_MS };

/**
 * Tells from the time between a script's deliveries how long both sides should stay awake for each other. If they are
 * on one core, that would only make the other late. So the host first tries it alone, and briefly.
 */
export class Pace {
  #deliveredAt = Number.NEGATIVE_INFINITY;
  #last = ASLEEP;
  #paused = 0;

  /** Call it at each delivery. `sideBySide`: the last answer came while the host was awake and running. */
  next(now: number, sideBySide: boolean): Wakefulness {
    const roundMs = now - this.#deliveredAt;
    const wasTrial = this.#last !== ASLEEP && this.#last !== AWAKE;
    this.#deliveredAt = now;
    if (wasTrial && !sideBySide) this.#paused = PAUSE_ROUNDS;
    if (this.#paused-- > 0 || roundMs >= (this.#last === AWAKE ? AWAKE_MS : QUICK_MS)) this.#last = ASLEEP;
    else if (this.#last !== ASLEEP && (wasTrial || roundMs < QUICK_MS)) this.#last = AWAKE;
    else this.#last = { hostMs: roundMs, threadMs: 0 };
    return this.#last;
  }
}
