import { setTimeout as sleep } from "node:timers/promises";

const WARM_UP_SHARE = 0.15;
/** Lets what a run left for later, such as disposing of an isolate, finish before the next is timed. */
export const REST_MS = 2;

/** Runs each entrant once a round, one at a time and in a new order, and gives its samples without the warm-up's. */
export async function alternate<Name extends string, Sample>(
  rounds: number,
  entrants: Record<Name, () => Promise<Sample>>,
  warmUpRounds = Math.ceil(rounds * WARM_UP_SHARE),
  restMs = REST_MS,
): Promise<Record<Name, Sample[]>> {
  const names = Object.keys(entrants) as Name[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Name, Sample[]>;
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const name of shuffled(names)) {
      await sleep(restMs);
      const sample = await entrants[name]();
      if (round >= 0) samples[name].push(sample);
    }
  }
  return samples;
}

export function shuffled<Item>(items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
