import { join } from "node:path";
import { isFinal, type Run } from "@postern/protocol";
import { Checkpoints } from "./checkpoints.ts";
import { DATABASE, IN_MEMORY, isBusy, openDatabase } from "./data-folder.ts";
import { conditions, Database } from "./database.ts";
import { Owners } from "./owners.ts";
import { type Append, type EventRecord, IDEMPOTENCY_KEYS, type Item, type Store } from "./port.ts";
import { watchCommits } from "./watch.ts";

type Outcome = Awaited<ReturnType<Store["append"]>>;

interface Write {
  sync: boolean;
  work(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface RunRow {
  n: number;
  position: number;
  seq: number;
  owner: string | null;
}

export async function openSqliteStore(folder: string): Promise<Store> {
  const db = new Database(await openDatabase(folder));
  const owners = new Owners(folder);
  const checkpoints = folder === IN_MEMORY ? undefined : new Checkpoints(db, join(folder, DATABASE));
  let group: Write[] = [];
  /** The last that was given out. It is read again for each transaction. */
  let cursor = 0;
  let stopWatching = (): void => {};

  const lastCursor = (): number =>
    db.get<{ last: number }>("SELECT max(cursor, coalesce((SELECT max(cursor) FROM records), 0)) AS last FROM pruned")
      ?.last as number;
  const runRow = (id: string): RunRow | undefined =>
    db.get("SELECT n, position, seq, owner FROM runs WHERE id = ?", id);
  const getItem = (space: string, key: string): string | undefined =>
    db.get<{ value: string }>("SELECT value FROM items WHERE space = ? AND key = ?", space, key)?.value;

  function putItem({ space, key, value, runId }: Item): boolean {
    const existed = db.run("DELETE FROM items WHERE space = ? AND key = ?", space, key).changes > 0;
    if (value !== undefined) db.run("INSERT INTO items VALUES (?, ?, ?, ?)", space, key, runId ?? null, value);
    return existed;
  }

  function writeRecord(append: Append): Outcome {
    const { run, position, seq, eventCount, lease, dueAt } = append;
    const row = runRow(run.id);
    if (row !== undefined && lease !== "none" && row.owner !== owners.self) return "fenced";
    if ((row?.position ?? 0) !== position) return "conflict";
    if (lease === "hold") owners.announce();
    const owner = { hold: owners.self, release: null, none: row?.owner ?? null }[lease];
    const finishedAt = isFinal(run.state) && dueAt === undefined ? Date.now() : null;
    const head = [run.state, position + 1, seq + eventCount, owner, dueAt ?? null, finishedAt, JSON.stringify(run)];
    const n =
      row?.n ??
      db.run(
        "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        run.id,
        run.principal,
        run.sessionId,
        ...head,
      ).lastInsertRowid;
    if (row !== undefined) {
      const columns = "state, position, seq, owner, due_at, finished_at, info";
      db.run(`UPDATE runs SET (${columns}) = (?, ?, ?, ?, ?, ?, ?) WHERE n = ?`, ...head, n);
    }
    cursor += Math.max(eventCount, 1);
    const record = [cursor, n, run.sessionId, position, seq + 1, eventCount, append.events, append.journal];
    db.run("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...record);
    for (const item of append.items) putItem(item);
    for (const { hash, text } of append.blobs) {
      db.run("INSERT OR IGNORE INTO blobs VALUES (?, ?)", hash, text);
      db.run("INSERT OR IGNORE INTO blob_uses VALUES (?, ?)", n, hash);
    }
    return "ok";
  }

  /** Writes made in one turn of the event loop share a transaction, and so one wait for the disk. */
  function commit(members: Write[]): void {
    try {
      const sync = members.some((member) => member.sync);
      const results = db.write(sync, () => {
        cursor = lastCursor();
        return members.map(({ work }) => work());
      });
      for (const [index, { resolve }] of members.entries()) resolve(results[index]);
    } catch (error) {
      // One write that is too large for the disk must not fail its neighbours.
      if (members.length > 1 && !isBusy(error)) for (const member of members) commit([member]);
      else for (const { reject } of members) reject(error);
    }
  }

  function commitGroup(): void {
    const members = group;
    group = [];
    if (members.length > 0) commit(members);
  }

  function write<T>(sync: boolean, work: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      if (group.push({ sync, work, resolve: resolve as Write["resolve"], reject }) === 1) process.nextTick(commitGroup);
    });
  }

  return {
    async append(append) {
      const outcome = await write(append.sync, () => writeRecord(append));
      checkpoints?.wrote(append.events.length + append.journal.length);
      return outcome;
    },

    read: async (runId, from) =>
      db.read(() => {
        const row = db.get<RunRow & { info: string }>("SELECT * FROM runs WHERE id = ?", runId);
        if (row === undefined) return undefined;
        const sql = "SELECT journal FROM records WHERE run = ? ORDER BY cursor DESC LIMIT ?";
        const records = db.all<{ journal: string }>(sql, row.n, Math.max(row.position - from, 0));
        const journals = records.reverse().map(({ journal }) => journal);
        const leased = row.owner === owners.self;
        return { run: JSON.parse(row.info), position: row.position, seq: row.seq, journals, leased };
      }),

    catchUp: async () => {},

    events: async ({ runId, sessionId, principal }, after, limit) =>
      db.read(() => {
        const [where, values] = conditions({
          "records.run = (SELECT n FROM runs WHERE id = ?)": runId,
          [runId === undefined ? "records.session = ?" : "runs.session = ?"]: sessionId,
          "principal = ?": principal,
        });
        const rows = db.all<EventRecord & { last: number }>(
          `SELECT id AS runId, principal, runs.session AS sessionId, records.seq, cursor - count + 1 AS cursor,
             cursor AS last, events FROM records CROSS JOIN runs ON runs.n = records.run
           WHERE records.cursor > ? AND count > 0${where} ORDER BY records.cursor LIMIT ?`,
          ...[after, ...values, limit],
        );
        return { records: rows, through: rows[limit - 1]?.last ?? Math.max(lastCursor(), after) };
      }),

    lastCursor: async () => lastCursor(),

    async run(runId) {
      const row = db.get<{ info: string }>("SELECT info FROM runs WHERE id = ?", runId);
      return row && (JSON.parse(row.info) as Run);
    },

    async runs({ principal, sessionId, state, before }, limit) {
      const [where, values] = conditions({
        "principal = ?": principal,
        "session = ?": sessionId,
        "state = ?": state,
        "n < (SELECT n FROM runs WHERE id = ?)": before,
      });
      const sql = `SELECT info FROM runs WHERE true${where} ORDER BY n DESC LIMIT ?`;
      return db.all<{ info: string }>(sql, ...values, limit).map(({ info }) => JSON.parse(info) as Run);
    },

    async claim(runId) {
      const row = runRow(runId);
      if (row === undefined || (row.owner !== null && row.owner !== owners.self && owners.isAlive(row.owner))) {
        return false;
      }
      owners.announce();
      const sql = "UPDATE runs SET owner = ? WHERE n = ? AND owner IS ?";
      return db.write(false, () => db.run(sql, owners.self, row.n, row.owner).changes > 0);
    },

    async release(runId) {
      db.write(false, () => db.run("UPDATE runs SET owner = NULL WHERE id = ? AND owner = ?", runId, owners.self));
    },

    // The lock that stands for this kernel lasts as long as its process, running or stopped.
    holds: () => true,

    async claimable(now) {
      const sql = "SELECT id, owner FROM runs WHERE due_at <= ? AND owner IS NOT ?";
      const byOwner = Map.groupBy(
        db.all<{ id: string; owner: string | null }>(sql, now, owners.self),
        (row) => row.owner,
      );
      return [...byOwner].flatMap(([owner, rows]) =>
        owner !== null && owners.isAlive(owner) ? [] : rows.map(({ id }) => id),
      );
    },

    blob: async (hash) => db.get<{ text: string }>("SELECT text FROM blobs WHERE hash = ?", hash)?.text,
    get: async (space, key) => getItem(space, key),
    put: (item) => write(true, () => putItem(item)),
    // An idempotency key reaches the disk with the first record that must.
    add: (item) =>
      write(item.space !== IDEMPOTENCY_KEYS, () => {
        const standing = getItem(item.space, item.key);
        if (standing === undefined) putItem(item);
        return standing ?? item.value;
      }),

    async list(space, { prefix, runId, containing }) {
      const [where, values] = conditions({
        "run = ?": runId,
        "key >= ?": prefix,
        "key < ? || x'F5'": prefix,
        "instr(value, ?)": containing,
      });
      const rows = db.all<{ key: string; value: string }>(
        `SELECT key, value FROM items WHERE space = ?${where} ORDER BY rowid`,
        ...[space, ...values],
      );
      return rows.map(({ key, value }) => ({ key, value }));
    },

    watch(listener) {
      if (folder !== IN_MEMORY) stopWatching = watchCommits(db, lastCursor, listener);
    },

    async prune(before, limit, keptBy = "") {
      const sql = `SELECT n, id FROM runs WHERE finished_at < ?
        AND NOT EXISTS (SELECT 1 FROM items WHERE run = runs.id AND space = ?) LIMIT ?`;
      if (db.get(sql, before, keptBy, 1) === undefined) return 0;
      return db.write(false, () => {
        db.run("UPDATE pruned SET cursor = ?", lastCursor());
        const rows = db.all<{ n: number; id: string }>(sql, before, keptBy, limit);
        for (const { n, id } of rows) {
          db.run("DELETE FROM records WHERE run = ?", n);
          db.run("DELETE FROM items WHERE run = ?", id);
          db.run("DELETE FROM runs WHERE n = ?", n);
          for (const { hash } of db.all<{ hash: string }>("DELETE FROM blob_uses WHERE run = ? RETURNING hash", n)) {
            db.run(
              "DELETE FROM blobs WHERE hash = ? AND NOT EXISTS (SELECT 1 FROM blob_uses WHERE hash = ?)",
              hash,
              hash,
            );
          }
        }
        return rows.length;
      });
    },

    async close() {
      stopWatching();
      await checkpoints?.close();
      commitGroup();
      db.close();
      owners.close();
    },
  };
}
