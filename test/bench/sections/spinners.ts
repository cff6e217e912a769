import { setTimeout as sleep } from "node:timers/promises";
import type { PosternEngine } from "../engines/engine.ts";
import { single, timeBatch } from "../harness/batch.ts";
import type { Section } from "../harness/bench.ts";
import { REST_MS } from "../harness/rounds.ts";
import { median, p99 } from "../harness/statistics.ts";
import { atMost, figure, rounded } from "../report/figures.ts";
import { additions } from "../workloads/scripts.ts";

const SPINNERS = 4;

export const spinners: Section = {
  name: "spinners",
  async run(bench) {
    const postern = await bench.startWarm("postern");
    // Well within the default `cpuMs`, which would end the spinning.
    const times = await postern.probe(import.meta.url, timeBesideSpinners, { forMs: bench.count(4000) });
    const label = `p99 of a trivial script while ${SPINNERS} scripts spin`;
    const detail = `median ${rounded(median(times))} ms, of ${times.length}`;
    return { figures: [figure({ label, value: p99(times), unit: "ms", detail, target: atMost(50) })] };
  },
};

export async function timeBesideSpinners(engine: PosternEngine, { forMs }: { forMs: number }): Promise<number[]> {
  const stop = new AbortController();
  const spinning = Array.from({ length: SPINNERS }, (_, index) =>
    engine.kernel.exec({ code: `for (let n = ${index}; ; n++);`, sessionId: `spinner-${index}`, signal: stop.signal }),
  );
  const times: number[] = [];
  for (const endsAt = performance.now() + forMs; performance.now() < endsAt;) {
    await sleep(REST_MS);
    times.push((await timeBatch(engine, single(additions()))).totalMs);
  }
  stop.abort();
  for (const result of await Promise.all(spinning)) {
    if (result.status === "failed" && result.error.code === "cancelled") continue;
    throw new Error(`A script did not spin until it was cancelled: ${JSON.stringify(result)}`);
  }
  return times;
}
