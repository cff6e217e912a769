/** It is stored apart from its value, so that a session's use can be added up without reading the values. */
export interface Slot {
  key: string;
  /** 0 for a key that is removed. */
  bytes: number;
  /** A cut result, which gives way when room is needed. */
  spare: boolean;
}

/** What one session holds. The totals are kept up, so that setting a value costs the same however many there are. */
export class Slots {
  readonly #firm = new Map<string, number>();
  /** Oldest first. */
  readonly #spare = new Map<string, Slot>();
  #firmBytes = 0;

  note(slot: Slot): void {
    const { key, bytes, spare } = slot;
    this.#firmBytes -= this.#firm.get(key) ?? 0;
    this.#firm.delete(key);
    this.#spare.delete(key);
    if (bytes === 0) return;
    if (spare) this.#spare.set(key, slot);
    else {
      this.#firm.set(key, bytes);
      this.#firmBytes += bytes;
    }
  }

  keys(): string[] {
    return [...this.#firm.keys(), ...this.#spare.keys()];
  }

  /** The use with `slot` in place, of all but the other spares, which come newest first. */
  with({ key, bytes }: Slot): { bytes: number; count: number; spares: Slot[] } {
    return {
      bytes: this.#firmBytes - (this.#firm.get(key) ?? 0) + bytes,
      count: this.#firm.size + Number(!this.#firm.has(key)),
      spares: [...this.#spare.values()].filter((other) => other.key !== key).reverse(),
    };
  }
}
