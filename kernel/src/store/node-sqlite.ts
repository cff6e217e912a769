import type * as Sqlite from "node:sqlite";

/** Not imported, because on an old Node that would fail before `createKernel` could say what is wrong. */
export function openSqlite(path: string, options: Sqlite.DatabaseSyncOptions = {}): Sqlite.DatabaseSync {
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  return new DatabaseSync(path, options);
}
