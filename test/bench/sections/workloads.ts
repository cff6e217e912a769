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
  const { name, label, target, inARow } = workload;
  const turn = (contender: Contender): Promise<Timing[]> => contender.timeInARow(inARow, () => workload.batch(1));
  const entrants = contenders.map((contender) => [contender.name, () => turn(contender)] as const);
  const turns = await alternate(rounds, Object.fromEntries(entrants));
  const summaries = Object.fromEntries(Object.entries(turns).map(([who, own]) => [who, summarize(workload, own)]));
  const { postern, ...peers } = summaries;
  const ratioOf = (time: "medianMs" | "firstMs"): number | undefined => {
    const peersMs = Object.values(peers).map((peer) => peer[time]);
    return postern && peersMs.length > 0 ? Math.min(...peersMs) / postern[time] : undefined;
  };
  const ratio = ratioOf("medianMs");
  const met = ratio === undefined ? undefined : ratio >= target;
  return { name, label, rounds, inARow, contenders: summaries, ratio, firstRatio: ratioOf("firstMs"), target, met };
}

function summarize({ throughput }: Workload, turns: Timing[][]): Summary {
  const runs = turns.flat();
  return {
    medianMs: medianMs(runs),
    firstMs: medianMs(turns.map(([first]) => first as Timing)),
    p99Ms: p99(runs.flatMap(({ latenciesMs }) => latenciesMs)),
    perSecond: throughput && median(runs.map(({ totalMs, latenciesMs }) => (latenciesMs.length * 1000) / totalMs)),
  };
}

/** There is none unless every workload in it was compared. */
function headline(comparisons: Comparison[]): Figure[] {
  const counted = WORKLOADS.filter(({ aside }) => !aside);
  const rows = counted.flatMap(({ name }) => comparisons.find((row) => row.name === name && row.ratio) ?? []);
  if (rows.length < counted.length) return [];
  const mean = (ratio: "ratio" | "firstRatio"): number => geometricMean(rows.map((row) => row[ratio] as number));
  const label = `geometric mean of the first ${rows.length} ratios`;
  return [
    figure({ label, value: mean("ratio"), unit: "×", target: atLeast(2) }),
    figure({ label: "the same, for the first run of each turn alone", value: mean("firstRatio"), unit: "×" }),
  ];
}
