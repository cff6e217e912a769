import { getHeapStatistics } from "node:v8";
import type { ErrorInfo } from "@postern/protocol";
import type { ExecutionState } from "../journal/state.ts";

/** Journals are held in memory while they are driven. Together they may take this share of the heap. */
const HEAP_SHARE = 0.25;
const ADVICE = "Ask tools for less, or split the work into several scripts.";

/** Bounds each journal, and all of them together, so that no number of scripts can fill the host's heap. */
export class JournalBudget {
  readonly #maxJournalBytes: number;
  readonly #maxTotalBytes = getHeapStatistics().heap_size_limit * HEAP_SHARE;
  readonly #held = new Map<string, number>();
  #totalBytes = 0;

  constructor(maxJournalBytes: number) {
    this.#maxJournalBytes = maxJournalBytes;
  }

  /** Notes the journal's size, and says why its execution must stop, if it must. */
  charge(state: ExecutionState): ErrorInfo | undefined {
    const { bytes } = state;
    const growth = bytes - (this.#held.get(state.id) ?? 0);
    if (growth === 0) return undefined;
    this.#held.set(state.id, bytes);
    this.#totalBytes += growth;
    if (bytes > this.#maxJournalBytes) {
      const message = `The script's calls and results passed ${this.#maxJournalBytes} bytes (maxJournalBytes). ${ADVICE}`;
      return { code: "limit_exceeded", message };
    }
    if (this.#totalBytes <= this.#maxTotalBytes || bytes <= this.#maxTotalBytes / this.#held.size) return undefined;
    return {
      code: "limit_exceeded",
      message: `The host's memory cannot hold this script's calls and results. ${ADVICE}`,
    };
  }

  release(state: ExecutionState): void {
    this.#totalBytes -= this.#held.get(state.id) ?? 0;
    this.#held.delete(state.id);
  }
}
