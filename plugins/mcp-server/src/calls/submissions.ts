// A client repeats a broken request under a new id, so only the script itself can show that it is a repeat.
import { hash, randomUUID } from "node:crypto";
import type { PluginContext } from "@postern/kernel";
import type { Caller } from "../types.ts";

const PREFIX = "unanswered/";
/** For this long, the same script from the same caller gets the execution whose answer was lost. */
const REPEAT_WINDOW_MS = 10 * 60_000;

interface Unanswered {
  pid: number;
  at: number;
}

/** Submissions that a request is working on, in any kernel of this process. */
const attended = new Set<string>();

/** Keeps a record of each script from its arrival until its answer is sent. The record's key is its idempotency key. */
export class Submissions {
  readonly #storage: PluginContext["storage"];
  #prunedAt = 0;

  constructor(storage: PluginContext["storage"]) {
    this.#storage = storage;
  }

  /** Takes over an abandoned submission of the same script, or makes a new one. End with `abandon` or `answered`. */
  async open({ principal, sessionId }: Caller, fingerprint: string): Promise<{ key: string; repeated: boolean }> {
    const prefix = `${PREFIX}${hash("sha256", JSON.stringify([principal, sessionId, fingerprint]))}/`;
    await this.#prune();
    const records = await this.#list(prefix);
    const earlier = records.find((record) => isAbandoned(record) && !isStale(record))?.key;
    const key = earlier ?? prefix + randomUUID();
    attended.add(key);
    await this.#storage.set(key, { pid: process.pid, at: Date.now() } satisfies Unanswered).catch((error: unknown) => {
      attended.delete(key);
      throw error;
    });
    return { key, repeated: earlier !== undefined };
  }

  /** Lets a repeat take the submission over, while its first request may still be running. */
  abandon(key: string): void {
    attended.delete(key);
  }

  /** From now on the same script is a new request. */
  async answered(key: string): Promise<void> {
    await this.#storage.delete(key).finally(() => attended.delete(key));
  }

  async #prune(): Promise<void> {
    if (Date.now() - this.#prunedAt < REPEAT_WINDOW_MS) return;
    this.#prunedAt = Date.now();
    const stale = (await this.#list(PREFIX)).filter((record) => isStale(record) && isAbandoned(record));
    await Promise.all(stale.map(({ key }) => this.#storage.delete(key)));
  }

  async #list(prefix: string): Promise<(Unanswered & { key: string })[]> {
    return (await this.#storage.list(prefix)).map(({ key, value }) => ({ key, ...(value as Unanswered) }));
  }
}

function isStale({ at }: Unanswered): boolean {
  return Date.now() - at > REPEAT_WINDOW_MS;
}

function isAbandoned({ key, pid }: Unanswered & { key: string }): boolean {
  if (pid === process.pid) return !attended.has(key);
  try {
    process.kill(pid, 0);
    return false;
  } catch {
    return true;
  }
}
