import type { Plugin } from "@postern/kernel";
import type { PosternEngine } from "../engines/engine.ts";
import { completedValue } from "../engines/postern.ts";
import type { Section } from "../harness/bench.ts";
import { timed } from "../harness/clock.ts";
import { alternate } from "../harness/rounds.ts";
import { median } from "../harness/statistics.ts";
import { atMost, figure, rounded, timeRatio } from "../report/figures.ts";

const VERBS = "get list create update delete search archive export approve assign".split(" ");
const NOUNS = `invoice customer order ticket shipment refund contract campaign report payroll device alert branch
  calendar document expense forecast inventory lead meeting`.split(/\s+/);
const AREAS = 50;

export const catalog: Section = {
  name: "catalog",
  async run(bench) {
    const hosts = { small: await bench.startWarm("postern"), large: await bench.startWarm("postern") };
    await hosts.small.probe(import.meta.url, load, 10);
    const loadMs = await hosts.large.probe(import.meta.url, load, 10_000);
    let seed = 0;
    const time = (size: keyof typeof hosts, code: string): Promise<number> =>
      hosts[size].probe(import.meta.url, timeScript, `${code} ?? ${++seed}`);
    const compare = async (label: string, code: string) => {
      const entrants = { small: () => time("small", code), large: () => time("large", code) };
      const { small, large } = await alternate(bench.count(300), entrants);
      return timeRatio(`${label} at 10,000 tools against 10`, median(large), median(small), 1.2);
    };
    const query = (n: number): string => `${VERBS[n % 7]} the ${NOUNS[n % 19]} in area${n % AREAS}`;
    const search = (): Promise<number> => time("large", `(await tools.search("${query(seed)}")).length`);
    const firstSearchMs = await search();
    const { searches } = await alternate(bench.count(300), { searches: search });
    const twenty = (): Promise<number> => {
      const searching = Array.from({ length: 20 }, () => `(await tools.search("${query(++seed)}")).length`);
      return time("large", searching.join(" + "));
    };
    const { inTurn } = await alternate(bench.count(50), { inTurn: twenty });
    return {
      figures: [
        figure({ label: "registering 10,000 tools", value: loadMs, unit: "ms" }),
        await compare("a trivial script", "1"),
        await compare("one call through a namespace", "await Catalog.getInvoiceArea0()"),
        figure({ label: "the first search, which builds the index", value: firstSearchMs, unit: "ms" }),
        figure({
          label: "a search of 10,000 tools, as one of 20 in a script",
          value: median(inTurn) / 20,
          unit: "ms",
          detail: `${rounded(median(searches))} ms for a whole script with one`,
          target: atMost(2),
        }),
      ],
    };
  },
};

export async function load({ kernel }: PosternEngine, count: number): Promise<number> {
  const setup: Plugin["setup"] = (ctx) => {
    for (let index = 0; index < count; index++) {
      const verb = VERBS[index % VERBS.length];
      const noun = NOUNS[Math.floor(index / VERBS.length) % NOUNS.length];
      const area = `area${Math.floor(index / VERBS.length / NOUNS.length)}`;
      ctx.tool({
        name: `${verb}_${noun}_${area}`,
        description: `${verb} one ${noun} record that belongs to ${area}.`,
        input: { type: "object", properties: { id: { type: "string" }, limit: { type: "integer" } } },
        effect: "read",
        execute: () => index,
      });
    }
    ctx.namespace({ id: "catalog", globalName: "Catalog" });
  };
  return timed(() => kernel.load({ id: "catalog", setup }));
}

export async function timeScript({ kernel }: PosternEngine, code: string): Promise<number> {
  const startedAt = performance.now();
  const result = await kernel.exec({ code });
  const ms = performance.now() - startedAt;
  if (typeof completedValue(result) !== "number") throw new Error(`A wrong result: ${JSON.stringify(result)}`);
  return ms;
}
