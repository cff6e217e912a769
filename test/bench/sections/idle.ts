import { setTimeout as sleep } from "node:timers/promises";
import { single } from "../harness/batch.ts";
import type { Section } from "../harness/bench.ts";
import { cpuMs, familyOf, rssMb, UNREADABLE } from "../harness/process-tree.ts";
import { median } from "../harness/statistics.ts";
import { figure, rounded, under } from "../report/figures.ts";
import { oneCall } from "../workloads/scripts.ts";

const SETTLE_MS = 2000;
const WINDOW_MS = 1000;

export const idle: Section = {
  name: "idle",
  async run(bench) {
    if (UNREADABLE) return { figures: [], skipped: UNREADABLE };
    const postern = await bench.startLean((fresh) => fresh.time(single(oneCall())));
    await sleep(SETTLE_MS);
    const family = familyOf(postern.pid);
    const percents: number[] = [];
    while (percents.length < bench.count(3)) percents.push(await cpuPercent(family));
    const [hostMb, sandboxMb] = [rssMb(family.slice(0, 1)), rssMb(family.slice(1))];
    const detail = `host ${rounded(hostMb)} MB, sandbox ${rounded(sandboxMb)} MB`;
    return {
      figures: [
        figure({ label: "RSS of an idle kernel", value: hostMb + sandboxMb, unit: "MB", detail, target: under(200) }),
        figure({ label: "its share of one core", value: median(percents), unit: "%", target: under(1) }),
      ],
    };
  },
};

async function cpuPercent(pids: number[]): Promise<number> {
  const [startedAt, before] = [performance.now(), cpuMs(pids)];
  await sleep(WINDOW_MS);
  return (100 * (cpuMs(pids) - before)) / (performance.now() - startedAt);
}
