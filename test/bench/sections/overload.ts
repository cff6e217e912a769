import type { PosternEngine } from "../engines/engine.ts";
import type { Section } from "../harness/bench.ts";
import { median, p99 } from "../harness/statistics.ts";
import { figure, rounded } from "../report/figures.ts";

/** The default `maxLiveExecutions` plus `maxQueuedExecutions`. */
const CAPACITY = 10_256;

export const overload: Section = {
  name: "overload",
  async run(bench) {
    const postern = await bench.startWarm("postern");
    const excess = bench.count(9 * CAPACITY);
    const { refusals, drainMs, nextMs } = await postern.probe(import.meta.url, overwhelm, { excess });
    return {
      figures: [
        figure({
          label: `p99 of a refusal, with ${CAPACITY} executions running or queued`,
          value: refusals.p99,
          unit: "ms",
          detail: `median ${rounded(refusals.median * 1000)} µs, of ${excess}`,
        }),
        figure({
          label: "Finishing the executions that it took",
          value: drainMs,
          unit: "ms",
          detail: `the next script takes ${rounded(nextMs)} ms`,
        }),
      ],
    };
  },
};

export async function overwhelm({ kernel }: PosternEngine, { excess }: { excess: number }) {
  const gate = Promise.withResolvers<null>();
  await kernel.load({
    id: "gate",
    setup(ctx) {
      const input = { type: "object" } as const;
      ctx.tool({ name: "held", description: "Waits.", input, effect: "read", execute: () => gate.promise });
    },
  });
  const send = (n: number) => kernel.exec({ code: `await tools.held(); return ${n}`, sessionId: `s${n % 100}` });
  const taken = Array.from({ length: CAPACITY }, (_, n) => send(n));
  const times: number[] = [];
  for (let n = 0; n < excess; n++) {
    const sentAt = performance.now();
    const result = await send(n);
    times.push(performance.now() - sentAt);
    if (result.status !== "failed" || result.error.code !== "limit_exceeded")
      throw new Error(`A script was not refused: ${JSON.stringify(result)}`);
  }

  const openedAt = performance.now();
  gate.resolve(null);
  const finish = async (pending: ReturnType<typeof send>, n: number): Promise<void> => {
    let result = await pending;
    while (result.status === "waiting") result = await kernel.wait({ executionId: result.executionId });
    if (result.status !== "completed" || result.value !== n)
      throw new Error(`A wrong result: ${JSON.stringify(result)}`);
  };
  await Promise.all(taken.map(finish));
  const drainedAt = performance.now();
  await finish(send(0), 0);
  const refusals = { median: median(times), p99: p99(times) };
  return { refusals, drainMs: drainedAt - openedAt, nextMs: performance.now() - drainedAt };
}
