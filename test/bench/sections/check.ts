import type { Plugin } from "@postern/kernel";
import type { PosternEngine } from "../engines/engine.ts";
import type { Section } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { alternate } from "../harness/rounds.ts";
import { median } from "../harness/statistics.ts";
import { type Figure, figure, timeRatio, under } from "../report/figures.ts";
import { timeScript } from "./catalog.ts";

/** Thirty lines, with the fault on the last, so that the time is the check's and no write is made. */
const SCRIPT = `const total = (order) => order.items.reduce((sum, item) => sum + item.price, 0);
const { orders } = await Desk.list0({ status: "pending" });
const large = orders.filter((order) => total(order) > 10).toSorted((a, b) => total(b) - total(a));
const refunds = new Map();
for (const order of large) {
  const done = await Desk.cancel0({ id: order.id });
  refunds.set(done.id, total(done));
}
${Array.from({ length: 21 }, (_, n) => `const names${n} = large.flatMap((order) => order.items.map(({ name }) => name.slice(${n})));`).join("\n")}
return large.map((order) => order.staus);`;

export const check: Section = {
  name: "check",
  async run(bench) {
    const figures: Figure[] = [];
    const plain = await bench.startWarm("postern");
    await plain.probe(import.meta.url, load, { count: 10, withCheck: false });
    for (const count of [10, 10_000]) {
      const host = await bench.startWarm("postern");
      await host.probe(import.meta.url, load, { count, withCheck: true });
      let seed = 0;
      if (count === 10) {
        const read = (on: typeof host) => () => on.probe(import.meta.url, timeRead, ++seed);
        const { loaded, absent } = await alternate(bench.count(300), { loaded: read(host), absent: read(plain) });
        figures.push(
          timeRatio("a script that only reads, with `check()` against without", median(loaded), median(absent), 1.1),
        );
      }
      const refuse = (): Promise<number> => host.probe(import.meta.url, timeRefusal, ++seed);
      const firstMs = await refuse();
      if (count === 10)
        figures.push(figure({ label: "the first check, which starts the checker", value: firstMs, unit: "ms" }));
      const { warm } = await alternate(bench.count(100), { warm: refuse });
      const label = `checking and refusing a script of 30 lines, at ${count.toLocaleString("en-US")} tools`;
      figures.push(figure({ label, value: median(warm), unit: "ms", target: under(30) }));
    }
    return { figures };
  },
};

export async function load(
  { kernel }: PosternEngine,
  { count, withCheck }: { count: number; withCheck: boolean },
): Promise<void> {
  const text = { type: "string" };
  const object = (properties: object): object => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const status = { enum: ["pending", "cancelled"] };
  const order = object({
    id: text,
    status,
    items: { type: "array", items: object({ name: text, price: { type: "number" } }) },
  });
  const sample = { id: "1", status: "pending", items: [{ name: "Lamp", price: 30 }] };
  const setup: Plugin["setup"] = (ctx) => {
    for (let index = 0; index < count / 2; index++) {
      const output = object({ orders: { type: "array", items: order } });
      const list = { input: object({ status }), output, execute: () => ({ orders: [sample] }) };
      ctx.tool({ name: `list${index}`, description: "List orders.", effect: "read", ...list });
      ctx.tool({
        name: `cancel${index}`,
        description: "Cancel.",
        input: object({ id: text }),
        output: order,
        execute: () => sample,
      });
    }
    ctx.namespace({ id: "desk", globalName: "Desk" });
  };
  await kernel.load({ id: "desk", setup });
  if (withCheck) await kernel.load((await import(built("check"))).check());
}

export function timeRead(engine: PosternEngine, seed: number): Promise<number> {
  return timeScript(engine, `(await Desk.list0({ status: "pending" })).orders.length + ${seed}`);
}

export async function timeRefusal({ kernel }: PosternEngine, seed: number): Promise<number> {
  const startedAt = performance.now();
  const result = await kernel.exec({ code: `${SCRIPT} // ${seed}` });
  const ms = performance.now() - startedAt;
  if (result.status !== "failed" || result.error.line !== 30)
    throw new Error(`A wrong result: ${JSON.stringify(result)}`);
  return ms;
}
