// A data folder's whole contents, for moving them to another store.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { PosternError, type Run } from "@postern/protocol";
import { DATABASE, type Destination, isBusy, moveOf, openDatabase, STAGES } from "./data-folder.ts";
import type { Append, Item } from "./port.ts";

export interface FolderContents {
  /** Where a move that was cut short was going. Some runs may be there, so they must go nowhere else. */
  destination: Destination | undefined;
  /** In the order of their commits. Each has its run as that stands now, and the cursor of its last event. */
  records(): Iterable<Append & { cursor: number; isLast: boolean }>;
  /** Oldest first. */
  items(): Iterable<Item & { value: string }>;
  runs(): Run[];
  /** No kernel opens the folder after this, so nothing in it can be resumed twice. */
  mark(stage: keyof typeof STAGES, destination: Destination): void;
  close(): void;
}

interface RecordRow extends Pick<Append, "position" | "seq" | "journal" | "events" | "eventCount"> {
  cursor: number;
  n: number;
  info: string;
  dueAt: number | null;
  isLast: number;
}

/** Refuses a folder that any other process has open, and keeps all others out until `close`. */
export async function readFolder(folder: string): Promise<FolderContents> {
  if (!existsSync(join(folder, DATABASE))) throw new PosternError("not_found", `There is no data folder at ${folder}.`);
  const db = await openDatabase(folder, { toMove: true });
  try {
    db.exec("PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
  } catch (cause) {
    db.close();
    if (!isBusy(cause)) throw cause;
    throw new PosternError("conflict", `A kernel is using ${folder}. Stop it first.`, { cause });
  }
  const move = moveOf(db);
  if (move?.isDone) {
    db.close();
    throw new PosternError("conflict", `${folder} was moved into a cluster already (${move.address}).`);
  }
  const rows = <Row>(sql: string): Iterable<Row> => db.prepare(sql).iterate() as Iterable<Row>;
  const blobsOf = db.prepare("SELECT hash, text FROM blob_uses JOIN blobs USING (hash) WHERE run = ?");

  return {
    destination: move,
    *records() {
      for (const { n, info, dueAt, isLast, ...record } of rows<RecordRow>(
        `SELECT cursor, n, info, due_at AS dueAt, records.position, records.seq - 1 AS seq, count AS eventCount, events,
           journal, records.position + 1 = runs.position AS isLast
         FROM records CROSS JOIN runs ON runs.n = records.run ORDER BY cursor`,
      )) {
        const blobs = (isLast ? blobsOf.all(n) : []) as unknown as Append["blobs"];
        const run = JSON.parse(info);
        yield {
          ...record,
          run,
          dueAt: dueAt ?? undefined,
          lease: "none",
          sync: true,
          items: [],
          blobs,
          isLast: !!isLast,
        };
      }
    },
    *items() {
      type Row = Item & { value: string; run: string | null };
      for (const { run, ...item } of rows<Row>("SELECT space, key, value, run FROM items ORDER BY rowid")) {
        yield { ...item, runId: run ?? undefined };
      }
    },
    runs: () => Array.from(rows<{ info: string }>("SELECT info FROM runs"), ({ info }) => JSON.parse(info)),
    mark(stage, { storeId, address }) {
      db.exec(`PRAGMA synchronous = FULL; BEGIN; PRAGMA application_id = ${STAGES[stage]};
        CREATE TABLE IF NOT EXISTS destination (store_id TEXT PRIMARY KEY, address TEXT NOT NULL)`);
      db.prepare("REPLACE INTO destination VALUES (?, ?)").run(storeId, address);
      db.exec("COMMIT");
    },
    close: () => db.close(),
  };
}
