import type { ExecRequest, Plugin } from "@postern/kernel";
import type { PosternEngine } from "../engines/engine.ts";
import { single } from "../harness/batch.ts";
import type { Section } from "../harness/bench.ts";
import { alternate } from "../harness/rounds.ts";
import { median, medianMs } from "../harness/statistics.ts";
import { type Figure, timeRatio } from "../report/figures.ts";
import { oneCall } from "../workloads/scripts.ts";

const JOBS = {
  preview: "previewing, approving and making 400 writes",
  repair: "repairing a script that failed after 400 writes",
  memory: "400 values set and read in `store`",
};
type Job = keyof typeof JOBS;

export const plans: Section = {
  name: "plans",
  async run(bench) {
    const [bare, loaded] = [await bench.startWarm("postern"), await bench.startWarm("postern")];
    await loaded.probe(import.meta.url, load, ["preview", "repair", "check", "memory"]);
    const unused = await alternate(bench.count(400), {
      bare: () => bare.time(single(oneCall())),
      loaded: () => loaded.time(single(oneCall())),
    });
    const label = "one call with preview, repair, check and memory loaded, against none";
    const figures: Figure[] = [timeRatio(label, medianMs(unused.loaded), medianMs(unused.bare), 1.1)];
    for (const job of Object.keys(JOBS) as Job[]) {
      const time = (count: number) => () => loaded.probe(import.meta.url, timeJob, { job, count });
      const { small, large } = await alternate(bench.count(7), { small: time(40), large: time(400) });
      figures.push(timeRatio(`${JOBS[job]}, against 40`, median(large), median(small), 12));
    }
    return { figures };
  },
};

export async function load({ kernel }: PosternEngine, names: string[]): Promise<void> {
  for (const name of names) {
    const module: Record<string, () => Plugin> = await import(`../../../dist/${name}.js`);
    await kernel.load(module[name]?.() as Plugin);
  }
}

export async function timeJob({ kernel }: PosternEngine, { job, count }: { job: Job; count: number }): Promise<number> {
  const sessionId = crypto.randomUUID();
  const loop = (step: string): string => `let n = 0; for (; n < ${count}; n++) ${step};`;
  const writes = loop(`await Shop.${job === "preview" ? "refundItem" : "reserveItem"}({ id: n })`);
  const failing = job === "repair" && (await kernel.exec({ sessionId, code: `${writes} throw new Error("A bug.")` }));
  const requests: Record<Job, ExecRequest> = {
    preview: { code: `${writes} return n`, preview: true, onApproval: () => "allow_once" },
    repair: { code: `${writes} return n`, repairs: failing ? failing.executionId : undefined },
    memory: { code: `${loop('await store.set("k" + n, n), n = await store.get("k" + n)')} return n` },
  };
  const startedAt = performance.now();
  const result = await kernel.exec({ ...requests[job], sessionId });
  if (result.status !== "completed" || result.value !== count)
    throw new Error(`A wrong result: ${JSON.stringify(result)}`);
  return performance.now() - startedAt;
}
