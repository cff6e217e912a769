import { setTimeout as sleep } from "node:timers/promises";
import type { PosternEngine } from "../engines/engine.ts";
import { completedValue } from "../engines/postern.ts";
import { type Batch, many, mapAtOnce } from "../harness/batch.ts";
import type { Section } from "../harness/bench.ts";
import type { Contender } from "../harness/contender.ts";
import { familyOf, PeakRss, rssMb, UNREADABLE } from "../harness/process-tree.ts";
import { REST_MS, shuffled } from "../harness/rounds.ts";
import { median, p99 } from "../harness/statistics.ts";
import { atMost, figure, rounded, under } from "../report/figures.ts";
import { check, inNewSession, readThenAsk, type Script } from "../workloads/scripts.ts";

interface Paused {
  script: Script;
  executionId: string;
  approvalId: string;
}

const EXECUTIONS = 10_000;
/** The list of what is waiting stays in this process, and the host sees only this much of it at once. */
const BATCH_SIZE = 250;
/** Longer than the kernel and the sandbox keep an unused isolate. No collection is forced. */
const SETTLE_MS = 6000;

export const waiting: Section = {
  name: "waiting",
  async run(bench) {
    if (UNREADABLE) return { figures: [], skipped: UNREADABLE };
    const count = bench.count(EXECUTIONS);
    const postern = await bench.startLean(async (fresh) => resumeEach(fresh, await pauseMany(fresh, 1)));
    await sleep(1000);
    const [hostBeforeMb, beforeMb] = [rssMb([postern.pid]), rssMb(familyOf(postern.pid))];

    const { paused, peakMb } = await fill(postern, count);
    const [hostMb, settledMb] = [rssMb([postern.pid]) - hostBeforeMb, rssMb(familyOf(postern.pid)) - beforeMb];
    const times = await resumeEach(postern, shuffled(paused).slice(0, bench.count(300)));

    const memory = { unit: "MB", target: count === EXECUTIONS ? under(100) : undefined } as const;
    const time = { unit: "ms", target: atMost(10) } as const;
    const label = `extra RSS of ${rounded(count)} executions waiting for approval, settled`;
    const detail = `host ${rounded(hostMb)} MB, sandbox ${rounded(settledMb - hostMb)} MB`;
    return {
      figures: [
        figure({ ...memory, label, value: settledMb, detail }),
        figure({ ...memory, label: "the same, at its peak", value: peakMb - beforeMb }),
        figure({ ...time, label: "median from a decision to the result, for a random one", value: median(times) }),
        figure({ ...time, label: "p99 of the same", value: p99(times), detail: `of ${times.length}` }),
      ],
    };
  },
};

async function fill(postern: Contender<"postern">, count: number): Promise<{ paused: Paused[]; peakMb: number }> {
  using peak = new PeakRss(postern.pid);
  const paused = await pauseMany(postern, count);
  await sleep(SETTLE_MS);
  return { paused, peakMb: peak.mb };
}

async function pauseMany(postern: Contender<"postern">, count: number): Promise<Paused[]> {
  const paused: Paused[] = [];
  while (paused.length < count) {
    const batch = many(Math.min(BATCH_SIZE, count - paused.length), 16, () => inNewSession(readThenAsk()));
    paused.push(...(await postern.probe(import.meta.url, pause, batch)));
  }
  return paused;
}

async function resumeEach(postern: Contender<"postern">, paused: Paused[]): Promise<number[]> {
  const times: number[] = [];
  for (const one of paused) {
    await sleep(REST_MS);
    times.push(await postern.probe(import.meta.url, timeResume, one));
  }
  return times;
}

export function pause({ kernel }: PosternEngine, { scripts, atOnce }: Batch): Promise<Paused[]> {
  return mapAtOnce(scripts, atOnce, async (script) => {
    const result = await kernel.exec({ code: script.code, sessionId: script.sessionId });
    const approval = result.status === "waiting" ? result.approvals[0] : undefined;
    if (approval === undefined) throw new Error(`A script did not wait for approval: ${JSON.stringify(result)}`);
    return { script, executionId: result.executionId, approvalId: approval.id };
  });
}

export async function timeResume(
  { kernel }: PosternEngine,
  { script, executionId, approvalId }: Paused,
): Promise<number> {
  const startedAt = performance.now();
  await kernel.approvals.decide(approvalId, "allow_once");
  const result = await kernel.wait({ executionId });
  const ms = performance.now() - startedAt;
  check(script, completedValue(result));
  return ms;
}
