import { type Figure, timeRatio } from "../report/figures.ts";
import type { Bench } from "./bench.ts";
import { timed } from "./clock.ts";
import { alternate, REST_MS } from "./rounds.ts";
import { median } from "./statistics.ts";

const ROUNDS = 3;
/** A short job gets more rounds, for about this long. */
const SHORT_JOB_MS = 400;

/** Times `work` at scale 1 and 10. A cold job starts its own processes, so it has no warm-up, and one round. */
export async function growthOf(
  bench: Bench,
  label: string,
  work: (scale: number) => unknown,
  { cold = false } = {},
): Promise<Figure> {
  const time = (scale: number) => () => timed(() => work(scale));
  const rounds = cold ? 1 : Math.max(ROUNDS, Math.floor(SHORT_JOB_MS / ((await time(10)()) + 2 * REST_MS)));
  const { large, usual } = await alternate(bench.count(rounds), { large: time(10), usual: time(1) }, 0);
  return timeRatio(`${label}, at ten times its size`, median(large), median(usual), 12);
}
