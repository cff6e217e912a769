import type { Plugin } from "@postern/kernel";
import type { PosternEngine } from "../engines/engine.ts";
import { single } from "../harness/batch.ts";
import type { Section } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { alternate } from "../harness/rounds.ts";
import { medianMs } from "../harness/statistics.ts";
import { timeRatio } from "../report/figures.ts";
import { oneCall } from "../workloads/scripts.ts";

/** What these plugins cost a script that does not use them. `features` times their work. */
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
    return { figures: [timeRatio(label, medianMs(unused.loaded), medianMs(unused.bare), 1.1)] };
  },
};

export async function load({ kernel }: PosternEngine, names: string[]): Promise<void> {
  for (const name of names) {
    const module: Record<string, () => Plugin> = await import(built(name));
    await kernel.load(module[name]?.() as Plugin);
  }
}
