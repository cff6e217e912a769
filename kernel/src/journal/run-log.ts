import { messageOf, PosternError, type Run } from "@postern/protocol";
import type { Draft } from "../events/drafts.ts";
import { rebased } from "../runs/moves.ts";
import type { Store } from "../store/port.ts";
import type { Entry } from "./entries.ts";
import { type Change, composeRecord, isEmpty, joined, nothingPending, type Pending, runAfter } from "./record.ts";
import { ExecutionState } from "./state.ts";

export interface LogHost {
  readonly store: Store;
  /** Resolves for all callers at once, so that their commits are grouped. */
  nextTurn(): Promise<void>;
  committed(log: RunLog): void;
  /** Entries have been applied that the run's driver did not write itself. */
  changed(log: RunLog): void;
  /** What the driver wrote is not stored. If `fenced` it never will be, since another kernel has the run. */
  failed(log: RunLog, error: PosternError, fenced: boolean): void;
  unused(log: RunLog): void;
}

/** How long what needs no commit of its own may wait for one. */
const RIDE_ALONG_MS = 50;
const RETRY_MS = 1000;

/**
 * One run's log in memory. The kernel with the lease `write`s: that takes effect at once and is stored later.
 * Anyone may `transact`: that takes effect once stored, and is worked out again if another kernel was quicker.
 */
export class RunLog {
  readonly id: string;
  /** Undefined until the run has started. */
  run: Run | undefined;
  readonly executions = new Map<string, ExecutionState>();
  readonly unfinished = new Set<ExecutionState>();
  leased: boolean;
  /** How many need the lease. At none it is given up with the next commit. */
  drivers = 0;
  /** Called whenever a waiter may have something to report. */
  readonly watchers = new Set<() => void>();
  readonly #host: LogHost;
  #position = 0;
  #seq = 0;
  #pins = 0;
  #pending = nothingPending();
  #tail: Promise<unknown> = Promise.resolve();
  #nextCommit: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;

  /** A run that nobody else can know of yet is `leased` from the start. */
  constructor(host: LogHost, id: string, leased: boolean) {
    this.#host = host;
    this.id = id;
    this.leased = leased;
  }

  /** A log stays in memory while it is pinned or has something to store. */
  pin(): void {
    this.#pins++;
  }

