import { chmodSync, closeSync, existsSync, mkdirSync, openSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, PosternError } from "@postern/protocol";
import { openSqlite } from "./node-sqlite.ts";

export const IN_MEMORY = ":memory:";
export const DATABASE = "postern.db";
export const OWNERS = "owners";
const BUSY_TIMEOUT_MS = 5000;
const SQLITE_BUSY = 5;

/** Covers the tables and the journal's entries. A change to either needs a new number and a migration. */
const FORMAT_VERSION = 1;

/** The `application_id` of a database whose contents are on their way into a cluster, or there. */
export const STAGES = { moving: 1, moved: 2 } as const;

/** The store that a folder's contents go to. Its table is made when the move begins. */
export interface Destination {
  storeId: string;
  /** For people, and without credentials. */
  address: string;
}

const TABLES = `
  CREATE TABLE runs (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, principal TEXT NOT NULL, session TEXT NOT NULL,
    state TEXT NOT NULL, position INTEGER NOT NULL, seq INTEGER NOT NULL, owner TEXT, due_at INTEGER,
    finished_at INTEGER, info TEXT NOT NULL);
  CREATE INDEX runs_due ON runs (due_at, owner) WHERE due_at IS NOT NULL;
  CREATE INDEX runs_finished ON runs (finished_at) WHERE finished_at IS NOT NULL;
  -- cursor is that of the record's last event. A record without events uses up one number.
  CREATE TABLE records (
    cursor INTEGER PRIMARY KEY, run INTEGER NOT NULL, session TEXT NOT NULL, position INTEGER NOT NULL,
    seq INTEGER NOT NULL, count INTEGER NOT NULL, events TEXT NOT NULL, journal TEXT NOT NULL);
  CREATE INDEX records_run ON records (run);
  CREATE INDEX records_session ON records (session);
  CREATE TABLE items (space TEXT NOT NULL, key TEXT NOT NULL, run TEXT, value TEXT NOT NULL, UNIQUE (space, key));
  CREATE INDEX items_run ON items (run, space) WHERE run IS NOT NULL;
  CREATE TABLE blobs (hash TEXT PRIMARY KEY, text TEXT NOT NULL);
  CREATE TABLE blob_uses (run INTEGER NOT NULL, hash TEXT NOT NULL, PRIMARY KEY (run, hash)) WITHOUT ROWID;
  CREATE INDEX blob_uses_hash ON blob_uses (hash);
  -- The highest cursor at the last pruning, so that none is given out twice.
  CREATE TABLE pruned (cursor INTEGER NOT NULL);
  INSERT INTO pruned VALUES (0);
  PRAGMA user_version = ${FORMAT_VERSION};`;

export function isBusy(error: unknown): boolean {
  return (((error as { errcode?: number }).errcode ?? 0) & 0xff) === SQLITE_BUSY;
}

/** Opens the data folder's database, making both if need be. Only `toMove` opens one whose move has begun. */
export async function openDatabase(folder: string, { toMove = false } = {}): Promise<DatabaseSync> {
  let db: DatabaseSync | undefined;
  try {
    db = openSqlite(folder === IN_MEMORY ? IN_MEMORY : makePrivate(folder), { timeout: BUSY_TIMEOUT_MS });
    const version = formatOf(db);
    if (version > FORMAT_VERSION) {
      throw new Error(`it has format ${version}, and this Postern reads up to ${FORMAT_VERSION}. Upgrade Postern`);
    }
    const move = toMove ? undefined : moveOf(db);
    if (move !== undefined) {
      const cluster = `a cluster (${move.address})`;
      throw new Error(
        move.isDone
          ? `it was moved into ${cluster}. Use nats({ servers, cluster: true }), or another folder`
          : `its move into ${cluster} was cut short. Finish it with "postern cluster move" to that cluster`,
      );
    }
    await useWriteAheadLog(db);
    if (version === 0) {
      db.exec("BEGIN IMMEDIATE");
      if (formatOf(db) === 0) db.exec(TABLES);
      db.exec("COMMIT");
    }
    return db;
  } catch (cause) {
    db?.close();
    throw new PosternError("storage_error", `Cannot open the data folder ${folder}: ${messageOf(cause)}.`, { cause });
  }
}

/** Undefined until a move has begun. */
export function moveOf(db: DatabaseSync): (Destination & { isDone: boolean }) | undefined {
  const stage = db.prepare("PRAGMA application_id").get()?.application_id;
  if (stage !== STAGES.moving && stage !== STAGES.moved) return undefined;
  const destination = db.prepare("SELECT store_id AS storeId, address FROM destination").get() as unknown;
  return { ...(destination as Destination), isDone: stage === STAGES.moved };
}

function formatOf(db: DatabaseSync): number {
  return db.prepare("PRAGMA user_version").get()?.user_version as number;
}

/** SQLite does not wait for its lock here, so two kernels that start together on a new folder can meet. */
async function useWriteAheadLog(db: DatabaseSync): Promise<void> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; await sleep(10)) {
    try {
      db.exec("PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
  }
}

/** A folder that holds other things too keeps its mode; the database in it is private either way. */
function makePrivate(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const isOurs = (name: string): boolean => name.startsWith(DATABASE) || name === OWNERS || name === ".gitignore";
  if (readdirSync(folder).every(isOurs)) {
    chmodSync(folder, 0o700);
    if (!existsSync(join(folder, ".gitignore"))) writeFileSync(join(folder, ".gitignore"), "*\n", { mode: 0o600 });
  }
  const file = join(folder, DATABASE);
  // Closing a descriptor would drop the locks of any other kernel in this process, so an existing file is left shut.
  if (existsSync(file)) chmodSync(file, 0o600);
  else closeSync(openSync(file, "a", 0o600));
  return file;
}
