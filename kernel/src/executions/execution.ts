import { type ErrorCode, type ErrorInfo, messageOf, PosternError, type Run } from "@postern/protocol";
import type { Slice } from "@postern/sandbox";
import { expiries } from "../approvals/records.ts";
import type { CallContext } from "../calls/context.ts";
import { CallPipeline } from "../calls/pipeline.ts";
import { withAdvice } from "../catalog/advice.ts";
import type { View } from "../catalog/views.ts";
import type { Core } from "../core.ts";
import { Secrets } from "../events/secrets.ts";
import type { Change } from "../journal/record.ts";
import type { RunLog } from "../journal/run-log.ts";
import { type CallState, type ExecutionState, inputTextOf } from "../journal/state.ts";
import { type Admission, Slot } from "./admission.ts";
import { ending, lifetimeEnd, nextExpiry, parking, pausing, resuming } from "./milestones.ts";
import { createProgram, deliveryText, executionInfo, nextDeliveryCount, type Program, sessionKey } from "./program.ts";
import { type Ending, finalResult } from "./results.ts";

export interface ExecutionHost {
  readonly admission: Admission;
  /** It has nothing to do until a person acts or a timer is due; or it has again. */
  rests(execution: Execution, resting: boolean): void;
  /** Its journal has grown. False if the host's memory cannot hold that. */
  holds(execution: Execution, moreBytes: number): boolean;
  gone(execution: Execution, parked: boolean): void;
}

/** A timer this near counts as work in progress: the script has not paused. */
const TIMER_SOON_MS = 1000;
/** A script that waits this long gives up its isolate, and is replayed when it can go on. */
const ISOLATE_IDLE_MS = 5000;

/** Drives one execution while this kernel has its run's lease: feeds outcomes to the script, and its calls to the pipeline. */
export class Execution implements CallContext {
  readonly core: Core;
  readonly log: RunLog;
  readonly state: ExecutionState;
  readonly caller: CallContext["caller"];
  readonly secrets = new Secrets();
  readonly resumed: boolean;
  driving = true;
  heldBytes = 0;
  readonly #host: ExecutionHost;
  readonly #slot: Slot;
  readonly #flights = new Set<CallPipeline>();
  #program: Program | undefined;
  #view: View | undefined;
  #stepping = false;
  #scheduled = false;
  #nextRunnable = 0;
  #steppedAt = Date.now();
  #calledAt = this.#steppedAt;
  #wakeTimer: NodeJS.Timeout | undefined;
  #ending: Ending | undefined;
  #leaving: { parked: string | undefined } | undefined;
  #finishing = false;
  #leaseHeld = true;

