import type { Link } from "./links.ts";

const MAX_LINKS = 2048;
const MAX_CHARACTERS = 8 * 1024 ** 2;

/** The end of the log, in memory. It answers followers, and most reads of a run that is under way. */
export class Recent {
  /** Every link after this one is here, unless its run was pruned. */
  after = 1;
  #links = new Map<number, Link>();
  #heads = new Map<string, Link>();
  #characters = 0;

  get(seq: number): Link | undefined {
    return this.#links.get(seq);
  }

  head(runId: string): Link | undefined {
    return this.#heads.get(runId);
  }

  runIds(): Iterable<string> {
    return this.#heads.keys();
  }

  add(link: Link): void {
    const { seq, runId, run } = link;
    if (run === undefined && this.#heads.get(runId)?.run !== undefined) {
      for (const each of this.#links.values()) if (each.runId === runId) this.#drop(each);
    }
    this.#links.set(seq, link);
    this.#heads.set(runId, link);
    this.#characters += sizeOf(link);
    while (this.after < seq && (this.#links.size > MAX_LINKS || this.#characters > MAX_CHARACTERS)) {
      const oldest = this.#links.get(++this.after);
      if (oldest !== undefined) this.#drop(oldest);
    }
  }

  clear(after: number): void {
    this.after = after;
    this.#links = new Map();
    this.#heads = new Map();
    this.#characters = 0;
  }

  #drop(link: Link): void {
    this.#links.delete(link.seq);
    this.#characters -= sizeOf(link);
    if (this.#heads.get(link.runId) === link) this.#heads.delete(link.runId);
  }
}

function sizeOf({ events = "", journal, items = [] }: Link): number {
  const start = events.length + (typeof journal === "string" ? journal.length : 0);
  return items.reduce((sum, { value = "" }) => sum + value.length, start);
}
