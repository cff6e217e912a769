import { Type } from "@postern/kernel";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { ExecutionState } from "../kernel/src/journal/state.ts";
import { countingTo, decideAll, payloadsOf, recordedWrite, sharedKernel } from "./fixtures/durable-desk.ts";
import { nextEvent, openKernel, pluginOf, tempFolder } from "./kit.ts";

const pay = recordedWrite({ execute: ({ to }) => `paid ${to}` });
const refund = recordedWrite({
  input: Type.Object({ euros: Type.Number() }),
  risk: "high",
  needsApproval: ({ euros }) => euros > 100,
  summarize: ({ euros }) => `Refund\n${euros} euros`,
});
const move = recordedWrite();
let held = Promise.withResolvers();
const tools = pluginOf({ pay, refund, move, look: ({ at }) => at, hold: () => held.promise });
const decide = ({ tool, input }) => (tool === "move" ? input.verdict : undefined);
const kernel = sharedKernel({ plugins: [tools], policy: { decide } });

beforeEach(() => {
  for (const { inputs } of [pay, refund, move]) inputs.length = 0;
  held = Promise.withResolvers();
});

const payTwo = "return Promise.allSettled([tools.pay({ to: 'ann' }), tools.pay({ to: 'bob' })])";

describe("asking", () => {
  test("a write pauses its script, and the approval says whose it is and what would run", async () => {
    const owner = { principal: "ann", sessionId: "asking" };
    const result = await kernel.exec({ code: "text('before'); await tools.refund({ euros: 250 })", ...owner });
    const { runId, executionId } = result;
    expect(result).toMatchObject({ status: "waiting", reason: "approval", output: [{ text: "before" }] });
    expect(result.approvals).toMatchObject([
      {
        ...owner,
        runId,
        executionId,
        tool: "refund",
        input: { euros: 250 },
        risk: "high",
        summary: "Refund 250 euros",
      },
    ]);
    expect(await kernel.approvals.pending(owner)).toEqual(result.approvals);
    expect(await kernel.approvals.pending({ ...owner, principal: "bob" })).toEqual([]);
    expect(refund.inputs).toEqual([]);
  });

  test("other branches go on until none can, and the result lists every open approval", async () => {
    const result = await kernel.exec({
      code: `await Promise.all([
        tools.pay({ to: "ann" }),
        tools.look({ at: "bob" }).then((at) => tools.look({ at })).then((to) => tools.pay({ to })),
        new Promise((resolve) => setTimeout(resolve, 30)).then(() => tools.pay({ to: "cy" })),
      ])`,
    });
    expect(result.approvals.map(({ input }) => input.to).sort()).toEqual(["ann", "bob", "cy"]);
  });

  test("calls that wait for approval leave their pending slots to others", async () => {
    const code = "await Promise.all(Array.from({ length: 50 }, (_, to) => tools.pay({ to })))";
    const result = await kernel.exec({ code });
    expect(result.approvals).toHaveLength(50);
    expect(await decideAll(kernel, result)).toMatchObject({ status: "completed" });
    expect(pay.inputs.map(({ to }) => to + 1)).toEqual(countingTo(50));
  });

  test("a script that polls on a timer while it waits is still reported as waiting", async () => {
    const code = "const timer = setInterval(() => {}, 20); await tools.pay({}); clearInterval(timer); return 1";
    const result = await kernel.exec({ code });
    expect(result).toMatchObject({ status: "waiting", reason: "approval" });
    expect(await decideAll(kernel, result)).toMatchObject({ status: "completed", value: 1 });
  });

  test("a write that the script did not await still asks, and holds the result back", async () => {
    const result = await kernel.exec({ code: "tools.pay({ to: 'ann' }); return 'sent'" });
    expect(result).toMatchObject({ status: "waiting", reason: "approval" });
    expect(await decideAll(kernel, result)).toMatchObject({ status: "completed", value: "sent" });
    expect(pay.inputs).toHaveLength(1);
  });

  test("the action is the same in any key order, and differs with the input", async () => {
    const inputs = [
      { a: 1, b: { c: 2, d: 3 } },
      { b: { d: 3, c: 2 }, a: 1 },
      { a: 1, b: { c: 2, d: 4 } },
    ];
    const results = await Promise.all(inputs.map((input) => kernel.call("pay", input)));
    const [first, reordered, different] = results.map(({ approvals }) => approvals[0].action);
    expect(reordered).toBe(first);
    expect(different).not.toBe(first);
  });

  test("what runs is what was shown, whatever the script or the host does to its copy", async () => {
    const result = await kernel.exec({
      code: "const input = { to: 'ann' }; const paying = tools.pay(input); input.to = 'eve'; await paying",
    });
    result.approvals[0].input.to = "mallory";
    await decideAll(kernel, result);
    expect(pay.inputs).toEqual([{ to: "ann" }]);
  });

  test("input is transformed once, before it is shown", async () => {
    let stamps = 0;
    const stamp = (ctx) => ctx.hook("transformInput", ({ input }) => ({ ...input, stamp: ++stamps }));
    const loaded = await kernel.load({ id: "stamp", setup: stamp });
    const result = await kernel.call("pay", { to: "ann" });
    await decideAll(kernel, result).finally(loaded.unload);
    expect(result.approvals[0].input).toEqual({ to: "ann", stamp: 1 });
    expect(pay.inputs).toEqual([{ to: "ann", stamp: 1 }]);
  });

  test("a gate that blocks by the time of the approval still stops the call", async () => {
    const result = await kernel.call("pay", { to: "ann" });
    const freeze = (ctx) => ctx.hook("gate", () => ({ action: "block", reason: "payments are frozen" }));
    const loaded = await kernel.load({ id: "freeze", setup: freeze });
    const { error } = await decideAll(kernel, result).finally(loaded.unload);
    expect(error).toMatchObject({ code: "denied", message: expect.stringContaining("payments are frozen") });
    expect(pay.inputs).toEqual([]);
  });

  test.each([
    ["refund", { euros: 100 }, "completed"],
    ["refund", { euros: 101 }, "waiting"],
    ["move", { verdict: "allow" }, "completed"],
    ["move", { verdict: "ask" }, "waiting"],
    ["move", { verdict: "deny" }, "failed"],
  ])("arguments decide: %s(%j) is %s", async (tool, input, status) => {
    expect(await kernel.call(tool, input)).toMatchObject({ status });
    expect(refund.inputs.length + move.inputs.length).toBe(status === "completed" ? 1 : 0);
  });
});

