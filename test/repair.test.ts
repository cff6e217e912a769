import { resultForModel, runModelTool } from "@postern/kernel";
import { preview } from "@postern/preview";
import { repair } from "@postern/repair";
import { describe, expect, test } from "vitest";
import { CANCEL_ALL, decideOne, shop } from "./fixtures/shop.ts";
import { openKernel, tempFolder } from "./kit.ts";

async function open({ count = 4, more = {}, service = shop(count, more), ...options } = {}) {
  const kernel = await openKernel({
    plugins: [service.plugin, preview(), repair()],
    policy: { allow: ["*"] },
    ...options,
  });
  const fix = ({ executionId }, code, more = {}) => kernel.exec({ code, repairs: executionId, ...more });
  return { service, kernel, fix };
}

const diesAfter = (count) =>
  `for (const [n, id] of (await tools.orders()).entries()) { if (n === ${count}) null.x; await tools.cancel({ id }); }`;
const idsOf = ({ made }) => made.map(([, { id }]) => id);

describe("a repair", () => {
  test("gets the recorded results of the writes that were made, with fresh reads, and asks about none of them", async () => {
    const { service, kernel, fix } = await open({ count: 40, policy: {} });
    let asked = 0;
    const onApproval = () => ++asked && "allow_once";
    const failed = await kernel.exec({ code: diesAfter(20), onApproval });
    expect(resultForModel(failed).error.message).toContain(`repairs: "${failed.executionId}". The 20 writes`);
    const result = await fix(failed, CANCEL_ALL, { onApproval });
    expect(result.value).toEqual(service.orders.map((id, n) => ({ id, receipt: n + 1 })));
    expect([idsOf(service), asked, service.reads]).toEqual([service.orders, 40, 2]);
    const finished = await kernel.events.list({ runId: result.runId, type: "tool_call_finished" });
    expect(finished.filter(({ payload }) => payload.result.metadata.answeredBy === "repair")).toHaveLength(20);
  });

  test("counts equal writes, whatever the order of their keys or the size of their input", async () => {
    const { service, kernel, fix } = await open();
    const write = (fields) => `await tools.cancel({ ${fields} });`;
    const [one, other] = [write('id: "a", pad: "x".repeat(9000)'), write('pad: "x".repeat(9000), id: "a"')];
    await fix(await kernel.exec({ code: `${one.repeat(2)} null.x` }), other.repeat(3));
    expect(service.made).toHaveLength(3);
  });

  test("reuses the writes that were in flight when the script failed, and makes a failed write again", async () => {
    let tries = 0;
    const flaky = { effect: "write", execute: () => (++tries === 1 ? Promise.reject(new Error("Busy.")) : "ok") };
    const { service, kernel, fix } = await open({ more: { flaky } });
    const code = 'return Promise.all([tools.flaky(), tools.cancel({ id: "a" }), tools.cancel({ id: "b" })])';
    expect((await fix(await kernel.exec({ code }), code)).value).toMatchObject(["ok", { id: "a" }, { id: "b" }]);
    expect([tries, idsOf(service)]).toEqual([2, ["a", "b"]]);
  });

  test("asks before a different write to a tool with an unmatched one, under allow and under a grant", async () => {
    const debit = "await tools.setBalance({ to: (await tools.balance()) - 10 });";
    const allowed = await open();
    const waiting = await allowed.fix(
      await allowed.kernel.exec({ code: `${debit} null.x` }),
      `await tools.cancel({}); ${debit}`,
    );
    expect(waiting.approvals).toMatchObject([
      { tool: "setBalance", input: { to: 80 }, reason: expect.stringContaining("not matched") },
    ]);
    expect(allowed.service.balance).toBe(90);

    const { service, kernel, fix } = await open({ policy: {} });
    const onApproval = () => "allow_forever";
    await kernel.call("setBalance", { to: 80 }, { onApproval });
    service.balance = 100;
    expect((await fix(await kernel.exec({ code: `${debit} null.x`, onApproval }), debit)).status).toBe("waiting");
  });

  test("inherits along a chain, through repairs that match nothing, and across restarts", async () => {
    const [dataDir, service] = [tempFolder(), shop(6)];
    let failed = await (await open({ dataDir, service })).kernel.exec({ code: diesAfter(2) });
    for (const code of ["this is not code", diesAfter(1), diesAfter(4)]) {
      const { kernel, fix } = await open({ dataDir, service });
      failed = await fix(failed, code);
      expect(failed.effects.map(({ input }) => input.id)).toEqual(idsOf(service));
      expect(failed.error.message).toContain(failed.executionId);
      await kernel.close();
    }
    expect((await (await open({ dataDir, service })).fix(failed, CANCEL_ALL)).status).toBe("completed");
    expect(idsOf(service)).toEqual(service.orders);
  });

  test("keeps its count when it is resumed", async () => {
    const [dataDir, service] = [tempFolder(), shop()];
    const first = await open({ dataDir, service });
    const write = 'await tools.cancel({ id: "a" });';
    const failed = await first.kernel.exec({ code: `${write} null.x` });
    const { executionId } = await first.fix(failed, `${write} await yield_control(); ${write}`);
    await first.kernel.close();
    expect((await (await open({ dataDir, service })).kernel.wait({ executionId })).status).toBe("completed");
    expect(idsOf(service)).toEqual(["a", "a"]);
  });

  test("is the only successor, even in a race between kernels, and a refused one cannot be repaired in its place", async () => {
    const [dataDir, service] = [tempFolder(), shop()];
    const [one, other] = [await open({ dataDir, service }), await open({ dataDir, service })];
    const failed = await one.kernel.exec({ code: diesAfter(2) });
    const results = await Promise.all([one, other, one].map(({ fix }) => fix(failed, CANCEL_ALL)));
    const winner = results.find(({ status }) => status === "completed");
    const losers = results.filter((result) => result !== winner);
    expect(losers).toMatchObject(
      Array(2).fill({ error: { code: "conflict", message: expect.stringContaining(winner.executionId) } }),
    );
    expect((await one.fix(losers[0], CANCEL_ALL)).error.code).toBe("conflict");
    expect(idsOf(service)).toEqual(service.orders);
  });

  test("is refused for what has not failed, and for another's execution", async () => {
    const { service, kernel, fix } = await open();
    const failed = await kernel.exec({ code: diesAfter(1) });
    const codeOf = async (...args) => (await fix(...args)).error.code;
    expect(await codeOf(await kernel.exec({ code: "return 1" }), CANCEL_ALL)).toBe("conflict");
    expect(await codeOf(await kernel.exec({ code: "await yield_control()" }), CANCEL_ALL)).toBe("conflict");
    expect(await codeOf({ executionId: "nothing" }, CANCEL_ALL)).toBe("not_found");
    expect(await codeOf(failed, CANCEL_ALL, { sessionId: "other" })).toBe("not_found");
    expect(await codeOf(failed, CANCEL_ALL, { principal: "other" })).toBe("not_found");
    expect(service.made).toHaveLength(1);
    expect(
      (await runModelTool(kernel, "code_mode_exec", { code: CANCEL_ALL, repairs: failed.executionId })).status,
    ).toBe("completed");
    expect(service.made).toHaveLength(4);
  });

  test.each([
    [{ outcome: "done", value: "by hand" }, "by hand", 1],
    [{ outcome: "failed" }, "sent", 2],
  ])("is refused while an outcome is unknown, and then follows %j", async (resolution, value, tries) => {
    let calls = 0;
    const lost = () => Promise.reject(Object.assign(new Error("No answer."), { code: "outcome_unknown" }));
    const { kernel, fix } = await open({
      more: { send: { effect: "write", execute: () => (++calls === 1 ? lost() : "sent") } },
    });
    const code = "return tools.send()";
    const { executionId, pendingCalls } = await kernel.exec({ code });
    const failed = await kernel.cancel({ executionId });
    expect(failed.error.message).toContain("Once a person has resolved");
    const refused = await fix(failed, code);
    expect(refused.error).toMatchObject({ code: "conflict", message: expect.stringContaining("unknown") });
    await kernel.approvals.resolve(pendingCalls[0].callId, resolution);
    expect([(await fix(refused, code)).value, calls]).toEqual([value, tries]);
  });

  test("can be previewed, with a plan of only what is left", async () => {
    const { service, kernel, fix } = await open();
    const waiting = await fix(await kernel.exec({ code: diesAfter(2) }), CANCEL_ALL, { preview: true });
    expect(waiting.approvals[0].plan.map(({ input }) => input.id)).toEqual(["o2", "o3"]);
    expect((await decideOne(kernel, waiting)).value).toHaveLength(4);
    expect(idsOf(service)).toEqual(service.orders);
  });

  test("follows a previewed script that failed, whose plan it does not take over", async () => {
    const { service, kernel, fix } = await open({ policy: {} });
    const failed = await decideOne(kernel, await kernel.exec({ code: CANCEL_ALL, preview: true }), "allow_once", {
      strike: [2],
    });
    expect(failed.effects).toHaveLength(2);
    expect((await fix(failed, CANCEL_ALL)).approvals).toMatchObject([{ input: { id: "o2" } }]);
    expect(idsOf(service)).toEqual(["o0", "o1"]);
  });
});

