import { reduceRun } from "@postern/kernel";
import { RUN_MOVES } from "@postern/protocol";
import { describe, expect, test } from "vitest";
import { decideAll, payloadsOf, recordedWrite, sharedKernel } from "./fixtures/durable-desk.ts";
import { nextEvent, openKernel, pluginOf, tempFolder } from "./kit.ts";

const pay = recordedWrite();
const tools = pluginOf({ pay, shop_look: () => "look", shop_list: () => "list", mail_read: () => "read" });
const kernel = sharedKernel({ plugins: [tools] });
const start = (options) => kernel.runs.start({ goal: "Tidy up", ...options });
const illegal = { code: "illegal_move" };

/** The states that a run went through, having checked that each move was legal and that they rebuild the run. */
async function historyOf(runId, from = kernel) {
  const events = await from.events.list({ runId });
  expect(events.reduce(reduceRun, undefined)).toEqual(await from.runs.get(runId));
  const states = ["asking"];
  for (const { payload } of events.filter(({ type }) => type === "run_state_changed")) {
    expect(payload.from).toBe(states.at(-1));
    expect(RUN_MOVES[payload.from]).toContain(payload.to);
    states.push(payload.to);
  }
  return states;
}

describe("a run", () => {
  test("begins by asking, with the stated defaults", async () => {
    expect(await start()).toMatchObject({
      goal: "Tidy up",
      mode: "chat",
      state: "asking",
      stepIndex: 0,
      maxSteps: 25,
      failureCount: 0,
      maxFailures: 3,
      activeTarget: null,
      confidence: null,
    });
  });

  test.each([{ goal: undefined }, { mode: "phone" }, { maxSteps: 0 }, { maxstep: 3 }])(
    "refuses %o",
    async (options) => {
      await expect(start(options)).rejects.toMatchObject({ code: "invalid_input" });
    },
  );

  test("makes each legal move, and refuses each other one without a trace", async () => {
    const states = Object.keys(RUN_MOVES);
    for (const from of states) {
      for (const to of states) {
        const { id } = await start();
        if (from !== "asking") await kernel.runs.move(id, from);
        const legal = RUN_MOVES[from].includes(to);
        expect(await kernel.runs.move(id, to).catch((error) => error)).toMatchObject(legal ? { state: to } : illegal);
        expect((await historyOf(id)).at(-1)).toBe(legal ? to : from);
      }
    }
  });

  test("ends only once when two moves race", async () => {
    const { id } = await start();
    const moves = await Promise.allSettled([kernel.runs.move(id, "done"), kernel.runs.move(id, "failed")]);
    expect(moves).toMatchObject([{ status: "fulfilled" }, { reason: illegal }]);
  });

  test("counts every step, and fails on the one after maxSteps", async () => {
    const { id } = await start({ maxSteps: 3 });
    await Promise.all([1, 2, 3].map(() => kernel.runs.step(id)));
    expect(await kernel.runs.get(id)).toMatchObject({ stepIndex: 3, state: "asking" });
    expect(await kernel.runs.step(id)).toMatchObject({ state: "failed", reason: expect.stringContaining("maxSteps") });
    await expect(kernel.runs.step(id)).rejects.toMatchObject(illegal);
  });

  test("fails at maxFailures, with the last reason", async () => {
    const { id } = await start({ maxFailures: 2 });
    expect(await kernel.runs.countFailure(id, "first")).toMatchObject({ failureCount: 1, state: "asking" });
    expect(await kernel.runs.countFailure(id, "no button")).toMatchObject({
      reason: expect.stringContaining("no button"),
    });
    expect(await historyOf(id)).toEqual(["asking", "failed"]);
  });

  test("takes an active target and a confidence, and no other field", async () => {
    const { id } = await start();
    await kernel.runs.update(id, { activeTarget: "#save", confidence: 0.5 });
    expect(await kernel.runs.update(id, { confidence: null })).toMatchObject({
      activeTarget: "#save",
      confidence: null,
    });
    for (const fields of [{ confidence: 2 }, { state: "done" }]) {
      await expect(kernel.runs.update(id, fields)).rejects.toMatchObject({ code: "invalid_input" });
    }
    await historyOf(id);
  });

  test("that does not exist cannot be moved", async () => {
    expect(await kernel.runs.get("none")).toBeUndefined();
    await expect(kernel.runs.move("none", "done")).rejects.toMatchObject({ code: "not_found" });
  });

  test("is listed newest first, by owner and state, in pages", async () => {
    const sessionId = "listed";
    const [a, b, c] = [await start({ sessionId }), await start({ sessionId }), await start({ sessionId })];
    await kernel.runs.move(b.id, "done");
    const ids = async (filter) => (await kernel.runs.list({ sessionId, ...filter })).map(({ id }) => id);
    expect(await ids({ limit: 2 })).toEqual([c.id, b.id]);
    expect(await ids({ before: b.id })).toEqual([a.id]);
    expect(await ids({ state: "done" })).toEqual([b.id]);
    expect(await ids({ principal: "bob" })).toEqual([]);
  });
});

