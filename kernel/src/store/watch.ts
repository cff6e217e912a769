import type { Database } from "./database.ts";

/** How soon another process's commit is noticed: while the store is in use, and once it has been quiet for a while. */
const BUSY_WATCH_MS = 25;
const QUIET_WATCH_MS = 200;
const QUIET_AFTER_MS = 2000;

/** Tells `listener` of the runs that got records while another connection wrote. Returns the way to stop. */
export function watchCommits(db: Database, lastCursor: () => number, listener: (runIds: string[]) => void): () => void {
  const look = (): { version: unknown; cursor: number } => ({
    version: db.get<{ data_version: number }>("PRAGMA data_version")?.data_version,
    cursor: lastCursor(),
  });
  let seen = db.read(look);
  let usedAt = Date.now();

  function changedRuns(): string[] {
    const now = look();
    const sql = "SELECT DISTINCT id FROM records CROSS JOIN runs ON runs.n = records.run WHERE cursor > ?";
    const rows = now.version === seen.version ? [] : db.all<{ id: string }>(sql, seen.cursor);
    if (now.cursor !== seen.cursor) usedAt = Date.now();
    seen = now;
    return rows.map(({ id }) => id);
  }

  function watch(): void {
    timer = setTimeout(watch, Date.now() - usedAt < QUIET_AFTER_MS ? BUSY_WATCH_MS : QUIET_WATCH_MS);
    try {
      const runIds = db.read(changedRuns);
      if (runIds.length > 0) listener(runIds);
    } catch {
      // The next look starts from the same place.
    }
  }

  let timer = setTimeout(watch, BUSY_WATCH_MS);
  return () => clearTimeout(timer);
}
