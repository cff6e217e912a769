import type { Kernel, Plugin } from "@postern/kernel";
import type { NatsOptions } from "../../../plugins/nats/src/index.ts";
import { startServers } from "../../fixtures/cluster-servers.ts";
import type { PosternEngine } from "../engines/engine.ts";
import { engineOf } from "../engines/postern.ts";
import { many, single } from "../harness/batch.ts";
import type { Bench, Section } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { nowMs } from "../harness/clock.ts";
import type { Contender } from "../harness/contender.ts";
import { alternate } from "../harness/rounds.ts";
import { median } from "../harness/statistics.ts";
import { atLeast, atMost, type Figure, figure, rounded, timeRatio } from "../report/figures.ts";
import config from "../workloads/postern.config.ts";
import { oneCall } from "../workloads/scripts.ts";

type Postern = Contender<"postern">;

const SCRIPTS = 1000;
const AT_ONCE = 16;
const KINDS = { "one read": "getItem", "one allowed write": "reserveItem" };
const FEW_RUNS = 100;
const MANY_RUNS = 20_000;
/** The session of the script that ends a batch. */
const LAST = "last";

/** The kernels, the servers and this process share the machine, so three replicas cost it three times the work. */
export const cluster: Section = {
  name: "cluster",
  async run(bench) {
    const embedded = await bench.startWarm("postern");
    const alone = await withServers(1, async (servers) => [
      ...(await throughput(bench, embedded, servers, "one server")),
      await startUp(bench, servers),
    ]);
    const replicated = await withServers(3, async (servers) => [
      ...(await throughput(bench, embedded, servers, "three replicas")),
      await takeover(bench, servers),
    ]);
    return { figures: [...alone, ...replicated] };
  },
};

async function withServers(count: number, measure: (urls: string[]) => Promise<Figure[]>): Promise<Figure[]> {
  const { urls, stop } = await startServers(count);
  return measure(urls).finally(stop);
}

async function startMember(bench: Bench, bus: NatsOptions): Promise<Postern> {
  const member = await bench.start("postern");
  await member.probe(import.meta.url, joinCluster, bus);
  return member;
}

/** The clustered kernel's time runs until a subscriber has its last event. The embedded one has no bus. */
async function throughput(bench: Bench, embedded: Postern, servers: string[], store: string): Promise<Figure[]> {
  const { connect }: typeof import("../../../plugins/nats/src/client/index.ts") = await import(built("client"));
  await using cleanUp = new AsyncDisposableStack();
  const member = cleanUp.adopt(await startMember(bench, { servers }), (it) => it.stop());
  const client = cleanUp.adopt(await connect({ servers }), (it) => it.close());
  const ends = client.events.follow({ sessionId: LAST, type: "execution_finished" });
  await ends.ready;
  const scripts = bench.count(SCRIPTS);
  const figures: Figure[] = [];
  for (const [kind, method] of Object.entries(KINDS)) {
    const perSecond = (postern: Postern) => async (): Promise<number> => {
      const batch = many(scripts - 1, AT_ONCE, () => oneCall(method));
      const startedAt = nowMs();
      await postern.time(batch);
      await postern.time(single({ ...oneCall(method), sessionId: LAST }));
      if (postern === member) await ends.next();
      return (scripts * 1000) / (nowMs() - startedAt);
    };
    const rates = await alternate(bench.count(10), { on: perSecond(member), off: perSecond(embedded) });
    const [on, off] = [median(rates.on), median(rates.off)];
    figures.push(
      figure({
        label: `throughput on ${store} against embedded, ${AT_ONCE} scripts at a time, ${kind} each`,
        value: on / off,
        unit: "×",
        detail: `${rounded(on)} against ${rounded(off)} a second`,
        target: atLeast(0.5),
      }),
    );
  }
  return figures;
}

async function startUp(bench: Bench, servers: string[]): Promise<Figure> {
  const stored = { few: FEW_RUNS, many: bench.count(MANY_RUNS) };
  for (const [prefix, runs] of Object.entries(stored)) {
    const writer = await startMember(bench, { servers, prefix });
    for (let left = runs; left > 0; left -= SCRIPTS) await writer.time(many(Math.min(left, SCRIPTS), AT_ONCE, oneCall));
    await writer.stop();
  }
  const starter = await bench.start("postern");
  const start = (prefix: string) => () => starter.probe(import.meta.url, timeStart, { servers, prefix });
  const ms = await alternate(bench.count(30), { few: start("few"), many: start("many") });
  await starter.stop();
  const label = `joining a cluster with ${rounded(stored.many)} finished runs, against ${stored.few}`;
  return timeRatio(label, median(ms.many), median(ms.few), 1.5);
}

async function takeover(bench: Bench, servers: string[]): Promise<Figure> {
  const bus = { servers, prefix: "takeover" };
  async function delayMs(): Promise<number> {
    const [victim, successor] = [await startMember(bench, bus), await startMember(bench, bus)];
    await successor.probe(import.meta.url, offerStamp, null);
    await victim.probe(import.meta.url, hangInStamp, null);
    const killedAt = nowMs();
    victim.kill();
    const resumedAt = await successor.probe(import.meta.url, whenStamped, null);
    await successor.stop();
    return resumedAt - killedAt;
  }
  const delays = (await alternate(bench.count(3), { delayMs }, 0)).delayMs;
  return figure({
    label: "longest from a kernel's SIGKILL to another going on with its script, on three replicas",
    value: Math.max(...delays),
    unit: "ms",
    detail: `of ${delays.length}, with the default lease`,
    target: atMost(10_000),
  });
}

async function clusteredKernel(bus: NatsOptions): Promise<Kernel> {
  const { createKernel }: typeof import("@postern/kernel") = await import(built("index"));
  const { nats }: typeof import("../../../plugins/nats/src/index.ts") = await import(built("nats"));
  return createKernel({ ...config, plugins: [nats({ ...bus, cluster: true }), ...config.plugins] });
}

export async function joinCluster(engine: PosternEngine, bus: NatsOptions): Promise<void> {
  await engine.close?.();
  Object.assign(engine, engineOf(await clusteredKernel(bus)));
}

export async function timeStart(_: PosternEngine, bus: NatsOptions): Promise<number> {
  const startedAt = nowMs();
  const kernel = await clusteredKernel(bus);
  const ms = nowMs() - startedAt;
  await kernel.close();
  return ms;
}

const stamped = Promise.withResolvers<number>();

function clock(execute: () => unknown): Plugin {
  const stamp = { name: "stamp", description: "Note the time.", input: { type: "object" }, effect: "read" } as const;
  return { id: "clock", setup: (ctx) => void ctx.tool({ ...stamp, execute }) };
}

export async function offerStamp({ kernel }: PosternEngine): Promise<void> {
  await kernel.load(clock(() => stamped.resolve(nowMs())));
}

/** Resolves once the call is stored. */
export async function hangInStamp({ kernel }: PosternEngine): Promise<void> {
  await kernel.load(clock(() => new Promise(() => {})));
  const sessionId = crypto.randomUUID();
  void kernel.exec({ code: "await tools.stamp({})", sessionId });
  for await (const _ of kernel.events.follow({ sessionId, type: "tool_call_started" })) return;
}

export async function whenStamped({ kernel }: PosternEngine): Promise<number> {
  const at = await stamped.promise;
  // The next round's kernels must not find this script unfinished.
  for (const { id: runId } of await kernel.runs.list({ state: "running" })) {
    for await (const _ of kernel.events.follow({ runId, type: "execution_finished" })) break;
  }
  return at;
}