describe("executions in a run", () => {
  test.each([
    ["return 1", ["running", "done"]],
    ["throw new Error('no')", ["running", "failed"]],
    ["await tools.pay({})", ["running", "blocked", "running", "done"]],
  ])("the run of a bare %s follows it", async (code, states) => {
    const { runId } = await kernel.exec({ code, onApproval: () => "allow_once" });
    expect(await historyOf(runId)).toEqual(["asking", ...states]);
  });

  test("take the run's owner, and leave its ending to whoever started it", async () => {
    const { id: runId } = await start({ principal: "ann", sessionId: "hers" });
    await kernel.exec({ code: "throw new Error('no')", runId });
    const { approvals } = await kernel.call("pay", {}, { runId });
    expect(approvals).toMatchObject([{ principal: "ann", sessionId: "hers", runId }]);
    expect(await historyOf(runId)).toEqual(["asking", "running", "blocked"]);
  });

  test("keep it blocked until none of them needs a person", async () => {
    const { id: runId } = await start();
    const [first, second] = await Promise.all([1, 2].map(() => kernel.call("pay", {}, { runId })));
    await kernel.call("shop_look", {}, { runId });
    await decideAll(kernel, first);
    expect((await historyOf(runId)).at(-1)).toBe("blocked");
    await decideAll(kernel, second);
    expect((await historyOf(runId)).at(-1)).toBe("running");
  });

  test("keep it from being done, and are cancelled when it fails", async () => {
    const { id: runId } = await start();
    const { executionId } = await kernel.exec({ code: "await yield_control()", runId });
    const asking = await kernel.call("pay", {}, { runId });
    await kernel.runs.move(runId, "running");
    await expect(kernel.runs.move(runId, "done")).rejects.toMatchObject(illegal);
    await kernel.runs.move(runId, "failed", "Given up");
    for (const id of [executionId, asking.executionId]) {
      expect(await kernel.wait({ executionId: id })).toMatchObject({ error: { code: "cancelled" } });
    }
    expect(await kernel.approvals.pending({ runId })).toEqual([]);
    expect((await historyOf(runId)).at(-1)).toBe("failed");
  });

  test("are refused once it has ended", async () => {
    const { id: runId } = await start();
    await kernel.runs.move(runId, "done");
    expect(await kernel.exec({ code: "return 1", runId })).toMatchObject({ error: { code: "conflict" } });
  });

  test("share a run that the host names, whose state is still rebuilt from its events", async () => {
    const runId = "ticket.42";
    const first = await kernel.exec({ code: "return tools.pay({})", runId, onApproval: () => "allow_once" });
    const second = await kernel.exec({ code: "return 2", runId });
    expect([first.value, second.value]).toEqual(["ok", 2]);
    expect(await payloadsOf(kernel, { runId }, "execution_finished")).toHaveLength(2);
    expect((await kernel.events.list({ runId })).reduce(reduceRun, undefined)).toEqual(await kernel.runs.get(runId));
  });

  test("cannot revive a run that another kernel failed while they were pausing", async () => {
    const dataDir = tempFolder();
    const admin = await openKernel({ dataDir, resume: false });
    const decide = async ({ runId }) => void (await admin.runs.move(runId, "failed", "Given up"));
    const driver = await openKernel({ dataDir, plugins: [tools], policy: { decide } });
    for (let round = 0; round < 5; round++) {
      const { id: runId } = await driver.runs.start({ goal: "Pay" });
      await driver.call("pay", {}, { runId });
      await nextEvent(driver, { runId, type: "execution_finished" });
      expect((await driver.runs.get(runId)).state).toBe("failed");
      await historyOf(runId, driver);
    }
  });
});

describe("a run's tools", () => {
  const visibleIn = async (runId) => (await kernel.describe({ runId })).tools.map(({ name }) => name).sort();

  test("narrow, and never widen", async () => {
    const { id: runId } = await start({ tools: ["shop_*"] });
    expect(await visibleIn(runId)).toEqual(["shop_list", "shop_look"]);
    await kernel.runs.narrow(runId, ["shop_look", "mail_*"]);
    await kernel.runs.narrow(runId, ["*"]);
    expect(await visibleIn(runId)).toEqual(["shop_look"]);
    expect(await kernel.call("shop_look", {}, { runId })).toMatchObject({ value: "look" });
    expect(await kernel.call("mail_read", {}, { runId })).toMatchObject({ error: { code: "not_found" } });
    expect(await kernel.exec({ code: "await tools.shop_list({})", runId })).toMatchObject({ status: "failed" });
  });

  test("narrow for a call that is waiting for approval too", async () => {
    const { id: runId } = await start();
    const paused = await kernel.exec({ code: "await tools.pay({ narrowed: true })", runId });
    await kernel.runs.narrow(runId, ["shop_*"]);
    expect(await decideAll(kernel, paused)).toMatchObject({ error: { code: "denied" } });
    expect(pay.inputs).not.toContainEqual({ narrowed: true });
  });
});

test("a run has one holder at a time, who can tell whether it still is", async () => {
  const dataDir = tempFolder();
  const [here, there] = [await openKernel({ dataDir }), await openKernel({ dataDir })];
  const { id } = await here.runs.start({ goal: "Hold it" });
  const hold = await here.runs.hold(id);
  expect([hold.isHeld(), await here.runs.hold(id), await there.runs.hold(id)]).toEqual([true, undefined, undefined]);
  await hold.release();
  expect([hold.isHeld(), (await there.runs.hold(id)).isHeld()]).toEqual([false, true]);
});
