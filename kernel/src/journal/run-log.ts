import { messageOf, PosternError, type Run } from "@postern/protocol";
import type { Draft } from "../events/drafts.ts";
import { rebased } from "../runs/moves.ts";
import { type Append, AppendInDoubt, type Store } from "../store/port.ts";
import type { Entry } from "./entries.ts";
import {
  type Change,
  composeRecord,
  graceMsOf,
  isEmpty,
  joined,
  nothingPending,
  type Pending,
  runAfter,
} from "./record.ts";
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

/** What one flush stores. Without an `append`, there is at most a lease to give up. */
interface Commit {
  written: Pending;
  change: Change;
  releasing: boolean;
  before: Run | undefined;
  append?: Append;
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
  entriesRead = 0;
  /** Called whenever a waiter may have something to report. */
  readonly watchers = new Set<() => void>();
  readonly #host: LogHost;
  #position = 0;
  #seq = 0;
  #pins = 0;
  #restarts = 0;
  #pending = nothingPending();
  #inDoubt: Commit | undefined;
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
    if (--this.#pins === 0 && isEmpty(this.#pending) && this.#inDoubt === undefined) this.#host.unused(this);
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
    const restarts = this.#restarts;
    this.#nextCommit ??= this.#enqueue(async () => {
      await this.#host.nextTurn();
      this.#nextCommit = undefined;
      await this.#flush(() => undefined);
      if (restarts === this.#restarts) return;
      // Those who waited for this commit have yet to see the log as it was read again.
      setImmediate(() => this.notify());
      throw takenOver(this.id);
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
      if (this.#inDoubt !== undefined) await this.#flush(() => undefined);
      if (this.leased) return true;
      this.leased = await this.#host.store.claim(this.id);
      if (this.leased) await this.#catchUp();
      return this.leased;
    });
  }

  /** Asked just before a write is dispatched, right after its intent was stored. */
  holdsLease(): boolean {
    return this.leased && this.#host.store.holds(this.id);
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
    const commit = (): void => {
      this.#timer = undefined;
      this.commitNow();
    };
    this.#timer ??= setTimeout(() => {
      const graceMs = graceMsOf(this.#pending);
      if (graceMs === 0) commit();
      else this.#timer = setTimeout(commit, graceMs);
    }, ms);
  }

  async #flush(build: () => Change | undefined): Promise<void> {
    for (;;) {
      // A record in doubt goes first, and alone: nothing can be built on a log whose end is not known.
      const isEarlier = this.#inDoubt !== undefined;
      const commit = this.#inDoubt ?? this.#compose(build() ?? {});
      const outcome = await this.#store(commit);
      if (outcome === "ok" && !isEarlier) return;
      if (outcome === "fenced") await this.#startOver();
      if (outcome === "conflict") await this.#catchUp();
    }
  }

  #compose(change: Change): Commit {
    const { entries = [], events = [] } = change;
    if (!this.leased && entries.some(ends)) throw takenOver(this.id);
    const written = this.#pending;
    this.discard();
    const releasing = this.leased && this.drivers === 0;
    const commit = { written, change, releasing, before: this.run };
    if (isEmpty(written) && isEmpty(change)) return commit;
    const record = composeRecord(joined(written, change), entries, this.executions, this.unfinished);
    const lease = releasing ? "release" : this.leased ? "hold" : "none";
    const run = this.#runAfter(events) as Run;
    return { ...commit, append: { ...record, run, position: this.#position, seq: this.#seq, lease } };
  }

  async #store(commit: Commit): ReturnType<Store["append"]> {
    const { store } = this.#host;
    const { written, append, releasing } = commit;
    const wasInDoubt = this.#inDoubt !== undefined;
    this.#inDoubt = undefined;
    let outcome: Awaited<ReturnType<Store["append"]>> = "ok";
    try {
      if (append !== undefined) outcome = await store.append(append);
      else if (releasing) await store.release(this.id);
    } catch (cause) {
      if (cause instanceof AppendInDoubt) this.#inDoubt = commit;
      else this.#pending = joined(written, this.#pending);
      const error = new PosternError("storage_error", `The store refused a commit: ${messageOf(cause)}`, { cause });
      if (this.#inDoubt !== undefined || releasing || !isEmpty(written)) this.#commitSoon(RETRY_MS);
      if (!isEmpty(written)) this.#host.failed(this, error, false);
      throw error;
    }
    if (outcome === "conflict") this.#pending = joined(written, this.#pending);
    if (outcome === "conflict" && !isEmpty(written)) this.#commitSoon(RIDE_ALONG_MS);
    if (outcome !== "ok") return outcome;
    // Its driver has ended the execution in memory meanwhile, as a failure of the store. The stored end counts.
    if (wasInDoubt && commit.change.entries?.some(ends)) return "fenced";
    if (releasing) this.leased = false;
    if (append !== undefined) this.#stored(commit, append);
    return outcome;
  }

  #stored({ change: { entries = [] }, before }: Commit, { run, eventCount }: Append): void {
    this.#position++;
    this.#seq += eventCount;
    if (this.run === before) this.run = run;
    else this.#rebase(run);
    for (const entry of entries) this.#apply(entry);
    this.#host.committed(this);
    if (entries.length > 0) this.#host.changed(this);
    this.notify();
  }

  async #catchUp(): Promise<void> {
    if (this.#inDoubt !== undefined) await this.#flush(() => undefined);
    const head = await this.#host.store.read(this.id, this.#position);
    if (head === undefined && this.#position > 0) throw new PosternError("not_found", `Run ${this.id} was pruned.`);
    if (head?.leased === false && this.leased) return this.#startOver();
    if (head === undefined || head.position === this.#position) return;
    for (const journal of head.journals) {
      const entries = JSON.parse(journal) as Entry[];
      for (const entry of entries) this.#apply(entry);
      this.entriesRead += entries.length;
    }
    this.#position = head.position;
    this.#seq = head.seq;
    this.#rebase(head.run);
    this.#host.changed(this);
    this.notify();
  }

  /** The lease is lost, so what this kernel applied but did not store never happened. */
  async #startOver(): Promise<void> {
    this.leased = false;
    this.#restarts++;
    this.#nextCommit = undefined;
    this.#host.failed(this, takenOver(this.id), true);
    this.discard();
    this.executions.clear();
    this.unfinished.clear();
    this.#position = 0;
    await this.#host.store.release(this.id);
    await this.#catchUp();
  }

  #rebase(stored: Run): void {
    this.#pending.events = rebased(this.#pending.events, stored.state);
    this.run = this.#runAfter(this.#pending.events, stored);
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

function ends({ type }: Entry): boolean {
  return type === "ended";
}

function takenOver(runId: string): PosternError {
  return new PosternError("conflict", `Another kernel has taken over run ${runId}.`);
}
