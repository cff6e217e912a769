import { type ErrorCode, messageOf } from "@postern/protocol";
import { UNKNOWN_CALLS } from "../approvals/records.ts";
import type { Core } from "../core.ts";
import { Roster } from "../journal/roster.ts";
import type { RunLog } from "../journal/run-log.ts";
import type { ExecutionState } from "../journal/state.ts";
import { Admission } from "./admission.ts";
import { Execution, type ExecutionHost } from "./execution.ts";
import { HandOvers } from "./hand-overs.ts";
import { JournalBudget } from "./journal-budget.ts";
import { TurnBudget } from "./turn-budget.ts";

/** The grain of every slow clock: lifetimes, expiries, stored timers, and noticing that another kernel has died. */
const TICK_MS = 100;
/** A paused execution keeps its isolate and its lease this long, if few do, since many decisions come at once. */
const REST_MS = 1000;
const MAX_RESTING = 16;
const PRUNE_EVERY_MS = 60_000;
const PRUNE_BATCH = 200;
const ADOPT_AT_ONCE = 16;
/** A failure that lasts is met at every retry, and logged this often. */
const LOG_AGAIN_MS = 60_000;
const MAX_SPECIMEN_BYTES = 16 * 1024;

/** Decides which executions this kernel drives: those that it starts, and those in the store that are due. */
export class Driver implements ExecutionHost {
  readonly admission: Admission;
  readonly journals: JournalBudget;
  readonly turn = new TurnBudget();
  /** How many callers wait on each execution. */
  readonly awaited = new Map<string, number>();
  /**
   * A small execution that has ended. When the host is idle, V8 frees the shapes of objects of which none is left, and
   * the compiled code that relies on them. The next few thousand executions would take it a fifth longer.
   */
  specimen: Execution | undefined;
  readonly #core: Core;
  readonly #live = new Roster<Execution>();
  /** Since when, longest first. */
  readonly #resting = new Map<string, number>();
  /** Runs that were parked here. They are tried again when the catalog changes, or someone waits on them. */
  readonly #parked = new Map<string, number>();
  readonly #handOvers: HandOvers;
  /** The last failure that was logged of each log, and of the driver itself. */
  readonly #logged = new WeakMap<RunLog | Driver, { failure: string; at: number }>();
  readonly #keptForSweep: RunLog[] = [];
  readonly #adopting = new Set<string>();
  readonly #ticker = setInterval(() => this.#tick(), TICK_MS);
  #resumes = false;
  #sweeping: Promise<void> | undefined;
  #prunedAt = 0;
  #drained: (() => void) | undefined;

  constructor(core: Core) {
    this.#core = core;
    this.admission = new Admission(core.limits.maxLiveExecutions);
    this.journals = new JournalBudget(core.limits.maxJournalBytes);
    this.#handOvers = new HandOvers(core.store.handOverMs);
    core.logs.on("foreign", () => this.#sweep());
    core.logs.on("changed", (log) => {
      for (const { id } of log.unfinished) this.#live.get(id)?.schedule();
      this.adopt(log);
    });
    core.logs.on("failed", (log, error, fenced) => {
      if (fenced || this.#isNews(log, error.code)) {
        core.logger().error({ runId: log.id, err: error }, "A run's log could not be stored.");
      }
      for (const { id } of log.unfinished) {
        if (fenced) this.#live.get(id)?.abandon();
        else this.#live.get(id)?.stop({ code: error.code as ErrorCode, message: error.message });
      }
    });
  }

  /** Executions that are running or queued. */
  get load(): number {
    return this.#live.size - this.#resting.size;
  }

  /** How many more stored executions it takes on. */
  get #room(): number {
    return this.#core.limits.maxLiveExecutions * 2 - this.load;
  }

  /** Keeps a log that was read at boot in memory until the first sweep, if that will have room for it. */
  keepForSweep(log: RunLog): void {
    if (this.#keptForSweep.length >= this.#room) return;
    log.pin();
    this.#keptForSweep.push(log);
  }

  /** From now on, also drives stored executions that nobody here waits on. */
  resumeStored(): void {
    this.#resumes = true;
    this.#sweep();
    void this.#sweeping?.then(() => {
      for (const log of this.#keptForSweep.splice(0)) log.unpin();
    });
  }

