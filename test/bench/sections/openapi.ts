import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Bench, Section } from "../harness/bench.ts";
import { median } from "../harness/statistics.ts";
import { atMost, type Figure, figure, rounded } from "../report/figures.ts";

const OPERATIONS = 600;
const FIELDS = 26;
const built = (name: string): string => JSON.stringify(new URL(`../../../dist/${name}.js`, import.meta.url));

/** In a new process each time, as a user meets it. No operation is called. */
const LOAD = `
  const kernel = await (await import(${built("index")})).createKernel({ dataDir: ":memory:" });
  const [startedAt, cpu] = [performance.now(), process.cpuUsage()];
  const { openapi } = await import(${built("openapi")});
  await kernel.load(openapi({ id: "large", spec: process.argv[1], baseUrl: "http://127.0.0.1" }));
  const [ms, { user, system }] = [performance.now() - startedAt, process.cpuUsage(cpu)];
  const { value: methods } = await kernel.exec({ code: "return Object.keys(Large).length" });
  await kernel.close();
  console.log(JSON.stringify({ ms, cpuMs: (user + system) / 1000, methods }));`;

export const openapi: Section = {
  name: "openapi",
  async run(bench) {
    const tree = await timeLoad(bench, "a few", (n) => Math.floor(n / 4));
    const ring = await timeLoad(bench, "all", (n) => (n + 1) % OPERATIONS);
    return { figures: [tree, ring] };
  },
};

async function timeLoad(bench: Bench, reach: string, next: (n: number) => number): Promise<Figure> {
  const text = documentOf(next);
  const file = join(bench.newFolder(), "large.yaml");
  writeFileSync(file, text);
  const rounds: { ms: number; cpuMs: number; methods: number }[] = [];
  while (rounds.length < bench.count(5)) {
    const args = ["--input-type=module", "-e", LOAD, file];
    rounds.push(JSON.parse((await promisify(execFile)(process.execPath, args, { signal: bench.signal })).stdout));
  }
  if (rounds.some(({ methods }) => methods !== OPERATIONS)) throw new Error("Some operations were not registered.");
  return figure({
    label: `loading ${rounded(text.length / 1e6)} MB of OpenAPI YAML, each schema leading to ${reach} others`,
    value: median(rounds.map(({ ms }) => ms)),
    unit: "ms",
    detail: `${OPERATIONS} operations; ${rounded(median(rounds.map(({ cpuMs }) => cpuMs)))} ms of CPU`,
    target: atMost(2000),
  });
}

function documentOf(next: (n: number) => number): string {
  const each = (count: number, text: (n: number) => string): string =>
    Array.from({ length: count }, (_, n) => text(n)).join("");
  const ref = (n: number): string => `$ref: "#/components/schemas/Record${n}"`;
  const content = (n: number): string => `{ content: { application/json: { schema: { ${ref(n)} } } } }`;
  const path = (n: number): string => `
  /records${n}/{id}:
    put:
      operationId: replaceRecord${n}
      summary: Replace a record of kind ${n}.
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      requestBody: ${content(n)}
      responses:
        "200": ${content(n)}`;
  const field = (n: number): string => `
        field${n}:
          type: string
          nullable: true
          description: The value that the record holds in place ${n}, as its owner last entered it, or null if none was.`;
  const schema = (n: number): string => `
    Record${n}:
      type: object
      required: [field0]
      properties:${each(FIELDS, field)}
        related:
          ${ref(next(n))}`;
  return `openapi: 3.0.3\npaths:${each(OPERATIONS, path)}\ncomponents:\n  schemas:${each(OPERATIONS, schema)}\n`;
}
