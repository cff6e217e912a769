// A write of unknown outcome is never lost from sight, whatever becomes of its execution or its host.
import { spawnSync } from "node:child_process";
import { PosternError, Type } from "@postern/kernel";
import { unknownCallsOf } from "@postern/protocol";
import { expect, test } from "vitest";
import { openKernel, pluginOf, tempFolder } from "./kit.ts";

const lost = { effect: "write", execute: () => Promise.reject(new PosternError("outcome_unknown", "No answer.")) };
const policy = { allow: ["*"] };

test("it outlasts its execution and the retention, until it is resolved", async () => {
  const kernel = await openKernel({ plugins: [pluginOf({ lost })], policy, limits: { retentionMs: 1 } });
  const { executionId, runId, pendingCalls } = await kernel.exec({ code: "await tools.lost({ cents: 5 })" });
  const [{ callId }] = pendingCalls;
  const result = await kernel.cancel({ executionId });
  expect(result.effects).toMatchObject([{ callId, status: "unknown" }]);

  const later = await kernel.exec({ code: "1" });
  await expect.poll(() => kernel.runs.get(later.runId), { timeout: 5000 }).toBeUndefined();
  expect(await kernel.approvals.unresolved()).toMatchObject([{ callId, input: { cents: 5 } }]);
  await expect(kernel.approvals.resolve(callId, { outcome: "retry" })).rejects.toMatchObject({ code: "conflict" });

  await kernel.approvals.resolve(callId, { outcome: "done" });
  expect(await kernel.approvals.unresolved()).toEqual([]);
  await expect.poll(() => kernel.runs.get(runId), { timeout: 5000 }).toBeUndefined();
});

test("its run takes no new execution", async () => {
  const kernel = await openKernel({ plugins: [pluginOf({ lost })], policy });
  const { runId, pendingCalls, executionId } = await kernel.call("lost");
  expect((await kernel.call("lost", {}, { runId })).error.code).toBe("conflict");
  await kernel.approvals.resolve(pendingCalls[0].callId, { outcome: "done" });
  await kernel.wait({ executionId });
  expect(await kernel.exec({ code: "1", runId })).toMatchObject({ value: 1 });
});

test("a waiting execution is shown its own, and not those that an earlier one left in the run", async () => {
  const kernel = await openKernel({ plugins: [pluginOf({ lost })], policy });
  const { id: runId } = await kernel.runs.start({ goal: "Pay" });
  const earlier = await kernel.call("lost", { cents: 1 }, { runId });
  await kernel.cancel({ executionId: earlier.executionId });
  const waiting = await kernel.call("lost", { cents: 2 }, { runId });
  expect(await kernel.approvals.unresolved({ runId })).toHaveLength(2);
  const own = await unknownCallsOf(waiting, kernel.approvals);
  expect(own).toMatchObject([{ input: { cents: 2 } }]);

  await kernel.approvals.resolve(own[0].callId, { outcome: "done", value: "paid" });
  expect(await kernel.wait({ executionId: waiting.executionId })).toMatchObject({ value: "paid" });
});

test.each([false, true])("after a crash it is listed at once by a kernel with resume: %s", async (resume) => {
  const dataDir = tempFolder();
  const host = `import { createKernel } from "@postern/kernel";
    const execute = () => process.kill(process.pid, "SIGKILL");
    const setup = (ctx) => ctx.tool({ name: "lost", description: "", input: { type: "object" }, execute });
    const kernel = await createKernel({ dataDir: process.argv[1], plugins: [{ id: "test", setup }], policy: { allow: ["*"] } });
    await kernel.exec({ code: "tools.lost()" });`;
  const { signal } = spawnSync(process.execPath, ["--input-type=module", "--eval", host, dataDir], {
    cwd: import.meta.dirname,
  });
  expect(signal).toBe("SIGKILL");

  const admin = await openKernel({ dataDir, resume, plugins: [pluginOf({ lost })], policy });
  const [{ callId, executionId }] = await admin.approvals.unresolved();
  await admin.approvals.resolve(callId, { outcome: "done", value: "found in the ledger" });
  expect(await admin.approvals.unresolved()).toEqual([]);

  const kernel = await openKernel({ dataDir, plugins: [pluginOf({ lost })], policy });
  expect(await kernel.wait({ executionId })).toMatchObject({ value: "found in the ledger" });
});

test("a write whose result is refused says that it was made", async () => {
  const odd = { effect: "write", output: Type.Number(), execute: () => "text" };
  const kernel = await openKernel({ plugins: [pluginOf({ odd })], policy });
  expect((await kernel.call("odd")).error.message).toContain("The write itself was made");
});
