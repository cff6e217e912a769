import { monitorEventLoopDelay } from "node:perf_hooks";
import type { Engine } from "../engines/engine.ts";
import { type Batch, many, mapAtOnce } from "../harness/batch.ts";
import type { Section } from "../harness/bench.ts";
import { type Figure, figure, rounded, under } from "../report/figures.ts";
import { check, oneCall, parallelCalls } from "../workloads/scripts.ts";

const RESOLUTION_MS = 1;

export const eventLoop: Section = {
  name: "event-loop",
  async run(bench) {
    const postern = await bench.startWarm("postern");
    const loads = {
      "16 scripts at a time, one call each": many(bench.count(2500), 16, oneCall),
      "64 scripts at a time, 30 calls each": many(bench.count(800), 64, () => parallelCalls(30)),
    };
    const figures: Figure[] = [];
    for (const [load, batch] of Object.entries(loads)) {
      await postern.time(many(bench.count(800), batch.atOnce, () => parallelCalls(30)));
      const { p99Ms, maxMs } = await postern.probe(import.meta.url, delayUnder, batch);
      const label = `p99 of the host's event-loop delay, ${load}`;
      figures.push(
        figure({ label, value: p99Ms, unit: "ms", detail: `worst ${rounded(maxMs)} ms`, target: under(10) }),
      );
    }
    return { figures };
  },
};

export async function delayUnder(
  engine: Engine,
  { scripts, atOnce }: Batch,
): Promise<{ p99Ms: number; maxMs: number }> {
  const histogram = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  histogram.enable();
  await mapAtOnce(scripts, atOnce, async (script) => check(script, await engine.exec(script)));
  histogram.disable();
  // The histogram holds the whole time between two ticks of its timer.
  const delayMs = (nanoseconds: number): number => Math.max(0, nanoseconds / 1e6 - RESOLUTION_MS);
  return { p99Ms: delayMs(histogram.percentile(99)), maxMs: delayMs(histogram.max) };
}
