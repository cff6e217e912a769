// A checkpoint copies the write-ahead log into the database and waits for the disk twice, which takes several
// milliseconds. A thread does that, so that the host's event loop does not stand still.
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import type { Database } from "./database.ts";

/** SQLite's own checkpoint is for what the thread does not get to, whatever the reason. */
const AUTOMATIC_PAGES = 4000;
const THREAD_PAGES = 1000;
const PAGE_CHARS = 4096;
/** Of its tables and their indexes. */
const PAGES_PER_RECORD = 6;
const CHECKPOINT = "PRAGMA wal_checkpoint(PASSIVE)";
const IDLE_MS = 5000;

/** The thread's whole program, so it refers to nothing outside itself. */
function serve(): void {
  const { parentPort, workerData } = process.getBuiltinModule("node:worker_threads");
  const db = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(new URL(workerData));
  parentPort?.on("message", (sql: string | null) => {
    if (sql === null) return parentPort.close();
    db.exec(sql);
    parentPort.postMessage(null);
  });
  parentPort?.on("close", () => db.close());
}

export class Checkpoints {
  readonly #db: Database;
  readonly #url: string;
  readonly #idle = setTimeout(() => this.#thread?.postMessage(null), IDLE_MS).unref();
  #thread: Worker | undefined;
  /** An estimate of those written since the thread was last asked. */
  #pages = 0;
  #closed = false;

  constructor(db: Database, file: string) {
    this.#db = db;
    this.#url = `${pathToFileURL(file)}?mode=rw`;
    db.get(`PRAGMA wal_autocheckpoint = ${AUTOMATIC_PAGES}`);
  }

  /** Is told the size of each record once it is committed. */
  wrote(chars: number): void {
    this.#pages += PAGES_PER_RECORD + chars / PAGE_CHARS;
    if (this.#pages < THREAD_PAGES || this.#closed) return;
    this.#pages = 0;
    this.#idle.refresh();
    orLeaveToSqlite(() => this.#started().postMessage(CHECKPOINT));
  }

  /** The thread's connection goes first, so that the store's is the last and removes the log. */
  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#idle);
    const thread = this.#thread;
    thread?.ref();
    thread?.postMessage(null);
    if (thread !== undefined) await new Promise((resolve) => thread.once("exit", resolve));
  }

  #started(): Worker {
    if (this.#thread !== undefined) return this.#thread;
    const options = { eval: true, workerData: this.#url, env: {}, execArgv: ["--no-warnings"] };
    this.#thread = new Worker(`(${serve})()`, options)
      // The log starts over only once all of it is copied, so the little that was written meanwhile is done here.
      .on("message", () => orLeaveToSqlite(() => this.#db.get(CHECKPOINT)))
      .on("error", () => {})
      .on("exit", () => {
        this.#thread = undefined;
      });
    this.#thread.unref();
    return this.#thread;
  }
}

/** A host may be forbidden threads, and a disk may be full. The commits themselves report what matters. */
function orLeaveToSqlite(work: () => unknown): void {
  try {
    work();
  } catch {}
}
