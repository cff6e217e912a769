import { setImmediate as nextTurn } from "node:timers/promises";
import { type PluginContext, PosternError, type PosternEvent, type Toast } from "@postern/kernel";
import { isFinal } from "@postern/protocol";
import type { Carrier } from "./carrier.ts";
import { keyOf, type Session } from "./queue.ts";
import { Worker } from "./worker.ts";

/** Starts a worker for each session that may have something to do: on request, after a restart, and on events. */
export class Scheduler {
  readonly #ctx: PluginContext;
  readonly #carrier: Carrier;
  readonly #workers = new Map<string, Worker>();
  #following: Promise<void> | undefined;
  #recovering: Promise<void> | undefined;

  constructor(ctx: PluginContext, carrier: Carrier) {
    this.#ctx = ctx;
    this.#carrier = carrier;
  }

  /** The session's worker, which looks at the session again. */
  nudge({ principal, sessionId }: Session): Worker {
    const session = { principal, sessionId };
    const key = keyOf(session);
    const worker =
      this.#workers.get(key) ??
      new Worker(session, {
        carrier: this.#carrier,
        resumes: this.#ctx.resumes,
        failed: (error) => this.#report(error),
        gone: () => this.#workers.delete(key),
      });
    this.#workers.set(key, worker);
    worker.nudge();
    return worker;
  }

  /** Events bring word of what other processes do, too. */
  listen(): void {
    const follow = async (): Promise<void> => {
      const events = this.#ctx.kernel.events.follow({ after: "now", signal: this.#carrier.closing });
      for await (const event of events) this.#hear(event);
    };
    this.#following ??= follow().catch((error: unknown) => this.#report(error));
  }

  recover(): void {
    const nudgeAll = async (): Promise<void> => {
      for (const place of await this.#carrier.queue.open()) {
        if (this.#carrier.closing.aborted) return;
        this.nudge(place);
        await nextTurn();
      }
    };
    this.listen();
    this.#recovering = nudgeAll().catch((error: unknown) => this.#report(error));
  }

  async close(): Promise<void> {
    this.#carrier.close();
    await Promise.all([this.#following, this.#recovering]);
    while (this.#workers.size > 0) {
      const workers = [...this.#workers.values()];
      for (const worker of workers) worker.nudge();
      await Promise.all(workers.map(({ done }) => done));
    }
  }

  #hear(event: PosternEvent | Toast): void {
    const move = event.type === "run_state_changed" ? event.payload : undefined;
    const ended = move !== undefined && isFinal(move.to);
    if (ended) this.#carrier.ended(event.runId);
    // Every resuming process watches a run that is under way, to take over if its holder dies.
    if (this.#ctx.resumes && (event.type === "chat_user" || move?.from === "blocked")) this.nudge(event);
    if (this.#workers.size === 0 || !(ended || move?.to === "blocked")) return;
    const worker = this.#workers.get(keyOf(event));
    if (ended) worker?.moved(event.runId);
    worker?.nudge();
  }

  #report(err: unknown): void {
    if (err instanceof PosternError && err.code === "closed") return;
    this.#ctx.log.warn({ err }, "A run could not be carried on here. It stays stored.");
  }
}
