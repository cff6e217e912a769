/** Runs one piece of work at a time for each key, in the order given. It keeps nothing for a key that is idle. */
export class Turns {
  /** The end of each key's last piece of work. None rejects. */
  readonly #ends = new Map<string, Promise<void>>();

  /** The work starts at once if its key is idle. Its failure does not stop the next. */
  take<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const result = this.#ends.get(key)?.then(work) ?? Promise.try(work);
    const forget = (): void => void (this.#ends.get(key) === end && this.#ends.delete(key));
    const end = result.then(forget, forget);
    this.#ends.set(key, end);
    return result;
  }

  /** Resolves when all the work that has been given so far has ended. */
  async ended(): Promise<void> {
    await Promise.all(this.#ends.values());
  }
}
