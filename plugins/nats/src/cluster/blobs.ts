// Blobs have no count of their users. A kernel that uses one stores it again every so often, so its age says enough.

import type { Append } from "@postern/kernel/store";
import { inGroups } from "./concurrency.ts";
import type { Sources } from "./tail.ts";

const REFRESH_MS = 60_000;

export class Blobs {
  readonly #sources: Sources;
  #stored = new Map<string, Promise<unknown>>();
  #since = 0;

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  async get(hash: string): Promise<string | undefined> {
    const { values, names } = this.#sources;
    return (await values.get(names.blob(hash)))?.text;
  }

  store({ hash, text }: Append["blobs"][number]): Promise<unknown> {
    const { values, names } = this.#sources;
    const at = Date.now();
    if (Math.abs(at - this.#since) > REFRESH_MS) {
      this.#stored = new Map();
      this.#since = at;
    }
    const stored = this.#stored;
    const storing = stored.get(hash) ?? values.put(names.blob(hash), text, { at });
    if (!stored.has(hash)) storing.catch(() => stored.delete(hash));
    stored.set(hash, storing);
    return storing;
  }

  /** Drops those that no record has used since `before`, except those of the older records that stay. */
  async prune(before: number, inUse: Iterable<string>): Promise<void> {
    const { values, names } = this.#sources;
    const kept = new Set(Array.from(inUse, (hash) => names.blob(hash)));
    const unused = (await values.subjects(names.blob())).filter((subject) => !kept.has(subject));
    await inGroups(unused, (subject) => values.delete(subject, ({ at = 0 }) => at + 2 * REFRESH_MS < before));
  }
}
