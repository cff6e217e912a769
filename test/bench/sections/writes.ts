import { single } from "../harness/batch.ts";
import type { Bench, Section } from "../harness/bench.ts";
import type { Contender } from "../harness/contender.ts";
import { alternate } from "../harness/rounds.ts";
import { medianMs } from "../harness/statistics.ts";
import { type Figure, figure, timeRatio } from "../report/figures.ts";
import { oneCall, parallelCalls } from "../workloads/scripts.ts";

const ALLOWED_WRITE = "reserveItem";
const IN_A_ROW = 20;

export const writes: Section = {
  name: "writes",
  async run(bench) {
    const postern = await bench.startWarm("postern");
    return { figures: [await oneWrite(bench, postern), await manyWrites(bench, postern)] };
  },
};

async function oneWrite(bench: Bench, postern: Contender): Promise<Figure> {
  const rounds = bench.count(40);
  const write = () => postern.timeInARow(IN_A_ROW, () => single(oneCall(ALLOWED_WRITE)));
  if (!bench.settings.peers) {
    const timings = await alternate(rounds, { write });
    return figure({ label: "one allowed write", value: medianMs(timings.write.flat()), unit: "ms" });
  }
  const tanstack = await bench.startWarm("tanstack");
  const timings = await alternate(rounds, {
    write,
    peer: () => tanstack.timeInARow(IN_A_ROW, () => single(oneCall())),
  });
  return timeRatio(
    "one allowed write, against TanStack's one call",
    medianMs(timings.write.flat()),
    medianMs(timings.peer.flat()),
    1,
  );
}

async function manyWrites(bench: Bench, postern: Contender): Promise<Figure> {
  const { write, read } = await alternate(bench.count(12), {
    write: () => postern.time(single(parallelCalls(1000, ALLOWED_WRITE))),
    read: () => postern.time(single(parallelCalls(1000))),
  });
  return timeRatio("1,000 allowed writes in `Promise.all`, against 1,000 reads", medianMs(write), medianMs(read), 2);
}
