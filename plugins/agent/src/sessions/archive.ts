import type { PluginContext } from "@postern/kernel";
import { LRUCache } from "lru-cache";
import { Transcript } from "../loop/transcript.ts";
import type { PastRun } from "./queue.ts";

const MAX_KEPT_CHARACTERS = 32 * 2 ** 20;
const LOADS_AT_ONCE = 16;

/** The transcripts of runs that have ended. They never change, so the recently used are not read for every prompt. */
export class Archive {
  readonly #storage: PluginContext["storage"];
  readonly #kept = new LRUCache<string, Transcript>({
    maxSize: MAX_KEPT_CHARACTERS,
    sizeCalculation: (transcript) => JSON.stringify(transcript).length,
  });

  constructor(storage: PluginContext["storage"]) {
    this.#storage = storage;
  }

  /** In the order given, without those that were pruned. One is `own` if it has this principal. */
  async *read(runs: readonly PastRun[], principal: string): AsyncGenerator<{ transcript: Transcript; own: boolean }> {
    for (let start = 0; start < runs.length; start += LOADS_AT_ONCE) {
      const batch = runs.slice(start, start + LOADS_AT_ONCE);
      const transcripts = await Promise.all(batch.map(({ runId }) => this.#load(runId)));
      for (const [index, transcript] of transcripts.entries()) {
        if (transcript !== undefined) yield { transcript, own: batch[index]?.principal === principal };
      }
    }
  }

  async #load(runId: string): Promise<Transcript | undefined> {
    const known = this.#kept.get(runId);
    if (known !== undefined) return known;
    const transcript = await Transcript.load(this.#storage, runId);
    if (transcript !== undefined) this.#kept.set(runId, transcript);
    return transcript;
  }
}
