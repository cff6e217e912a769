import { EventEmitter } from "node:events";
import { PosternError } from "@postern/protocol";
import type { Store } from "../store/port.ts";
import type { Owner } from "../types.ts";
import { Roster } from "./roster.ts";
import { type LogHost, RunLog } from "./run-log.ts";

interface LogEvents {
  /** Something was stored: by this kernel in that log, or by another anywhere. */
  stored: [log?: RunLog];
  changed: [log: RunLog];
  failed: [log: RunLog, error: PosternError, fenced: boolean];
  /** Another kernel has appended. */
  foreign: [];
}

/** A log of which this many entries were read stays in memory for a while, or each use would read them all again. */
const LONG_LOG_ENTRIES = 64;
const LINGER_MS = 1000;

/** The logs that are in memory: at most one for each run. */
export class RunLogs extends EventEmitter<LogEvents> implements LogHost {
  readonly store: Store;
  readonly loaded = new Roster<RunLog>();
  readonly #lingering = new Map<RunLog, NodeJS.Timeout>();
  #turn: Promise<void> | undefined;

  constructor(store: Store) {
    super();
    this.setMaxListeners(0);
    this.store = store;
    store.watch((runIds) => {
      // A log that cannot be read now is read again by whoever next appends to it.
      for (const runId of runIds)
        this.loaded
          .get(runId)
          ?.refresh()
          .catch(() => {});
      this.emit("stored");
      this.emit("foreign");
    });
  }

  /** For an id that was just made up, so that there is nothing to read and nobody to race. */
  create(runId: string): RunLog {
    const log = new RunLog(this, runId, true);
    this.loaded.set(runId, log);
    return log;
  }

  /** Runs `work` with the run's log up to date. `log.run` is undefined if there is no such run. */
  async with<T>(runId: string, work: (log: RunLog) => T | Promise<T>): Promise<T> {
    const log = this.loaded.get(runId) ?? new RunLog(this, runId, false);
    this.loaded.set(runId, log);
    log.pin();
    try {
      await log.refresh();
      if (log.entriesRead >= LONG_LOG_ENTRIES) this.#linger(log);
      return await work(log);
    } finally {
      log.unpin();
    }
  }

  /** Like `with`, but throws `not_found` for a run that is missing. */
  existing<T>(runId: string, work: (log: RunLog) => T | Promise<T>): Promise<T> {
    return this.with(runId, (log) => {
      if (log.run === undefined) throw new PosternError("not_found", `There is no run "${runId}".`);
      return work(log);
    });
  }

  nextTurn(): Promise<void> {
    this.#turn ??= new Promise((resolve) =>
      setImmediate(() => {
        this.#turn = undefined;
        resolve();
      }),
    );
    return this.#turn;
  }

  committed(log: RunLog): void {
    this.emit("stored", log);
  }

  changed(log: RunLog): void {
    this.emit("changed", log);
  }

  failed(log: RunLog, error: PosternError, fenced: boolean): void {
    this.emit("failed", log, error, fenced);
  }

  unused(log: RunLog): void {
    if (this.loaded.get(log.id) === log) this.loaded.delete(log.id);
  }

  /** Stores what can be stored, and gives the errors of what cannot. */
  async flush(): Promise<unknown[]> {
    const logs = this.loaded.values();
    const results = await Promise.allSettled(logs.map((log) => log.commit()));
    for (const log of logs) log.discard();
    return results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  }

  #linger(log: RunLog): void {
    if (this.#lingering.get(log)?.refresh() !== undefined) return;
    log.pin();
    const release = (): void => {
      this.#lingering.delete(log);
      log.unpin();
    };
    this.#lingering.set(log, setTimeout(release, LINGER_MS).unref());
  }
}

/** Whether each part of `owner` that is given matches. */
export function belongsTo(thing: { principal: string; sessionId: string } | undefined, owner: Owner): boolean {
  if (thing === undefined) return false;
  const { principal = thing.principal, sessionId = thing.sessionId } = owner;
  return principal === thing.principal && sessionId === thing.sessionId;
}
