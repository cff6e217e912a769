import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Checkpoints } from "./checkpoints.ts";
import { DATABASE, openDatabase } from "./data-folder.ts";
import { Database } from "./database.ts";

const MIB = 1024 * 1024;

async function open() {
  const folder = mkdtempSync(join(tmpdir(), "postern ?#%é-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const db = new Database(await openDatabase(folder));
  const checkpoints = new Checkpoints(db, join(folder, DATABASE));
  let rows = 0;
  const write = () => db.run("INSERT INTO blobs VALUES (?, ?)", `${rows++}`, "x".repeat(MIB));
  const sizeOf = (suffix) => statSync(join(folder, DATABASE + suffix)).size;
  return { folder, db, checkpoints, write, sizeOf };
}

test("the thread copies the log into the database, and closing leaves no log", async () => {
  const { folder, db, checkpoints, write, sizeOf } = await open();
  for (let count = 0; count < 5; count++) write();
  expect(sizeOf("")).toBeLessThan(MIB);
  checkpoints.wrote(5 * MIB);
  await vi.waitFor(() => expect(sizeOf("")).toBeGreaterThan(5 * MIB), { timeout: 10_000 });
  await checkpoints.close();
  db.close();
  expect(readdirSync(folder).filter((name) => name.startsWith(DATABASE))).toEqual([DATABASE]);
});

test("the log stays bounded when the thread is never asked", async () => {
  const { db, checkpoints, write, sizeOf } = await open();
  for (let count = 0; count < 24; count++) write();
  expect(sizeOf("-wal")).toBeLessThan(18 * MIB);
  await checkpoints.close();
  db.close();
});
