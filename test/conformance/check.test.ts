import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { check } from "@postern/check";
import { expect, test } from "vitest";
import { completed, failed, memoryLogger, sharedKernel } from "../fixtures/host-kernels.ts";
import { sample } from "./schemas.ts";

const shared = join(import.meta.dirname, "../../../shared");
const cases = JSON.parse(readFileSync(join(shared, "cases/scripts.json"), "utf8"));
const { retailTools } = await import(pathToFileURL(join(shared, "cases/retail.mjs")).href);
const valid = cases.filter((it) => "value" in it.expect);

// With every tool a write, each script is checked at its first call.
const retail = {
  id: "retail",
  setup(ctx) {
    for (const tool of retailTools(join(shared, "data/tau-retail"))) ctx.tool({ ...tool, effect: "write" });
    ctx.namespace({ id: "retail", globalName: "Retail" });
  },
};
const { logger, entries } = memoryLogger();
const host = sharedKernel({ plugins: [check({ timeoutMs: 30_000 })], logger });

test.each(valid)("$id passes the check", async ({ code, expect: expected }) => {
  await host.load(retail);
  const result = await host.exec(code);
  expect(completed(result)).toEqual(expected.value);
  expect(entries).toContainEqual(
    expect.objectContaining({ executionId: result.executionId, msg: "Checked a script." }),
  );
});

test("a letter dropped from a field that these scripts read is nearly always found", { timeout: 120_000 }, async () => {
  await host.load(retail);
  const fields =
    /(?<=\.)(order_id|user_id|items|orders|status|price|email|address|payment_history|nextCursor|variants)\b/g;
  const missed = [];
  let count = 0;
  for (const { code } of valid) {
    for (const { index, 0: field } of code.matchAll(fields)) {
      const slip = code.slice(0, index + 2) + code.slice(index + 3);
      const result = await host.exec(slip);
      count++;
      if (result.status === "failed" && failed(result).code === "check_failed") expect(result.effects).toEqual([]);
      else missed.push(`${field} in ${code.slice(code.lastIndexOf("\n", index) + 1).split("\n")[0]}`);
    }
  }
  console.log(`Found ${count - missed.length} of ${count}. Missed:\n${missed.join("\n")}`);
  expect(count).toBeGreaterThan(50);
  expect(missed.length / count).toBeLessThan(0.2);
});

test("valid calls of the real MCP catalogs' tools pass, as do reads of what they return", async () => {
  const read = (name) => JSON.parse(readFileSync(join(shared, "data/mcp", name), "utf8"));
  const tools = [...read("github.json"), ...read("livemcpbench-servers.json").flatMap((server) => server.tools)];
  await host.load({
    id: "real",
    setup(ctx) {
      for (const [index, { inputSchema: input }] of tools.entries())
        ctx.tool({ name: `t${index}`, description: "Returns its input.", input, output: input, execute: (it) => it });
    },
  });
  const lines = tools.map(({ inputSchema }, index) => {
    const input = sample(inputSchema);
    const reads = Object.keys(inputSchema.properties ?? {}).map((key) => `r[${JSON.stringify(key)}]`);
    return `{ const r = await tools.t${index}(${JSON.stringify(input)}); text([${reads}].length); }`;
  });
  expect(lines).toHaveLength(644);
  completed(await host.exec(lines.join("\n")));
  const faulty = await host.exec(`${lines.join("\n")}\nreturn missing;`);
  expect(failed(faulty)).toMatchObject({ code: "check_failed", line: 645 });
});
