import { PosternError } from "@postern/kernel";
import type { Block } from "../loop/result.ts";
import type { RunIdentity } from "../types.ts";
import type { Carrier, Hold, Standing } from "./carrier.ts";
import type { Session } from "./queue.ts";

const FIRST_POLL_MS = 10;
/** How long the death of another holder can go unnoticed. */
const LONGEST_POLL_MS = 1000;

interface Ask extends PromiseWithResolvers<Block | undefined> {
  /** How many looks at the session had begun before it. */
  after: number;
}

export interface WorkerHost {
  carrier: Carrier;
  /** Whether to carry on runs that nobody here started or waits on. */
  resumes: boolean;
  failed(error: unknown): void;
  /** The worker takes nothing more. */
  gone(): void;
}

/** Works through one session's runs in turn. It ends, and keeps nothing, once the session is empty or blocked. */
export class Worker {
  /** Runs that were started here stay held while they queue, so that their listeners hear them. */
  readonly holds = new Map<string, Hold>();
  readonly done: Promise<void>;
  /** Runs that have ended, but may still be in the queue. Those who ask about them are answered whenever it moves. */
  readonly leaving = new Set<string>();
  /** By run, so that the end of one does not wake all who wait behind it. */
  readonly #asks = new Map<string, Ask[]>();
  #looks = 0;
  #due = true;
  #wake = (): void => {};

  constructor(session: Session, host: WorkerHost) {
    this.done = Promise.resolve().then(() => this.#work(session, host));
  }

  nudge(): void {
    this.#due = true;
    this.#wake();
  }

  /** What blocks the session, as found after this call. Undefined as soon as the run may have ended. */
  ask(runId: string): Promise<Block | undefined> {
    const ask: Ask = { ...Promise.withResolvers(), after: this.#looks };
    this.#asks.getOrInsert(runId, []).push(ask);
    this.nudge();
    return ask.promise;
  }

  /** The run may have ended. */
  moved(runId: string): void {
    for (const ended of this.leaving.add(runId)) this.#answer(ended, undefined, Number.POSITIVE_INFINITY);
    this.leaving.clear();
  }

  /** Answers those who asked about the run before that look began. */
  #answer(runId: string, block: Block | undefined, look: number): void {
    const asks = this.#asks.get(runId) ?? [];
    const later = asks.filter(({ after }) => after >= look);
    for (const ask of asks) if (ask.after < look) ask.resolve(block);
    if (later.length > 0) this.#asks.set(runId, later);
    else this.#asks.delete(runId);
  }

  async #work(session: Session, { carrier, resumes, failed, gone }: WorkerHost): Promise<void> {
    for (let pollMs = FIRST_POLL_MS; this.#due;) {
      this.#due = false;
      const look = ++this.#looks;
      const asked = this.#asks.size > 0;
      let standing: Standing = "idle";
      let first: RunIdentity | undefined;
      try {
        carrier.closing.throwIfAborted();
        first = await carrier.queue.first(session);
        if (first !== undefined) standing = await carrier.attend(first, this.holds, asked);
      } catch (error) {
        // Another kernel has taken the run over.
        if (error instanceof PosternError && error.code === "conflict") standing = "busy";
        else if (this.#asks.size === 0) failed(error);
        else {
          for (const ask of [...this.#asks.values()].flat()) ask.reject(error);
          this.#asks.clear();
        }
      }
      if (standing === "moved" || standing === "busy") {
        const wanted = resumes || this.holds.size + this.#asks.size > 0;
        if (standing === "moved") this.moved((first as RunIdentity).runId);
        else if (wanted && !this.#due) await this.#pause(pollMs);
        pollMs = standing === "moved" || this.#due ? FIRST_POLL_MS : Math.min(pollMs * 2, LONGEST_POLL_MS);
        this.#due ||= wanted;
        continue;
      }
      // A run that was admitted meanwhile may be first now, and keeps its hold.
      const releasing = this.#due ? [] : [...this.holds.values()];
      if (!this.#due) this.holds.clear();
      await Promise.all(releasing.map((hold) => hold.release().catch(failed)));
      for (const runId of this.#asks.keys()) this.#answer(runId, standing === "idle" ? undefined : standing, look);
    }
    gone();
  }

  #pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