  unpin(): void {
    if (--this.#pins === 0 && isEmpty(this.#pending)) this.#host.unused(this);
  }

  write(entry: Entry): void {
    this.#apply(entry);
    this.#pending.entries.push(entry);
    this.#commitSoon(RIDE_ALONG_MS);
  }

  emit(draft: Draft): void {
    if (draft.runPayload !== undefined) this.run = this.#runAfter([draft]);
    this.#pending.events.push(draft);
    this.#commitSoon(RIDE_ALONG_MS);
  }

  writeAll({ entries = [], events = [], items = [] }: Change): void {
    for (const entry of entries) this.write(entry);
    for (const draft of events) this.emit(draft);
    for (const item of items) this.#pending.items.push(item);
  }

  attachBlob(execution: string, hash: string, text: string): void {
    this.#pending.blobs.push({ execution, hash, text });
  }

  /** Resolves when all that was written before the call is stored. */
  commit(): Promise<void> {
    this.#nextCommit ??= this.#enqueue(async () => {
      await this.#host.nextTurn();
      this.#nextCommit = undefined;
      await this.#flush(() => undefined);
    });
    return this.#nextCommit;
  }

  /** A commit that nobody waits for. The host hears of a failure through `failed`. */
  commitNow(): void {
    if (this.#nextCommit === undefined) this.commit().catch(() => {});
  }

  /** `build` reads the state and says what to append. It may run more than once, and may throw to append nothing. */
  transact(build: () => Change | undefined): Promise<void> {
    return this.#enqueue(async () => {
      await this.#host.nextTurn();
      await this.#flush(build);
    });
  }

  /** Reads what other kernels have appended. */
  refresh(): Promise<void> {
    return this.#enqueue(() => this.#catchUp());
  }

  /** Keeps the lease, once it is claimed, until the function that it returns is called. */
  needLease(): () => Promise<void> {
    this.pin();
    this.drivers++;
    return async () => {
      const released = --this.drivers === 0 && this.leased ? this.commit() : undefined;
      this.unpin();
      await released;
    };
  }

  claim(): Promise<boolean> {
    return this.#enqueue(async () => {
      if (this.leased) return true;
      this.leased = await this.#host.store.claim(this.id);
      if (this.leased) await this.#catchUp();
      return this.leased;
    });
  }

  /** Asked just before a write is dispatched. */
  holdsLease(): boolean {
    return this.leased;
  }

  notify(): void {
    for (const watcher of this.watchers) watcher();
  }

  /** Forgets what could not be stored. */
  discard(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#pending = nothingPending();
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T> {
    this.pin();
    const result = this.#tail.then(work);
    const unpin = (): void => this.unpin();
    this.#tail = result.then(unpin, unpin);
    return result;
  }

  #commitSoon(ms: number): void {
    this.#timer ??= setTimeout(() => this.commitNow(), ms);
  }

  async #flush(build: () => Change | undefined): Promise<void> {
    for (;;) {
      const change = build() ?? {};
      const written = this.#pending;
      this.discard();
      const outcome = await this.#append(written, change).catch((cause: unknown) => {
        this.#pending = joined(written, this.#pending);
        const error = new PosternError("storage_error", `The store refused a commit: ${messageOf(cause)}`, { cause });
        if (!isEmpty(written)) {
          this.#commitSoon(RETRY_MS);
          this.#host.failed(this, error, false);
        }
        throw error;
      });
      if (outcome === "ok") return;
      if (outcome === "fenced") return this.#startOver();
      this.#pending = joined(written, this.#pending);
      if (!isEmpty(written)) this.#commitSoon(RIDE_ALONG_MS);
      await this.#catchUp();
    }
  }

  async #append(written: Pending, change: Change): ReturnType<Store["append"]> {
    const { store } = this.#host;
    const { entries = [], events = [] } = change;
    const releasing = this.leased && this.drivers === 0;
    if (isEmpty(written) && isEmpty(change)) {
      if (releasing) await store.release(this.id);
      if (releasing) this.leased = false;
      return "ok";
    }
    const record = composeRecord(joined(written, change), entries, this.executions, this.unfinished);
    const lease = releasing ? "release" : this.leased ? "hold" : "none";
    const before = this.run;
    const run = this.#runAfter(events) as Run;
    const outcome = await store.append({ ...record, run, position: this.#position, seq: this.#seq, lease });
    if (outcome !== "ok") return outcome;
    this.#position++;
    this.#seq += record.eventCount;
    if (releasing) this.leased = false;
    this.run = this.run === before ? run : this.#runAfter(this.#pending.events, run);
    for (const entry of entries) this.#apply(entry);
    this.#host.committed(this);
    if (entries.length > 0) this.#host.changed(this);
    this.notify();
    return outcome;
  }

  async #catchUp(): Promise<void> {
    const head = await this.#host.store.read(this.id, this.#position);
    if (head === undefined && this.#position > 0) throw new PosternError("not_found", `Run ${this.id} was pruned.`);
    if (head === undefined || head.position === this.#position) return;
    for (const journal of head.journals) for (const entry of JSON.parse(journal) as Entry[]) this.#apply(entry);
    this.#position = head.position;
    this.#seq = head.seq;
    this.#pending.events = rebased(this.#pending.events, head.run.state);
    this.run = this.#runAfter(this.#pending.events, head.run);
    this.#host.changed(this);
    this.notify();
  }

  /** What this kernel applied but did not store never happened. */
  async #startOver(): Promise<never> {
    const error = new PosternError("conflict", `Another kernel has taken over run ${this.id}.`);
    this.leased = false;
    this.#host.failed(this, error, true);
    this.discard();
    this.executions.clear();
    this.unfinished.clear();
    this.#position = 0;
    await this.#catchUp();
    throw error;
  }

  #runAfter(events: readonly Draft[], run = this.run): Run | undefined {
    return runAfter(run, this.id, events);
  }

  #apply(entry: Entry): void {
    if (entry.type === "started") {
      const state = new ExecutionState(entry.execution, entry);
      this.executions.set(state.id, state);
      this.unfinished.add(state);
      return;
    }
    const state = this.executions.get(entry.execution) as ExecutionState;
    state.apply(entry);
    if (entry.type === "ended") this.unfinished.delete(state);
  }
}
