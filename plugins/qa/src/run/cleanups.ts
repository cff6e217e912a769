import { within } from "../services/deadline.ts";
import type { Awaitable } from "../types.ts";
import { reasonOf } from "./reason.ts";

const CLEANUP_TIMEOUT_MS = 120_000;

/** What a run has started, and must stop however it ends. */
export class Cleanups {
  /** Set while a clean-up runs, whose commands must outlast the run's own signal. */
  signal: AbortSignal | undefined;
  readonly #pending: { name: string; cleanup: () => Awaitable<unknown> }[] = [];
  readonly #mark: (text: string) => void;
  #done = false;

  constructor(mark: (text: string) => void) {
    this.#mark = mark;
  }

  add(name: string, cleanup: () => Awaitable<unknown>): void {
    this.#pending.push({ name, cleanup });
    // A start that timed out may still be starting things.
    if (this.#done) void this.run();
  }

  /** Runs each, the last first, and gives the failures, but for those whose cause is the error `reported`. */
  async run(reported?: unknown): Promise<string[]> {
    const failures: string[] = [];
    for (let next = this.#pending.pop(); next; next = this.#pending.pop()) {
      const { name, cleanup } = next;
      await within(CLEANUP_TIMEOUT_MS, undefined, (signal) => {
        this.signal = signal;
        return cleanup();
      }).then(
        () => this.#mark(`cleaned up ${name}`),
        (error: Error | undefined) => {
          if (!reported || error?.cause !== reported) failures.push(`${name}: ${reasonOf(error)}`);
        },
      );
    }
    this.#done = true;
    return failures;
  }
}
