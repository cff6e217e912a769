import type { Kernel } from "@postern/kernel";
import { runScript, testKernel } from "@postern/kernel/testing";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createFictionsService, fictions, fictionsTasks } from "./index.ts";

let kernel: Kernel;
beforeAll(async () => {
  kernel = await testKernel(fictions());
});
afterAll(() => kernel.close());

test.each(fictionsTasks)("the script of $id gives the right answer", async ({ script, expected }) => {
  expect(await kernel.exec({ code: script })).toMatchObject({ status: "completed", value: expected });
});

test.each([
  ["fictions_list_titles", {}, ["PX-73", "NM-12", "RS-40"]],
  ["fictions_list_scenes", { titleId: "NM-12" }, ["NM-12-S1", "NM-12-S2"]],
  ["fictions_list_defects", {}, ["D-101", "D-102", "D-103", "D-104", "D-105"]],
  ["fictions_list_defects", { titleId: "PX-73" }, ["D-104"]],
  ["fictions_list_invoices", { author: "Nia Rowan" }, ["I-202"]],
])("%s with %j lists the matching records", async (tool, input, ids) => {
  expect(await kernel.call(tool, input)).toMatchObject({ value: ids.map((id) => ({ id })) });
});

test("an unknown title is an answer, not an error", async () => {
  expect(await kernel.call("fictions_get_title", { id: "ZZ-0" })).toMatchObject({ value: null });
  expect(await kernel.call("fictions_update_status", { id: "ZZ-0", status: "locked" })).toMatchObject({
    value: { ok: false, error: "unknown title", id: "ZZ-0" },
  });
});

test.each(['Fictions.unpaidOver("a lot")', 'tools.fictions_list_scenes({ title: "NM-12" })'])(
  "%s is invalid input",
  async (code) => {
    expect(await kernel.exec({ code })).toMatchObject({ error: { code: "invalid_input" } });
  },
);

test("the model is told the positional parameters", async () => {
  const { declarations } = await kernel.describe();
  expect(declarations).toMatch(/promoteIfReady\(.*id: string, .*status: string\): Promise/);
  expect(declarations).toContain("snapshot()");
});

test("each plugin has data of its own", async () => {
  await kernel.call("fictions_update_status", { id: "RS-40", status: "printed" });
  const code = '(await Fictions.snapshot()).titles.find((title) => title.id === "RS-40").status';
  expect(await kernel.exec({ code })).toMatchObject({ value: "printed" });
  expect(await runScript(fictions(), code)).toMatchObject({ value: "locked" });
});

test("a promotion reaches the service only once it is approved", async () => {
  const service = createFictionsService();
  const asking = await testKernel(fictions({ service }), { policy: {} });
  onTestFinished(() => asking.close());

  const result = await asking.exec({ code: 'Fictions.promoteIfReady("PX-73", "preproduction")' });
  expect(result).toMatchObject({ approvals: [{ summary: "Move PX-73 to preproduction if it is ready" }] });
  expect(service.calls).toBe(0);

  await asking.wait({ executionId: result.executionId, onApproval: () => "allow_once" });
  expect(service.getTitle("PX-73")?.status).toBe("preproduction");
});