describe("a line that was struck out of a plan", () => {
  test.each([
    ["a repair", ({ executionId }) => ({ repairs: executionId })],
    ["a later script of the run", ({ runId }) => ({ runId })],
  ])("asks in %s, though its tool is allowed", async (_, following) => {
    const { service, kernel } = await open();
    const failed = await decideOne(kernel, await kernel.exec({ code: CANCEL_ALL, preview: true }), "allow_once", {
      strike: [0],
    });
    const { approvals } = await kernel.exec({ code: CANCEL_ALL, ...following(failed) });
    expect([approvals, service.made]).toMatchObject([
      [{ input: { id: "o0" }, reason: expect.stringContaining("refused") }],
      [],
    ]);
  });
});

describe("within a run, without the option", () => {
  test("repeating a failed execution's write asks, and other writes and other runs do not", async () => {
    const { service, kernel } = await open();
    const failed = await kernel.exec({ code: diesAfter(1), runId: "job" });
    expect((await kernel.call("cancel", { id: "new" }, { runId: "job" })).status).toBe("completed");
    const again = await kernel.exec({ code: CANCEL_ALL, runId: "job" });
    expect(again.approvals).toMatchObject([
      { input: { id: "o0" }, reason: expect.stringContaining(failed.executionId) },
    ]);
    expect((await kernel.call("cancel", { id: "o0" }, { runId: "job" })).status).toBe("waiting");
    expect(idsOf(service)).toEqual(["o0", "new"]);
    expect((await kernel.exec({ code: CANCEL_ALL })).status).toBe("completed");
  });

  test("a failure that made no write says nothing of repairs", async () => {
    const { kernel } = await open();
    expect((await kernel.exec({ code: "await tools.broken()" })).error.message).toBe("The service is down.");
  });
});
