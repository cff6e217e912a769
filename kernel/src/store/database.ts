import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";

/** A connection with each statement prepared once. */
export class Database {
  readonly #db: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  #syncing = false;

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  run(sql: string, ...values: SQLInputValue[]): { changes: number; lastInsertRowid: number } {
    return this.#prepare(sql).run(...values) as { changes: number; lastInsertRowid: number };
  }

  /** With `sync`, the commit waits for the disk. */
  write<T>(sync: boolean, work: () => T): T {
    if (sync !== this.#syncing) this.#db.exec(`PRAGMA synchronous = ${sync ? "FULL" : "NORMAL"}`);
    this.#syncing = sync;
    return this.#transaction("BEGIN IMMEDIATE", work);
  }

  /** Runs several queries on one snapshot. */
  read<T>(work: () => T): T {
    return this.#transaction("BEGIN", work);
  }

  close(): void {
    this.#db.close();
  }

  #transaction<T>(begin: string, work: () => T): T {
    this.run(begin);
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } catch (error) {
      if (this.#db.isTransaction) this.run("ROLLBACK");
      throw error;
    }
  }

  #prepare(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#db.prepare(sql));
  }
}

/** The conditions whose value is given, each with a leading AND, and their values. */
export function conditions(tests: Record<string, string | undefined>): [sql: string, values: string[]] {
  const given = Object.entries(tests).filter((test): test is [string, string] => test[1] !== undefined);
  // SQLite would be given U+FFFD for a lone surrogate, and match what belongs to that.
  if (given.some(([, value]) => !`${value}`.isWellFormed())) return [" AND false", []];
  return [given.map(([sql]) => ` AND ${sql}`).join(""), given.map(([, value]) => value)];
}