  constructor(core: Core, host: ExecutionHost, log: RunLog, state: ExecutionState) {
    const { principal, sessionId } = log.run as Run;
    this.core = core;
    this.log = log;
    this.state = state;
    this.caller = Object.freeze({ principal, sessionId, runId: log.id });
    this.resumed = state.slices.length > 0 && state.start.code !== undefined;
    this.#host = host;
    this.#slot = new Slot(host.admission, sessionKey(this), () => this.schedule());
    log.pin();
    log.drivers++;
    if (state.slices.length > 0 || this.#steppedAt - state.start.at > TIMER_SOON_MS) this.#pickUp();
  }

  get halted(): boolean {
    return this.#ending !== undefined || this.#leaving !== undefined || this.state.cancelReason !== undefined;
  }

  view(): View | Promise<View> {
    if (this.#view?.version === this.core.catalog.version) return this.#view;
    return this.core.views.resolve(this.caller, this.log.run?.tools).then((view) => {
      this.#view = view;
      return view;
    });
  }

  record(change: Change): void {
    if (this.driving) this.log.writeAll(change);
  }

  /** Fails the execution. Queued calls are dropped, reads are aborted, and so are writes if `abortWrites`. */
  stop(error: ErrorInfo, abortWrites = false): void {
    this.#ending ??= { error };
    this.#halt(error, abortWrites);
  }

  park(reason: string): void {
    this.leave(reason);
  }

  /** Lets dispatched writes finish, and leaves the rest in the store. */
  leave(parked?: string): void {
    this.#leaving ??= { parked };
    this.#halt({ code: "cancelled", message: "The kernel is letting go of the execution." }, false);
  }

  /** Another kernel has the run, so nothing more may be written. */
  abandon(): void {
    this.driving = false;
    this.leave();
  }

  /** Advances on the next turn, so that calls which finish together are delivered together. */
  schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.advance();
    });
  }

  /** Keeps the slow clocks. */
  tick(now: number): void {
    const { state, log } = this;
    const { maxLifetimeMs } = this.core.limits;
    if (this.halted) return;
    if (now >= lifetimeEnd(state, maxLifetimeMs)) {
      this.stop(
        { code: "timeout", message: `The execution ran for more than ${maxLifetimeMs} ms (maxLifetimeMs).` },
        true,
      );
    } else if (now >= nextExpiry(state)) {
      // If this cannot be stored, the next tick tries again.
      log.transact(() => expiries(log.run as Run, state)).catch(() => {});
    } else if (!this.#stepping && now - this.#steppedAt > ISOLATE_IDLE_MS) {
      this.#program?.park();
    }
  }

  advance(): void {
    const { state } = this;
    if (this.#finishing) return;
    if (state.cancelReason !== undefined) this.stop({ code: "cancelled", message: state.cancelReason }, true);
    if (!this.halted) this.#checkJournalSize();
    if (this.halted) {
      if (this.#flights.size === 0) void this.#finish();
      return;
    }
    const now = Date.now();
    const canStep =
      state.slices.length === 0 ||
      state.delivered < state.settled.length ||
      (state.wakeAt ?? Number.POSITIVE_INFINITY) <= now;
    const canCall = this.#nextRunnable < state.runnable.length;
    if (!canStep && !this.#stepping) this.#armTimer(now);
    if (!canStep && !canCall && !this.#stepping && this.#flights.size === 0) {
      this.#rest(now);
      return;
    }
    this.#host.rests(this, false);
    if (!this.#slot.take()) return;
    if (canStep && !this.#stepping) void this.#step(now);
    // A failure may end the script, so nothing more starts until the script has seen it.
    if (canCall && state.undeliveredFailures === 0) this.#startCalls();
  }

  #pickUp(): void {
    const { state, core, secrets } = this;
    state.runnable = state.calls.filter((call) => state.canGoOn(call));
    for (const call of state.calls) {
      const tool = call.admitted && core.catalog.tools.get(call.admitted.tool);
      if (tool) secrets.preview(JSON.parse(inputTextOf(call)), inputTextOf(call), tool.secrets.input);
    }
    if (state.paused === undefined && state.excusedSince === undefined) {
      this.record(resuming(this, state.activeAt));
    }
  }

  #startCalls(): void {
    const { state } = this;
    while (
      this.#flights.size < this.core.limits.maxPendingToolCalls &&
      this.#nextRunnable < state.runnable.length &&
      !this.halted
    ) {
      const flight = new CallPipeline(this, state.runnable[this.#nextRunnable++] as CallState);
      this.#flights.add(flight);
      void flight.run().then(() => {
        this.#flights.delete(flight);
        this.#calledAt = Date.now();
        this.schedule();
      });
    }
    if (state.excusedSince !== undefined && !this.halted) this.record(resuming(this, state.excusedSince));
  }

  async #step(now: number): Promise<void> {
    const { state, core } = this;
    this.#stepping = true;
    try {
      this.#program ??= await createProgram(this);
      const program = this.#program;
      if (this.halted) return;
      const isFirst = state.slices.length === 0;
      const at = isFirst ? program.first.at : now;
      const delivered = nextDeliveryCount(state);
      const delivery = isFirst ? undefined : deliveryText(state, at, state.delivered, delivered);
      const slice = await program.step(delivery, core.limits.cpuMs - state.cpuMs);
      if (this.halted) return;
      this.#steppedAt = Date.now();
      if (this.#endsWith(slice)) return;
      const { calls, cpuMs, output, wakeAt, compiled } = slice;
      const surface = isFirst ? program.first.surface : undefined;
      this.log.write({
        type: "slice",
        execution: state.id,
        at,
        delivered,
        calls,
        cpuMs,
        output,
        wakeAt,
        compiled,
        surface,
      });
      if (state.yielding.size > 0) this.log.notify();
    } catch (error) {
      const code =
        error instanceof PosternError && error.code !== "invalid_namespace"
          ? (error.code as ErrorCode)
          : "plugin_error";
      this.stop({ code, message: messageOf(error) });
    } finally {
      this.#stepping = false;
      this.advance();
    }
  }

  #endsWith({ error, value, truncated = false, output = [], calls }: Slice): boolean {
    const { maxToolCalls } = this.core.limits;
    if (error !== undefined) this.stop(this.#view ? withAdvice(error, this.#view) : error);
    else if (this.state.calls.length + calls.length > maxToolCalls) {
      this.stop({ code: "limit_exceeded", message: `The script made more than ${maxToolCalls} calls (maxToolCalls).` });
    } else if (value !== undefined) this.#ending = { value, truncated };
    else return false;
    for (const item of output) this.state.output.push(item);
    return true;
  }

  #checkJournalSize(): void {
    const { bytes } = this.state;
    const { maxJournalBytes } = this.core.limits;
    const advice = "Ask tools for less, or split the work into several scripts.";
    if (bytes > maxJournalBytes) {
      this.stop({
        code: "limit_exceeded",
        message: `The script's calls and results passed ${maxJournalBytes} bytes (maxJournalBytes). ${advice}`,
      });
    } else if (!this.#host.holds(this, bytes - this.heldBytes)) {
      this.stop({
        code: "limit_exceeded",
        message: `The host's memory cannot hold this script's calls and results. ${advice}`,
      });
    }
  }

  #armTimer(now: number): void {
    clearTimeout(this.#wakeTimer);
    const { wakeAt } = this.state;
    if (wakeAt !== undefined) this.#wakeTimer = setTimeout(() => this.advance(), Math.min(wakeAt - now, 2 ** 31 - 1));
  }

  #rest(now: number): void {
    const { state } = this;
    const needsPerson = state.asking.size + state.unknown.size > 0;
    // A script that only ticks while a call waits for a person has paused too, or nobody would be told.
    if (
      (state.wakeAt ?? Number.POSITIVE_INFINITY) <= (needsPerson ? this.#calledAt : now) + TIMER_SOON_MS &&
      !state.paused
    )
      return;
    this.#slot.giveUp();
    if (state.paused === undefined) {
      this.record(pausing(this));
      this.log.notify();
    }
    this.#host.rests(this, true);
  }

  #halt(error: ErrorInfo, abortWrites: boolean): void {
    this.#program?.close();
    for (const flight of this.#flights) flight.abort(error, abortWrites);
    if (this.#flights.size === 0) this.schedule();
  }

  async #finish(): Promise<void> {
    const { log, state, core } = this;
    this.#finishing = true;
    clearTimeout(this.#wakeTimer);
    this.#program?.close();
    this.#slot.giveUp();
    const letGo = (): void => {
      if (this.#leaseHeld) log.drivers--;
      this.#leaseHeld = false;
      this.driving = false;
    };
    const parked = this.#ending === undefined ? this.#leaving?.parked : undefined;
    if (this.#ending !== undefined && this.driving) {
      let result = finalResult(state, this.#ending, core.limits.maxOutputBytes);
      try {
        await log.transact(() => {
          letGo();
          return ending(this, result);
        });
      } catch (error) {
        // The failure is kept in memory, and the lease with it, until the store takes it.
        result = finalResult(
          state,
          { error: { code: "storage_error", message: messageOf(error) } },
          core.limits.maxOutputBytes,
        );
        if (log.leased) log.writeAll(ending(this, result));
        log.notify();
      }
      core.hooks.observe("afterExecution", () => [executionInfo(this), structuredClone(result)]);
    } else {
      if (parked !== undefined) this.record(parking(this, parked));
      letGo();
      await log.commit().catch(() => {});
    }
    this.#host.gone(this, parked !== undefined);
    log.unpin();
  }
}
