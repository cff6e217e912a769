import { PosternError } from "@postern/kernel";
import type { Block } from "../loop/result.ts";
import type { Carrier, Hold, Standing } from "./carrier.ts";
import type { Session } from "./queue.ts";

const FIRST_POLL_MS = 10;
/** How long the death of another holder can go unnoticed. */
const LONGEST_POLL_MS = 1000;

type Ask = PromiseWithResolvers<Block | undefined>;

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
  readonly #asks = new Set<Ask>();
  #due = true;
  #wake = (): void => {};

  constructor(session: Session, host: WorkerHost) {
    this.done = Promise.resolve().then(() => this.#work(session, host));
  }

  nudge(): void {
    this.#due = true;
    this.#wake();
  }

  /** What blocks the session, as found after this call. Undefined as soon as one of its runs may have ended. */
  ask(): Promise<Block | undefined> {
    const ask: Ask = Promise.withResolvers();
    this.#asks.add(ask);
    this.nudge();
    return ask.promise;
  }

  answer(block?: Block, asks: Iterable<Ask> = this.#asks): void {
    for (const ask of asks) if (this.#asks.delete(ask)) ask.resolve(block);
  }

  async #work(session: Session, { carrier, resumes, failed, gone }: WorkerHost): Promise<void> {
    for (let pollMs = FIRST_POLL_MS; this.#due; ) {
      this.#due = false;
      const asks = [...this.#asks];
      let standing: Standing = "idle";
      try {
        carrier.closing.throwIfAborted();
        standing = await carrier.attend(session, this.holds, asks.length > 0);
      } catch (error) {
        // Another kernel has taken the run over.
        if (error instanceof PosternError && error.code === "conflict") standing = "busy";
        else if (this.#asks.size === 0) failed(error);
        else {
          for (const ask of this.#asks) ask.reject(error);
          this.#asks.clear();
        }
      }
      if (standing === "moved" || standing === "busy") {
        const wanted = resumes || this.holds.size + this.#asks.size > 0;
        if (standing === "moved") this.answer();
        else if (wanted && !this.#due) await this.#pause(pollMs);
        pollMs = standing === "moved" || this.#due ? FIRST_POLL_MS : Math.min(pollMs * 2, LONGEST_POLL_MS);
        this.#due ||= wanted;
        continue;
      }
      // A run that was admitted meanwhile may be first now, and keeps its hold.
      const releasing = this.#due ? [] : [...this.holds.values()];
      if (!this.#due) this.holds.clear();
      await Promise.all(releasing.map((hold) => hold.release().catch(failed)));
      this.answer(standing === "idle" ? undefined : standing, asks);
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
