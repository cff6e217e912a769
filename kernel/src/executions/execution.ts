import type { ErrorInfo, Json, Run } from "@postern/protocol";
import type { ResultText } from "@postern/sandbox";
import { expiries } from "../approvals/records.ts";
import type { CallContext } from "../calls/context.ts";
import { CallQueue } from "../calls/queue.ts";
import type { View } from "../catalog/views.ts";
import type { Core } from "../core.ts";
import { Secrets } from "../events/secrets.ts";
import type { Change } from "../journal/record.ts";
import type { RunLog } from "../journal/run-log.ts";
import type { ExecutionState } from "../journal/state.ts";
import { type Admission, Slot } from "./admission.ts";
import { Attendance } from "./attendance.ts";
import { conclude } from "./conclude.ts";
import type { JournalBudget } from "./journal-budget.ts";
import { lifetimeEnd, nextExpiry, parking, pausing, resuming } from "./milestones.ts";
import { sessionKey } from "./program.ts";
import { needsRerun, refusedPlan, rerun } from "./rehearsal.ts";
import type { Ending } from "./results.ts";
import { Stepper } from "./stepper.ts";
import type { TurnBudget } from "./turn-budget.ts";

export interface ExecutionHost {
  readonly admission: Admission;
  readonly journals: JournalBudget;
  readonly turn: TurnBudget;
  /** It has nothing to do until a person acts or a timer is due; or it has again. */
  rests(execution: Execution, resting: boolean): void;
  /** Whether an execution that cannot go on here is first left to other kernels, in place of being parked. */
  handsOver(state: ExecutionState): boolean;
  gone(execution: Execution, parked: boolean): void;
}

/** A timer this near counts as work in progress: the script has not paused. */
const TIMER_SOON_MS = 1000;
/** An execution that is older than this when it is first driven has been lying in the store. */
const FRESH_MS = 1000;

/** Drives one execution while this kernel has its run's lease. It decides when the script and its calls go on. */
export class Execution implements CallContext {
  readonly core: Core;
  readonly log: RunLog;
  readonly state: ExecutionState;
  readonly caller: CallContext["caller"];
  readonly secrets: Secrets;
  readonly attendance: Attendance = new Attendance(this);
  readonly resumed: boolean;
  driving = true;
  lastView: View | undefined;
  lastTurn: Promise<void> | undefined;
  readonly #host: ExecutionHost;
  readonly #slot: Slot;
  readonly #calls: CallQueue;
  readonly #stepper = new Stepper(this, (ending) => this.#stepped(ending));
  #scheduled = false;
  #attended = false;
  /** The ending is the script's own doing, and not a limit's of the kernel or a plugin's. */
  #ownEnding = false;
  #ending: Ending | undefined;
  #leaving: { parked: string | undefined } | undefined;
  #finishing = false;

  constructor(core: Core, host: ExecutionHost, log: RunLog, state: ExecutionState) {
    const { principal, sessionId } = log.run as Run;
    this.core = core;
    this.log = log;
    this.state = state;
    this.caller = Object.freeze({ principal, sessionId, runId: log.id });
    this.resumed = state.surface !== undefined;
    this.secrets = new Secrets(core.concealed);
    this.#host = host;
    this.#slot = new Slot(host.admission, sessionKey(this.caller), () => this.schedule());
    this.#calls = new CallQueue(this, (alone) => (alone ? this.advance() : this.schedule()));
    log.pin();
    log.drivers++;
    const wasInterrupted = state.paused === undefined && state.excusedSince === undefined;
    if (wasInterrupted && Date.now() - state.activeAt > FRESH_MS) this.record(resuming(this, state.activeAt));
    const gathered = state.cancelReason === undefined ? this.attendance.gather() : undefined;
    this.#attended = gathered === undefined;
    void gathered?.then(() => {
      this.#attended = true;
      this.advance();
    });
  }

  get halted(): boolean {
    return this.#ending !== undefined || this.#leaving !== undefined || this.state.cancelReason !== undefined;
  }

  async view(): Promise<View> {
    if (this.lastView?.version !== this.core.catalog.version) {
      this.lastView = await this.core.views.resolve(this.caller, this.log.run?.tools);
    }
    return this.lastView;
  }

