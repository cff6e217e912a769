import type { EngineName } from "../engines/engine.ts";
import type { Timing } from "../harness/batch.ts";
import type { Section } from "../harness/bench.ts";
import type { Contender } from "../harness/contender.ts";
import { alternate } from "../harness/rounds.ts";
import { geometricMean, median, medianMs, p99 } from "../harness/statistics.ts";
import { atLeast, type Comparison, type Figure, figure, type Summary } from "../report/figures.ts";
import { WORKLOADS, type Workload } from "../workloads/list.ts";

export const workloads: Section = {
  name: "workloads",
  runsWorkloads: true,
  async run(bench) {
    const names: EngineName[] = bench.settings.peers ? ["postern", "tanstack", "run"] : ["postern"];
    const contenders: Contender[] = [];
    for (const name of names) contenders.push(await bench.startWarm(name));
    const comparisons: Comparison[] = [];
    for (const workload of bench.settings.workloads) {
      comparisons.push(await compare(workload, contenders, bench.count(workload.rounds)));
    }
    return { comparisons, figures: headline(comparisons) };
  },
};

async function compare(workload: Workload, contenders: Contender[], rounds: number): Promise<Comparison> {
  const { name, label, target } = workload;
  const entrants = contenders.map((contender) => [contender.name, () => contender.time(workload.batch(1))] as const);
  const timings = await alternate(rounds, Object.fromEntries(entrants));
  const summaries = Object.fromEntries(Object.entries(timings).map(([who, runs]) => [who, summarize(workload, runs)]));
  const { postern, ...peers } = summaries;
  const peersMs = Object.values(peers).map((peer) => peer.medianMs);
  const ratio = postern && peersMs.length > 0 ? Math.min(...peersMs) / postern.medianMs : undefined;
  const met = ratio === undefined ? undefined : ratio >= target;
  return { name, label, rounds, contenders: summaries, ratio, target, met };
}

function summarize({ throughput }: Workload, runs: Timing[]): Summary {
  return {
    medianMs: medianMs(runs),
    p99Ms: p99(runs.flatMap(({ latenciesMs }) => latenciesMs)),
    perSecond: throughput && median(runs.map(({ totalMs, latenciesMs }) => (latenciesMs.length * 1000) / totalMs)),
  };
}

/** There is none unless every workload in it was compared. */
function headline(comparisons: Comparison[]): Figure[] {
  const counted = WORKLOADS.filter(({ aside }) => !aside);
  const ratios = counted.flatMap(({ name }) => comparisons.find((row) => row.name === name)?.ratio ?? []);
  if (ratios.length < counted.length) return [];
  const label = `geometric mean of the first ${ratios.length} ratios`;
  return [figure({ label, value: geometricMean(ratios), unit: "×", target: atLeast(2) })];
}
