import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { completed, failed, sharedKernel } from "../fixtures/host-kernels.ts";

const shared = join(import.meta.dirname, "../../../shared");
const cases = JSON.parse(readFileSync(join(shared, "cases/scripts.json"), "utf8"));
const { retailTools } = await import(pathToFileURL(join(shared, "cases/retail.mjs")).href);

const retail = {
  id: "retail",
  setup(ctx) {
    for (const tool of retailTools(join(shared, "data/tau-retail"))) ctx.tool(tool);
    ctx.namespace({ id: "retail", globalName: "Retail" });
  },
};
const host = sharedKernel();

async function runOnFreshData(code) {
  await host.load(retail);
  return host.exec(code);
}

test.each(cases.filter((it) => "value" in it.expect))("$id gives its value", async ({ code, expect: expected }) => {
  expect(completed(await runOnFreshData(code))).toEqual(expected.value);
});

test.each(cases.filter((it) => !("value" in it.expect)))("$id fails clearly", async ({ code, expect: expected }) => {
  const error = failed(await runOnFreshData(code));
  expect(error.code).toBe(expected.errorCode);
  expect(error.message).toContain(expected.mentions ?? "");
  if (expected.line !== undefined) expect(error.line).toBe(expected.line);
});