  resultText(call: number, value: Json): ResultText {
    return this.#stepper.resultText(call, value);
  }

  record(change: Change): void {
    if (this.driving) this.log.writeAll(change);
  }

  /** Fails the execution. Queued calls are dropped, reads are aborted, and so are writes if `abortWrites`. */
  stop(error: ErrorInfo, abortWrites = false): void {
    this.#ending ??= { error };
    this.#halt(error, abortWrites);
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
    this.#stepper.parkIfIdle(now);
    if (now >= lifetimeEnd(state, maxLifetimeMs)) {
      const message = `The execution ran for more than ${maxLifetimeMs} ms (maxLifetimeMs).`;
      this.stop({ code: "timeout", message }, true);
    } else if (now >= nextExpiry(state)) {
      // If this cannot be stored, the next tick tries again.
      log.transact(() => expiries(log.run as Run, state)).catch(() => {});
    }
  }

  advance(): void {
    const { state } = this;
    const calls = this.#calls;
    if (this.#finishing || !this.#attended) return;
    if (state.verdict?.decision === "deny") this.stop(refusedPlan(state.verdict));
    if (state.cancelReason !== undefined) this.stop({ code: "cancelled", message: state.cancelReason }, true);
    const excess = this.halted ? undefined : this.#host.journals.charge(state);
    if (excess !== undefined) this.stop(excess);
    if (this.halted) {
      if (calls.inFlight === 0) void this.#finish();
      return;
    }
    const now = Date.now();
    const canStep = this.#stepper.isReady(now);
    if (!canStep && !this.#stepper.busy && calls.waiting + calls.inFlight === 0) {
      this.#rest(now);
      return;
    }
    this.#host.rests(this, false);
    if (!this.#slot.take()) return;
    if (canStep && state.slices.length === 0 && state.excusedSince !== undefined)
      this.record(resuming(this, state.excusedSince));
    if (canStep) void this.#stepper.step(now);
    // A failure may end the script, so nothing more starts until the script has seen it.
    if (calls.waiting === 0 || state.undeliveredFailures > 0) return;
    if (this.#host.turn.admits(calls.startable)) calls.start();
    else this.schedule();
    if (state.excusedSince !== undefined && !this.halted) this.record(resuming(this, state.excusedSince));
  }

  #stepped(ending: Ending | undefined): void {
    this.#ownEnding ||= ending !== undefined && this.#ending === undefined;
    if (ending !== undefined && "error" in ending) this.stop(ending.error);
    else this.#ending ??= ending;
    this.advance();
  }

  #rest(now: number): void {
    const { state } = this;
    // A script that only ticks while a call waits for a person has paused too, or nobody would be told.
    const activeAt = state.needsPerson ? this.#calls.settledAt : now;
    if (state.paused === undefined) {
      if (state.wakeAt !== undefined && state.wakeAt <= activeAt + TIMER_SOON_MS) return;
      this.record(pausing(this));
      this.log.notify();
    }
    this.#slot.giveUp();
    this.#host.rests(this, true);
  }

  #halt(error: ErrorInfo, abortWrites: boolean): void {
    this.#stepper.close();
    this.#calls.abort(error, abortWrites);
    this.schedule();
  }

  async #finish(): Promise<void> {
    const { log } = this;
    const obstacle = this.#ending === undefined ? this.#leaving?.parked : undefined;
    const parked = obstacle !== undefined && this.#host.handsOver(this.state) ? undefined : obstacle;
    let needsLease = true;
    const letGo = (): void => {
      if (needsLease) log.drivers--;
      needsLease = false;
      this.driving = false;
    };
    this.#finishing = true;
    this.#stepper.close();
    this.#slot.giveUp();
    if (
      this.#ending !== undefined &&
      this.#ownEnding &&
      this.state.cancelReason === undefined &&
      needsRerun(this.state)
    ) {
      const error = await rerun(this, this.#ending);
      this.#ending = error && { error };
    }
    if (this.#ending !== undefined && this.driving) {
      await conclude(this, this.#ending, letGo);
    } else {
      if (parked !== undefined) this.record(parking(this, parked));
      letGo();
      // The driver hears of a failure from the log.
      await log.commit().catch(() => {});
    }
    this.#host.gone(this, parked !== undefined);
    log.unpin();
  }
}
