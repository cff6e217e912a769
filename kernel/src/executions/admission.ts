/** Hands out the slots of `maxLiveExecutions`. Sessions take turns, so a busy one cannot starve the rest. */
export class Admission {
  #free: number;
  /** The session whose turn is next comes first. */
  readonly #queues = new Map<string, Set<() => void>>();

  constructor(slots: number) {
    this.#free = slots;
  }

  /** True if a slot is free now. If not, `admit` is called when it has been given one. */
  request(session: string, admit: () => void): boolean {
    if (this.#free > 0) {
      this.#free--;
      return true;
    }
    this.#queues.getOrInsert(session, new Set()).add(admit);
    return false;
  }

  withdraw(session: string, admit: () => void): void {
    const queue = this.#queues.get(session);
    if (queue?.delete(admit) && queue.size === 0) this.#queues.delete(session);
  }

  release(): void {
    const [next] = this.#queues;
    if (next === undefined) {
      this.#free++;
      return;
    }
    const [session, queue] = next;
    const [admit] = queue as unknown as [() => void];
    queue.delete(admit);
    this.#queues.delete(session);
    if (queue.size > 0) this.#queues.set(session, queue);
    admit();
  }
}

/** One execution's claim on a slot. */
export class Slot {
  readonly #admission: Admission;
  readonly #session: string;
  readonly #admit: () => void;
  #status: "none" | "queued" | "held" = "none";

  constructor(admission: Admission, session: string, onAdmitted: () => void) {
    this.#admission = admission;
    this.#session = session;
    // V8 puts a function literal that is assigned straight to a property in old space, and the execution would follow.
    const admit = (): void => {
      this.#status = "held";
      onAdmitted();
    };
    this.#admit = admit;
  }

  /** Whether it is held. If not, the claim has joined the queue. */
  take(): boolean {
    if (this.#status === "none") this.#status = this.#admission.request(this.#session, this.#admit) ? "held" : "queued";
    return this.#status === "held";
  }

  giveUp(): void {
    const status = this.#status;
    this.#status = "none";
    if (status === "held") this.#admission.release();
    if (status === "queued") this.#admission.withdraw(this.#session, this.#admit);
  }
}
