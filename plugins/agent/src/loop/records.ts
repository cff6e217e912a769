import type { Kernel } from "@postern/kernel";
import { LRUCache } from "lru-cache";
import type { Records } from "../types.ts";

const MAX_KEPT_RUNS = 256;

/** What tools have recorded in a run, as far as its events have been read. */
interface Reading {
  cursor: number;
  records: Records;
}

/** A run has a result at each approval, so the reading of its events goes on from where the last one stopped. */
export class RecordReader {
  readonly #kernel: Kernel;
  readonly #kept = new LRUCache<string, Reading>({ max: MAX_KEPT_RUNS });

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  /** Nothing is kept of a run that has `ended`. */
  async read(runId: string, ended: boolean): Promise<Records> {
    const reading = this.#kept.get(runId) ?? { cursor: 0, records: { observations: [], artifacts: [], todos: [] } };
    if (ended) this.#kept.delete(runId);
    else this.#kept.set(runId, reading);

    const { records } = reading;
    for (const event of await this.#kernel.events.list({ runId, after: reading.cursor })) {
      // Another read of the run may have got here first.
      if (event.cursor <= reading.cursor) continue;
      reading.cursor = event.cursor;
      if (event.type === "observe_snapshot") records.observations.push(event.payload);
      else if (event.type === "artifact") records.artifacts.push(event.payload);
      else if (event.type === "todo_update") records.todos = event.payload.items;
    }
    return structuredClone(records);
  }
}
