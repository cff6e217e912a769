import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { IN_MEMORY, isBusy, OWNERS } from "./data-folder.ts";
import { openSqlite } from "./node-sqlite.ts";

/** A younger file may belong to a kernel that is just about to lock it. */
const ABANDONED_AFTER_MS = 60_000;

/**
 * Tells live kernels from dead ones. Each holds a lock on a file of its own, which the operating system drops when
 * it dies. So a lease needs no expiry: a crashed kernel's runs are free at once, and a stopped one's never are.
 */
export class Owners {
  readonly self = randomUUID();
  readonly #folder: string | undefined;
  #lock: DatabaseSync | undefined;

  constructor(dataFolder: string) {
    this.#folder = dataFolder === IN_MEMORY ? undefined : join(dataFolder, OWNERS);
  }

  /** Must come before this kernel's first lease. */
  announce(): void {
    if (this.#lock !== undefined || this.#folder === undefined) return;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    for (const owner of readdirSync(this.#folder)) {
      const madeAt = statSync(join(this.#folder, owner), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - madeAt > ABANDONED_AFTER_MS) this.isAlive(owner);
    }
    const file = join(this.#folder, this.self);
    writeFileSync(file, "", { mode: 0o600 });
    const lock = openSqlite(file);
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    this.#lock = lock;
  }

  /** Removes a dead owner's file. */
  isAlive(owner: string): boolean {
    if (owner === this.self) return true;
    const file = join(this.#folder ?? "", owner);
    let probe: DatabaseSync | undefined;
    try {
      probe = openSqlite(file, { readOnly: true });
      probe.exec("PRAGMA user_version");
    } catch (error) {
      // If the file is there but cannot be probed, its owner keeps the benefit of the doubt.
      return isBusy(error) || existsSync(file);
    } finally {
      probe?.close();
    }
    rmSync(file, { force: true });
    return false;
  }

  close(): void {
    if (this.#lock === undefined) return;
    this.#lock.close();
    rmSync(join(this.#folder as string, this.self), { force: true });
  }
}