  /** The log must be leased. */
  drive(log: RunLog, state: ExecutionState): void {
    const execution = new Execution(this.#core, this, log, state);
    this.#live.set(state.id, execution);
    execution.advance();
    execution.tick(Date.now());
  }

  /** Tries a parked run again, because someone has asked about it. */
  retry(log: RunLog): Promise<void> | undefined {
    this.#parked.delete(log.id);
    return this.adopt(log);
  }

  /** Takes the run's lease if it has executions that this kernel should drive, and drives them. */
  adopt(log: RunLog): Promise<void> | undefined {
    if (this.#adopting.has(log.id) || this.#drivable(log).length === 0) return undefined;
    this.#adopting.add(log.id);
    const letGo = log.needLease();
    const claim = async (): Promise<void> => {
      try {
        if (!(await log.claim())) return;
        for (const state of this.#drivable(log)) this.drive(log, state);
      } finally {
        this.#adopting.delete(log.id);
        await letGo();
      }
    };
    return claim().catch((error: unknown) => this.#report(error));
  }

  rests(execution: Execution, resting: boolean): void {
    this.#resting.delete(execution.state.id);
    if (!resting) return;
    this.#resting.set(execution.state.id, Date.now());
    if (this.#resting.size > MAX_RESTING) this.#evict(Date.now());
  }

  handsOver(state: ExecutionState): boolean {
    return this.#handOvers.offer(state, Date.now());
  }

  gone(execution: Execution, parked: boolean): void {
    const { log, state } = execution;
    this.#live.delete(state.id);
    this.#resting.delete(execution.state.id);
    this.journals.release(state);
    if (state.result !== undefined && state.bytes <= MAX_SPECIMEN_BYTES && log.executions.size === 1)
      this.specimen = execution;
    if (parked) this.#parked.set(log.id, this.#core.catalog.version);
    // A decision may have come while it was leaving.
    if (state.result === undefined) this.adopt(log);
    if (this.#live.size === 0) this.#drained?.();
  }

  async close(): Promise<void> {
    const drained = new Promise<void>((resolve) => {
      this.#drained = resolve;
    });
    for (const execution of this.#live.values()) execution.leave();
    if (this.#live.size > 0) await drained;
    clearInterval(this.#ticker);
    await this.#sweeping;
  }

  #drivable(log: RunLog): ExecutionState[] {
    if (this.#drained !== undefined) return [];
    const now = Date.now();
    return [...log.unfinished].filter((state) => {
      if (state.dueAt > now || this.#live.get(state.id) !== undefined) return false;
      if (state.cancelReason !== undefined) return true;
      if (state.paused?.reason === "parked" && this.#isParked(log.id)) return false;
      if (this.#handOvers.isLeftToOthers(state.id, now)) return false;
      return this.#resumes || this.awaited.has(state.id);
    });
  }

  #isParked(runId: string): boolean {
    return this.#parked.get(runId) === this.#core.catalog.version;
  }

  #tick(): void {
    const now = Date.now();
    for (const execution of this.#live.values()) execution.tick(now);
    this.#evict(now);
    this.#handOvers.forgetTaken(now);
    for (const log of this.#core.logs.loaded.values()) this.adopt(log);
    this.#sweep();
  }

  #evict(now: number): void {
    for (const [id, since] of this.#resting) {
      const execution = this.#live.get(id) as Execution;
      if (this.#resting.size <= MAX_RESTING && now - since < REST_MS) return;
      if (execution.state.dueAt - now < REST_MS) continue;
      this.#resting.delete(execution.state.id);
      execution.leave();
    }
  }

  /** Looks in the store for runs that are due, and for finished ones that are past their retention. */
  #sweep(): void {
    const { store, logs, limits } = this.#core;
    const sweep = async (): Promise<void> => {
      const due = (this.#resumes ? await store.claimable(Date.now()) : []).filter((runId) => !this.#isParked(runId));
      const take = (runId: string): Promise<void> =>
        logs.with(runId, (log) => this.adopt(log)).catch((error: unknown) => this.#report(error));
      for (let next = 0; next < due.length;) {
        const room = Math.min(this.#room, ADOPT_AT_ONCE);
        if (this.#drained !== undefined || room <= 0) break;
        await Promise.all(due.slice(next, next + room).map(take));
        next += room;
        await logs.nextTurn();
      }
      if (Date.now() - this.#prunedAt < Math.min(PRUNE_EVERY_MS, limits.retentionMs)) return;
      this.#prunedAt = Date.now();
      while (
        (await store.prune(Date.now() - limits.retentionMs, PRUNE_BATCH, UNKNOWN_CALLS)) === PRUNE_BATCH &&
        !this.#drained
      ) {
        await logs.nextTurn();
      }
    };
    if (this.#drained !== undefined) return;
    this.#sweeping ??= sweep()
      .catch((error: unknown) => this.#report(error))
      .finally(() => {
        this.#sweeping = undefined;
      });
  }

  #report(err: unknown): void {
    if (!this.#isNews(this, messageOf(err))) return;
    this.#core.logger().error({ err }, "Stored executions could not be looked after.");
  }

  /** Whether to log the failure, which is then taken to be logged. */
  #isNews(of: RunLog | Driver, failure: string): boolean {
    const [last, at] = [this.#logged.get(of), Date.now()];
    if (failure === last?.failure && at - last.at < LOG_AGAIN_MS) return false;
    this.#logged.set(of, { failure, at });
    return true;
  }
}
