// Waiting needs only a run's log, so any kernel can answer for any execution.
import { copyOf, type ExecResult, type Run, type WaitingResult } from "@postern/protocol";
import type { Core } from "../core.ts";
import { callIndexOf } from "../journal/ids.ts";
import type { Change } from "../journal/record.ts";
import type { RunLog } from "../journal/run-log.ts";
import type { ExecutionState } from "../journal/state.ts";
import type { Approvals, WaitOptions } from "../types.ts";
import type { Driver } from "./driver.ts";
import { waitingResult } from "./results.ts";

/** A commit that fails ends its execution. A wait whose time is up goes on this long, to report that and not `waiting`. */
const FAILING_MS = 10_000;

export function cancelling({ id, result, cancelReason }: ExecutionState): Change | undefined {
  if (result !== undefined || cancelReason !== undefined) return undefined;
  return { entries: [{ type: "cancel", execution: id, reason: "The execution was cancelled." }] };
}

function isReportable({ paused, yielding, cancelReason }: ExecutionState): boolean {
  return cancelReason === undefined && (yielding.size > 0 || (paused !== undefined && paused.reason !== "idle"));
}

export class Waiting {
  readonly #core: Core;
  readonly #driver: Driver;
  readonly #approvals: Approvals;
  #closed = false;

  constructor(core: Core, driver: Driver, approvals: Approvals) {
    this.#core = core;
    this.#driver = driver;
    this.#approvals = approvals;
  }

  /** Waits until the execution ends, needs a person, yields, or has had `timeoutMs`. The log must be pinned. */
  async follow(
    log: RunLog,
    id: string,
    { signal, onApproval }: WaitOptions,
    timeoutMs = this.#core.limits.timeoutMs,
  ): Promise<ExecResult> {
    const { awaited } = this.#driver;
    // If this cannot be stored, the wait goes on and reports what happens instead.
    const cancel = (): void =>
      void log.transact(() => cancelling(log.executions.get(id) as ExecutionState)).catch(() => {});
    awaited.set(id, (awaited.get(id) ?? 0) + 1);
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    try {
      await this.#driver.retry(log);
      for (;;) {
        const result = await this.#next(log, id, timeoutMs);
        if (result.status !== "waiting" || onApproval === undefined) return result;
        if (!(await this.#decideAll(log, result, onApproval))) return result;
      }
    } finally {
      signal?.removeEventListener("abort", cancel);
      if (awaited.get(id) === 1) awaited.delete(id);
      else awaited.set(id, (awaited.get(id) as number) - 1);
    }
  }

  /** Everyone who waits is answered with how things stand. */
  close(): void {
    this.#closed = true;
    for (const log of this.#core.logs.loaded.values()) log.notify();
  }

  async #next(log: RunLog, id: string, timeoutMs: number): Promise<ExecResult> {
    let wake = (): void => {};
    let timedOut = false;
    let overtime: NodeJS.Timeout | undefined;
    let gaveUp = false;
    const watcher = (): void => wake();
    const timer = setTimeout(() => {
      timedOut = true;
      wake();
    }, timeoutMs);
    log.watchers.add(watcher);
    try {
      for (;;) {
        const state = log.executions.get(id);
        if (state?.result !== undefined) return copyOf(state.result);
        if (state !== undefined && (isReportable(state) || timedOut || this.#closed)) {
          const result = waitingResult(log.run as Run, state);
          if (this.#closed) return result;
          // Nothing is reported before it is stored. If it cannot be, the execution fails, and that is reported.
          const stored = await log.commit().then(
            () => true,
            () => false,
          );
          const stillHolds =
            state.result === undefined &&
            (timedOut || (isReportable(state) && state.asking.size === result.approvals.length));
          if (stored ? stillHolds : gaveUp && state.result === undefined) return result;
          if (stored || state.result !== undefined || this.#closed) continue;
          if (timedOut) {
            overtime ??= setTimeout(() => {
              gaveUp = true;
              wake();
            }, FAILING_MS);
          }
        }
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    } finally {
      clearTimeout(timer);
      clearTimeout(overtime);
      log.watchers.delete(watcher);
    }
  }

  /** False if it decided none. An approval that ends elsewhere while the host thinks about it is not waited for. */
  async #decideAll(
    log: RunLog,
    { approvals, executionId }: WaitingResult,
    ask: NonNullable<WaitOptions["onApproval"]>,
  ): Promise<boolean> {
    let progressed = false;
    for (const approval of approvals) {
      if (this.#closed) return false;
      const isOpen = (): boolean => {
        const state = log.executions.get(executionId);
        const call = state?.calls[callIndexOf(approval.id)];
        return call !== undefined && state?.asking.has(call) === true && state.cancelReason === undefined;
      };
      const { promise: ended, resolve } = Promise.withResolvers<undefined>();
      const watcher = (): void => void ((this.#closed || !isOpen()) && resolve(undefined));
      log.watchers.add(watcher);
      const asked = isOpen() ? Promise.try(ask, approval) : undefined;
      const answer = await Promise.race([asked, ended]).finally(() => log.watchers.delete(watcher));
      if (answer !== undefined) {
        const { decision, ...options } = typeof answer === "string" ? { decision: answer } : answer;
        await this.#approvals.decide(approval.id, decision, options);
      }
      progressed ||= !isOpen();
    }
    return progressed;
  }
}