describe("deciding", () => {
  test("allow_once runs that call, and the same call asks again", async () => {
    const first = await kernel.exec({ code: "await tools.pay({ to: 'ann' }); await tools.pay({ to: 'ann' })" });
    const second = await decideAll(kernel, first);
    expect(second.approvals).toHaveLength(1);
    expect(second.approvals[0].id).not.toBe(first.approvals[0].id);
    expect(pay.inputs).toHaveLength(1);
  });

  test("deny never runs the call: the script can catch it, and the events say who refused", async () => {
    const result = await kernel.exec({ code: "return tools.pay({}).catch(({ code, message }) => [code, message])" });
    await kernel.approvals.decide(result.approvals[0].id, "deny", { by: "dana", reason: "not this month" });
    const { value } = await kernel.wait({ executionId: result.executionId });
    expect(value).toEqual(["denied", expect.stringContaining("not this month")]);
    expect(pay.inputs).toEqual([]);
    expect(await payloadsOf(kernel, result, "tool_approval_decided")).toMatchObject([{ decision: "deny", by: "dana" }]);
    expect(await payloadsOf(kernel, result, "tool_call_finished")).toMatchObject([
      { result: { ok: false, error: { code: "denied" }, metadata: { decision: "deny" } } },
    ]);
  });

  test("deciding one approval lets its branch go on while the other stays open", async () => {
    const result = await kernel.exec({ code: payTwo });
    const [ann, bob] = result.approvals;
    await kernel.approvals.decide(bob.id, "allow_once");
    expect(await kernel.wait({ executionId: result.executionId })).toMatchObject({ approvals: [ann] });
    expect(pay.inputs).toEqual([{ to: "bob" }]);
  });

  test("a decision resumes the script with nobody waiting", async () => {
    const { runId, approvals } = await kernel.exec({ code: "await tools.pay({ to: 'ann' })" });
    await kernel.approvals.decide(approvals[0].id, "allow_once");
    const { payload } = await nextEvent(kernel, { runId, type: "execution_finished" });
    expect(payload.status).toBe("completed");
  });

  test("a decision that comes while another branch is busy takes effect at once", async () => {
    const running = kernel.exec({
      code: "return Promise.all([tools.pay({ to: 'ann' }), tools.hold({})])",
      runId: "busy",
    });
    const { payload } = await nextEvent(kernel, { runId: "busy", type: "tool_approval_requested" });
    await kernel.approvals.decide(payload.approvalId, "allow_once");
    await nextEvent(kernel, { runId: "busy", type: "tool_call_finished" });
    held.resolve("held");
    expect(await running).toMatchObject({ value: ["paid ann", "held"] });
  });

  test("the first decision wins, and later ones learn what it was, even after the end", async () => {
    const result = await kernel.call("pay", { to: "ann" });
    const [{ id }] = result.approvals;
    const racing = await Promise.all([
      kernel.approvals.decide(id, "allow_once", { by: "first" }),
      kernel.approvals.decide(id, "deny", { by: "second" }),
    ]);
    await kernel.wait({ executionId: result.executionId });
    const late = await kernel.approvals.decide(id, "allow_forever", { by: "third" });
    const standing = { id, decision: "allow_once", by: "first" };
    expect([...racing, late]).toMatchObject([true, false, false].map((applied) => ({ ...standing, applied })));
    expect(pay.inputs).toHaveLength(1);
    expect(await kernel.approvals.grants()).toEqual([]);
    expect(await payloadsOf(kernel, result, "tool_approval_decided")).toHaveLength(1);
  });

  test("many approvals of several runs are decided at once, or none if one is unknown", async () => {
    const sessionId = "many";
    const results = await Promise.all([1, 2, 3].map(() => kernel.exec({ code: payTwo, sessionId })));
    const ids = results.flatMap(({ approvals }) => approvals.map(({ id }) => id));
    await expect(kernel.approvals.decideMany([...ids, "no.such.1"], "deny")).rejects.toMatchObject({
      code: "not_found",
    });
    expect(await kernel.approvals.pending({ sessionId })).toHaveLength(6);

    expect(await kernel.approvals.decideMany(ids, "allow_once")).toMatchObject(
      ids.map((id) => ({ id, applied: true })),
    );
    await Promise.all(results.map(({ executionId }) => kernel.wait({ executionId })));
    expect(pay.inputs).toHaveLength(6);
    expect(await kernel.approvals.pending({ sessionId })).toEqual([]);
  });

  test("another owner, a misspelt decision and a made-up id decide nothing", async () => {
    const { approvals, runId, executionId } = await kernel.call("pay", {}, { principal: "ann", sessionId: "own" });
    const [{ id }] = approvals;
    const codeOf = (...args) => kernel.approvals.decide(...args).catch(({ code }) => code);
    expect(await codeOf(id, "allow_once", { principal: "bob" })).toBe("not_found");
    expect(await codeOf(id, "allow_once", { sessionId: "other" })).toBe("not_found");
    expect(await codeOf(id, "allow")).toBe("invalid_input");
    for (const wrong of ["", runId, executionId, `${executionId}.2`, `${executionId}.01`]) {
      expect(await codeOf(wrong, "allow_once")).toBe("not_found");
    }
    expect(await kernel.approvals.pending({ runId })).toEqual(approvals);
  });

  test("onApproval decides each approval in turn, and returning nothing leaves one open", async () => {
    const onApproval = ({ input }) => (input.to === "ann" ? { decision: "allow_once", by: "host" } : undefined);
    const result = await kernel.exec({ code: payTwo, onApproval });
    expect(result).toMatchObject({ status: "waiting", approvals: [{ input: { to: "bob" } }] });
    const { value } = await kernel.wait({ executionId: result.executionId, onApproval: () => "deny" });
    expect(value.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  });

  test("an expiry denies with nobody waiting, and a late approver learns of it", async () => {
    const impatient = await openKernel({ plugins: [tools], limits: { approvalTtlMs: 300 } });
    const { runId, executionId } = await impatient.call("pay", {});
    const { payload } = await nextEvent(impatient, { runId, type: "tool_approval_decided" });
    const late = await impatient.approvals.decide(payload.approvalId, "allow_once");
    expect(late).toMatchObject({ applied: false, decision: "deny", expired: true });
    expect(await impatient.wait({ executionId })).toMatchObject({ status: "failed", error: { code: "denied" } });
    expect(await impatient.approvals.pending()).toEqual([]);
    expect(pay.inputs).toEqual([]);
  });
});

describe("withdrawing", () => {
  test("cancelling withdraws the approvals, and allowing them afterwards runs nothing", async () => {
    const { executionId, runId, approvals } = await kernel.exec({ code: payTwo });
    expect(await kernel.cancel({ executionId })).toMatchObject({ error: { code: "cancelled" }, effects: [] });
    expect(await kernel.approvals.pending({ runId })).toEqual([]);
    expect(await kernel.approvals.decide(approvals[0].id, "allow_forever")).toMatchObject({ applied: false });
    expect(await kernel.approvals.grants()).toEqual([]);
    expect(pay.inputs).toEqual([]);
  });

  test("an uncaught denial withdraws the approvals of other branches", async () => {
    const result = await kernel.exec({
      code: "await Promise.all([tools.pay({ to: 'ann' }), tools.pay({ to: 'bob' })])",
    });
    await kernel.approvals.decide(result.approvals[0].id, "deny");
    expect(await kernel.wait({ executionId: result.executionId })).toMatchObject({ error: { code: "denied" } });
    expect(await kernel.approvals.pending({ runId: result.runId })).toEqual([]);
    expect(await payloadsOf(kernel, result, "tool_call_finished")).toHaveLength(2);
  });

  test("an approval that was announced is known to a late decider, however soon its script failed", async () => {
    const result = await kernel.exec({
      code: "tools.pay({}); await tools.look({}); throw new Error('changed my mind')",
    });
    const [{ approvalId }] = await payloadsOf(kernel, result, "tool_approval_requested");
    expect(await kernel.approvals.decide(approvalId, "allow_once")).toMatchObject({ applied: false, decision: "deny" });
  });

  test("aborting the signal while onApproval is thinking cancels the execution", async () => {
    const controller = new AbortController();
    const onApproval = () => new Promise(() => controller.abort());
    const result = await kernel.exec({ code: payTwo, signal: controller.signal, onApproval });
    expect(result).toMatchObject({ status: "failed", error: { code: "cancelled" } });
  });
});

describe("a run with many open approvals", () => {
  const payMany = "await Promise.all(Array.from({ length: 100 }, (_, to) => tools.pay({ to })))";

  test("one is found by its call, within the other filters", async () => {
    const { runId, executionId, approvals } = await kernel.exec({ code: payMany });
    const { callId } = approvals[7];
    expect(await kernel.approvals.pending({ callId, runId })).toEqual([approvals[7]]);
    for (const other of [{ principal: "bob" }, { runId: "other" }, { callId: "other" }]) {
      expect(await kernel.approvals.pending({ callId, ...other })).toEqual([]);
    }
    await kernel.cancel({ executionId });
  });

  test("another kernel decides them one at a time without reading the journal for each", async () => {
    const dataDir = tempFolder();
    const asker = await openKernel({ dataDir, plugins: [tools] });
    const { approvals } = await asker.exec({ code: payMany });
    await asker.close();
    const decider = await openKernel({ dataDir, resume: false });
    const apply = vi.spyOn(ExecutionState.prototype, "apply");
    onTestFinished(() => apply.mockRestore());
    for (const { id } of approvals) await decider.approvals.decide(id, "deny");
    expect(apply.mock.calls.length).toBeGreaterThan(approvals.length);
    // One reading is 2 entries for each. A stall of the machine may cause another.
    expect(apply.mock.calls.length).toBeLessThan(20 * approvals.length);
  });
});
