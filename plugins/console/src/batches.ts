import { setTimeout as sleep } from "node:timers/promises";
import { inBatches } from "@postern/protocol";

export const GATHER_MS = 40;
const MAX_BATCH = 500;

/** Groups what comes close together, so that the page draws once for all of it. */
export function batches<Item>(source: AsyncIterator<Item>): AsyncGenerator<Item[]> {
  return inBatches(source, MAX_BATCH, () => sleep(GATHER_MS, undefined));
}
