import type { Section } from "../harness/bench.ts";
import { alternate } from "../harness/rounds.ts";
import { medianMs } from "../harness/statistics.ts";
import { type Figure, timeRatio } from "../report/figures.ts";

export const tenfold: Section = {
  name: "tenfold",
  runsWorkloads: true,
  async run(bench) {
    const postern = await bench.startWarm("postern");
    const figures: Figure[] = [];
    for (const { name, rounds, inARow, batch } of bench.settings.workloads) {
      // The large runs take seconds, so they are few and only the usual size warms up.
      await postern.time(batch(1));
      const entrants = { large: () => postern.time(batch(10)), usual: () => postern.time(batch(1)) };
      const { large, usual } = await alternate(
        bench.count(Math.min(Math.max(3, Math.round((rounds * inARow) / 16)), 25)),
        entrants,
        0,
      );
      figures.push(timeRatio(`\`${name}\` at ten times its size`, medianMs(large), medianMs(usual), 12));
    }
    return { figures };
  },
};
