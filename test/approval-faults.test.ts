// Faults that users of other code-mode runtimes have met around approvals.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Type } from "@postern/kernel";
import { expect, test } from "vitest";
import { readLedger } from "./fixtures/durable-bank.ts";
import { decideAll, payloadsOf, recordedWrite } from "./fixtures/durable-desk.ts";
import { HostDied, spawnHost } from "./fixtures/durable-remote.ts";
import { openKernel, pluginOf, tempFolder } from "./kit.ts";

test("an approval outlives its kernel, and the work before it is not done again", async () => {
  const compose = recordedWrite();
  const publish = recordedWrite();
  const options = { dataDir: tempFolder(), plugins: [pluginOf({ compose, publish })], policy: { allow: ["compose"] } };
  const first = await openKernel(options);
  const paused = await first.exec({ code: "await tools.compose({}); return tools.publish({})" });
  await first.close();

  const second = await openKernel(options);
  expect(await second.approvals.pending()).toEqual(paused.approvals);
  expect(await decideAll(second, paused)).toMatchObject({ status: "completed", value: "ok" });
  expect([compose.inputs.length, publish.inputs.length]).toEqual([1, 1]);
});

test("a slow approver uses up none of the execution's time", async () => {
  const limits = { maxLifetimeMs: 1500, toolTimeoutMs: 200, cpuMs: 1000 };
  const kernel = await openKernel({ plugins: [pluginOf({ publish: recordedWrite() })], limits });
  await kernel.exec({ code: "return 'the sandbox is up'" });
  const paused = await kernel.exec({ code: "return tools.publish({})" });
  await sleep(limits.maxLifetimeMs + 200);
  expect(await decideAll(kernel, paused)).toMatchObject({ status: "completed", value: "ok" });
});

test("an expiry can be told from a person's refusal", async () => {
  const kernel = await openKernel({
    plugins: [pluginOf({ publish: recordedWrite() })],
    limits: { approvalTtlMs: 500 },
  });
  const refused = await kernel.call("publish", {}, { onApproval: () => "deny" });
  const expired = await kernel.call("publish", {}, { onApproval: () => new Promise(() => {}) });
  expect(expired.error.message).toMatch(/expired/);
  expect(refused.error.message).not.toMatch(/expired/);
  expect(await payloadsOf(kernel, expired, "tool_approval_decided")).toMatchObject([{ expired: true }]);
  expect((await payloadsOf(kernel, refused, "tool_approval_decided"))[0].expired).toBeUndefined();
});

test("a host that dies between an approved effect and its record does not repeat the effect", async () => {
  const folder = tempFolder();
  const place = { dataDir: join(folder, "data"), ledger: join(folder, "ledger") };
  const [first, second] = [spawnHost(), spawnHost()];
  await first.ask("open", { ...place, dieAt: "charge:after" });
  const { executionId, approvals } = await first.ask("exec", { code: "return tools.charge({ key: 'rent' })" });
  const finishing = first.ask("approvals.decide", approvals[0].id, "allow_once");
  await expect(finishing.then(() => first.ask("wait", { executionId }))).rejects.toThrow(HostDied);

  await second.ask("open", place);
  expect(await second.ask("wait", { executionId })).toMatchObject({
    status: "waiting",
    reason: "outcome_unknown",
    pendingCalls: [{ callId: approvals[0].callId, tool: "charge", input: { key: "rent" } }],
  });
  expect(readLedger(place.ledger)).toHaveLength(1);
});

test("nobody is asked to approve input that the tool would reject", async () => {
  const transfer = recordedWrite({ input: Type.Object({ euros: Type.Number() }) });
  const kernel = await openKernel({ plugins: [pluginOf({ transfer })] });
  const result = await kernel.exec({ code: "return tools.transfer({ euros: 'a few' }).catch((error) => error.code)" });
  expect(result).toMatchObject({ status: "completed", value: "invalid_input" });
  expect(await payloadsOf(kernel, result, "tool_approval_requested")).toEqual([]);
  expect(transfer.inputs).toEqual([]);
});

test("the error of an approved tool keeps its message", async () => {
  const publish = recordedWrite({ execute: () => Promise.reject(new Error("the shelf is full")) });
  const kernel = await openKernel({ plugins: [pluginOf({ publish })] });
  const result = await decideAll(kernel, await kernel.exec({ code: "await tools.publish({})" }));
  expect(JSON.parse(JSON.stringify(result))).toMatchObject({
    status: "failed",
    error: { code: "tool_error", message: expect.stringContaining("the shelf is full") },
    effects: [{ tool: "publish", status: "failed" }],
  });
});
