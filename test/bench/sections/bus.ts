import { obtainNatsServer } from "../../../scripts/nats-server.ts";
import type { PosternEngine } from "../engines/engine.ts";
import { completedValue } from "../engines/postern.ts";
import { many } from "../harness/batch.ts";
import type { Bench, Section } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { nowMs } from "../harness/clock.ts";
import type { Contender } from "../harness/contender.ts";
import { alternate } from "../harness/rounds.ts";
import { median, medianMs, p99 } from "../harness/statistics.ts";
import { atLeast, atMost, type Figure, figure, rounded } from "../report/figures.ts";
import { oneCall } from "../workloads/scripts.ts";

type Client = import("../../../plugins/nats/src/client/index.ts").Client;
type Postern = Contender<"postern">;

const natsPlugin = (): Promise<typeof import("../../../plugins/nats/src/index.ts")> => import(built("nats"));
const EMITS_AT_ONCE = 500;

/** The kernel, the server and this process share the machine. The server has the five roles, as a user's would. */
export const bus: Section = {
  name: "bus",
  async run(bench) {
    const { startLocalServer } = await natsPlugin();
    const { connect }: typeof import("../../../plugins/nats/src/client/index.ts") = await import(built("client"));
    const server = await startLocalServer({ folder: bench.newFolder(), binary: obtainNatsServer() });
    await using cleanUp = new AsyncDisposableStack();
    cleanUp.defer(server.stop);
    const [on, off] = [await bench.startWarm("postern"), await bench.startWarm("postern")];
    await on.probe(import.meta.url, joinBus, server.urls.kernel);
    cleanUp.defer(() => on.stop());
    const approver = cleanUp.adopt(await connect({ servers: server.urls.approver }), (client) => client.close());
    const lost = await throughputLost(bench, on, off);
    return { figures: [await delivery(bench, on, approver), await decision(bench, on, approver), lost] };
  },
};

async function delivery(bench: Bench, postern: Postern, client: Client): Promise<Figure> {
  const count = bench.count(40_000);
  const { perSecond } = await alternate(bench.count(5), {
    async perSecond() {
      const events = client.events.follow({ type: "chat_user", after: "now" });
      await events.ready;
      const startedAt = nowMs();
      const emitting = postern.probe(import.meta.url, emitEvents, count);
      let received = 0;
      for await (const _ of events) if (++received === count) break;
      const seconds = (nowMs() - startedAt) / 1000;
      await emitting;
      return count / seconds;
    },
  });
  const label = "events of one run, from `emit` through the store to a subscriber";
  return figure({ label, value: median(perSecond), unit: "events/s", target: atLeast(20_000) });
}

async function decision(bench: Bench, postern: Postern, client: Client): Promise<Figure> {
  const { delayMs } = await alternate(bench.count(200), {
    async delayMs() {
      const { id, executionId } = await postern.probe(import.meta.url, askToWrite, null);
      const sentAt = nowMs();
      await client.approvals.decide(id, "allow_once");
      return (await postern.probe(import.meta.url, whenWritten, executionId)) - sentAt;
    },
  });
  const label = "median from a decision on the bus to the tool starting";
  return figure({
    label,
    value: median(delayMs),
    unit: "ms",
    detail: `p99 ${rounded(p99(delayMs))} ms`,
    target: atMost(5),
  });
}

async function throughputLost(bench: Bench, on: Postern, off: Postern): Promise<Figure> {
  const scripts = 500;
  const run = (postern: Postern) => () => postern.time(many(scripts, 16, oneCall));
  const timings = await alternate(bench.count(20), { on: run(on), off: run(off) });
  const [withBus, without] = [medianMs(timings.on), medianMs(timings.off)];
  return figure({
    label: "throughput lost by turning the bus on, 16 scripts at a time, one call each",
    value: 100 * (1 - without / withBus),
    unit: "%",
    detail: `${rounded((scripts * 1000) / withBus)} against ${rounded((scripts * 1000) / without)} a second`,
    target: atMost(20),
  });
}

export async function joinBus({ kernel }: PosternEngine, servers: string): Promise<void> {
  await kernel.load((await natsPlugin()).nats({ servers }));
  await kernel.load({
    id: "clock",
    setup: (ctx) =>
      ctx.tool({ name: "stamp", description: "Note the time.", input: { type: "object" }, execute: nowMs }),
  });
}

export async function emitEvents({ kernel }: PosternEngine, count: number): Promise<void> {
  const { id } = await kernel.runs.start({ goal: "Talk" });
  const emit = (): Promise<void> => kernel.events.emit(id, "chat_user", { text: "Where is my parcel? It is late." });
  for (let left = count; left > 0; left -= EMITS_AT_ONCE) {
    await Promise.all(Array.from({ length: Math.min(left, EMITS_AT_ONCE) }, emit));
    await new Promise(setImmediate);
  }
}

export async function askToWrite({ kernel }: PosternEngine): Promise<{ id: string; executionId: string }> {
  const result = await kernel.exec({ code: "return await tools.stamp({})" });
  if (result.status !== "waiting") throw new Error(`The write did not ask: ${JSON.stringify(result)}`);
  return { id: result.approvals[0]?.id as string, executionId: result.executionId };
}

export async function whenWritten({ kernel }: PosternEngine, executionId: string): Promise<number> {
  return completedValue(await kernel.wait({ executionId })) as number;
}
