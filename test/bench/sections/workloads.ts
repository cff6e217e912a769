import type { EngineName } from "../engines/engine.ts";
import type { Timing } from "../harness/batch.ts";
import type { Bench, Section } from "../harness/bench.ts";
import type { Contender } from "../harness/contender.ts";
import { alternate } from "../harness/rounds.ts";
import { geometricMean, median, p99 } from "../harness/statistics.ts";
import { atLeast, type Comparison, type Figure, figure, type Summary } from "../report/figures.ts";
import { WORKLOADS, type Workload } from "../workloads/list.ts";

/** Long enough for Postern to make a batch of contexts, so that a peer's turn does not pay for it. */
const REST_MS = 25;
/** Each contender runs a workload this long before it is timed, in parts so that none of them goes idle. */
const WARM_UP_PARTS = 4;
const WARM_UP_PART_MS = 500;
/** Postern begins a turn with about 60 contexts made. A rate must be one that it can keep up, so it runs more scripts. */
const POSTERN_RATE_SCALE = 5;

export const workloads: Section = {
  name: "workloads",
  runsWorkloads: true,
  async run(bench) {
    const names: EngineName[] = bench.settings.peers ? ["postern", "tanstack", "run"] : ["postern"];
    const contenders: Contender[] = [];
    for (const name of names) contenders.push(await bench.startWarm(name));
    const comparisons: Comparison[] = [];
    for (const workload of bench.settings.workloads) {
      comparisons.push(await compare(bench, workload, contenders));
    }
    return { comparisons, figures: headline(comparisons) };
  },
};

async function compare(bench: Bench, workload: Workload, contenders: Contender[]): Promise<Comparison> {
  const { name, label, target, inARow, throughput } = workload;
  const rounds = bench.count(workload.rounds);
  const turn = (contender: Contender): Promise<Timing[]> =>
    contender.timeInARow(inARow, () =>
      workload.batch(throughput && contender.name === "postern" ? POSTERN_RATE_SCALE : 1),
    );
  for (let part = 0; part < bench.count(WARM_UP_PARTS); part++) {
    for (const contender of contenders) {
      const end = performance.now() + bench.count(WARM_UP_PART_MS);
      while (performance.now() < end) await turn(contender);
    }
  }
  const entrants = contenders.map((contender) => [contender.name, () => turn(contender)] as const);
  const turns = await alternate(rounds, Object.fromEntries(entrants), 1, REST_MS);
  const summaries = Object.fromEntries(Object.entries(turns).map(([who, own]) => [who, summarize(workload, own)]));
  const { postern, ...peers } = summaries;
  const ratioOf = (time: "medianMs" | "firstMs"): number | undefined => {
    const peersMs = Object.values(peers).map((peer) => peer[time]);
    return postern && peersMs.length > 0 ? Math.min(...peersMs) / postern[time] : undefined;
  };
  const ratio = ratioOf("medianMs");
  const met = ratio === undefined || target === undefined ? undefined : ratio >= target;
  return { name, label, rounds, inARow, contenders: summaries, ratio, firstRatio: ratioOf("firstMs"), target, met };
}

function summarize({ throughput }: Workload, turns: Timing[][]): Summary {
  const runs = turns.flat();
  const msEach = (some: Timing[]): number =>
    median(some.map(({ totalMs, latenciesMs }) => totalMs / latenciesMs.length));
  return {
    medianMs: msEach(runs),
    firstMs: msEach(turns.map(([first]) => first as Timing)),
    p99Ms: p99(runs.flatMap(({ latenciesMs }) => latenciesMs)),
    perSecond: throughput && 1000 / msEach(runs),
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
