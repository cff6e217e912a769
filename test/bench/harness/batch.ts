import type { Engine } from "../engines/engine.ts";
import { check, type Script } from "../workloads/scripts.ts";

/** What a contender does in one run. */
export interface Batch {
  scripts: Script[];
  atOnce: number;
}

export interface Timing {
  totalMs: number;
  /** One for each script. */
  latenciesMs: number[];
}

export function single(script: Script): Batch {
  return { scripts: [script], atOnce: 1 };
}

export function many(count: number, atOnce: number, make: () => Script): Batch {
  return { scripts: Array.from({ length: count }, () => make()), atOnce };
}

/** Keeps `atOnce` pieces of work in flight, and gives their results in the items' order. */
export async function mapAtOnce<Item, Result>(
  items: Item[],
  atOnce: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  return results;
}

/** A probe: each batch straight after the last. */
export async function timeInARow(engine: Engine, batches: Batch[]): Promise<Timing[]> {
  return mapAtOnce(batches, 1, (batch) => timeBatch(engine, batch));
}

/** A probe. Results are checked once the clock has stopped, and a wrong one throws. */
export async function timeBatch(engine: Engine, { scripts, atOnce }: Batch): Promise<Timing> {
  const adapted = scripts.map((script) => ({ ...script, code: engine.adapt?.(script.code) ?? script.code }));
  const startedAt = performance.now();
  const outcomes = await mapAtOnce(adapted, atOnce, async (script) => {
    const sentAt = performance.now();
    const value = await engine.exec(script);
    return { script, value, ms: performance.now() - sentAt };
  });
  const totalMs = performance.now() - startedAt;
  for (const { script, value } of outcomes) check(script, value);
  return { totalMs, latenciesMs: outcomes.map(({ ms }) => ms) };
}
