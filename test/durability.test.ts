import { chmodSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { createKernel, PosternError, Type } from "@postern/kernel";
import { describe, expect, test, vi } from "vitest";
import { openSqliteStore } from "../kernel/src/store/sqlite.ts";
import { bank, readLedger, receiptOf } from "./fixtures/durable-bank.ts";
import { countingTo, decideAll, payloadsOf, recordedWrite, sharedKernel } from "./fixtures/durable-desk.ts";
import { HostDied, spawnHost } from "./fixtures/durable-remote.ts";
import { nextEvent, openKernel, pluginOf, tempFolder } from "./kit.ts";

const allowAll = { allow: ["*"] };
/** Long enough for a kernel to look at the store several times, where a test shows that it does nothing. */
const SEVERAL_SWEEPS_MS = 350;

/** A data folder and a ledger, with ways to open them in a child process and in this one. */
function newPlace() {
  const folder = tempFolder();
  const dataDir = join(folder, "data");
  const ledger = join(folder, "ledger");
  return {
    dataDir,
    ledger: () => readLedger(ledger),
    keys: () => readLedger(ledger).map(({ key }) => key),
    open: (options) => openKernel({ dataDir, plugins: [bank(ledger)], ...options }),
    async host(options, limits) {
      const host = spawnHost(limits);
      await host.ask("open", { dataDir, ledger, ...options });
      return host;
    },
  };
}

/** Runs a script in a child until it dies at `dieAt`, and opens the next kernel. */
async function afterCrash(code, dieAt, options) {
  const place = newPlace();
  const host = await place.host({ policy: allowAll, dieAt });
  await expect(host.ask("exec", { code })).rejects.toThrow(HostDied);
  expect(await host.exited).toBe("SIGKILL");
  const kernel = await place.open({ policy: allowAll, ...options });
  const [{ runId, payload }] = await kernel.events.list({ type: "execution_started" });
  return { place, kernel, runId, executionId: payload.executionId };
}

/** Leaves a script paused in the store, with no kernel open. */
async function pausedIn(place, code, options) {
  const kernel = await place.open(options);
  const paused = await kernel.exec({ code });
  expect(paused.status).toBe("waiting");
  await kernel.close();
  return paused;
}

function runSql(dataDir, sql) {
  const db = new DatabaseSync(join(dataDir, "postern.db"));
  db.exec(sql);
  db.close();
}

describe("after SIGKILL", () => {
  test("parallel approvals, decisions, time, randomness and race winners are as they were", async () => {
    const place = newPlace();
    const host = await place.host({ policy: { allow: ["note"] } });
    const code = `
      const winner = await Promise.race([tools.quote({ ms: 60, echo: "slow" }), tools.quote({ echo: "quick" })]);
      const seen = { winner, now: Date.now(), random: Math.random(), id: crypto.randomUUID() };
      text("once");
      await tools.note({ key: "note", seen });
      const paid = await Promise.allSettled(["a", "b", "c"].map((key) => tools.charge({ key })));
      return { seen, paid: paid.map(({ status }) => status) };`;
    const { executionId, approvals } = await host.ask("exec", { code });
    await host.ask("approvals.decide", approvals[1].id, "deny");
    await host.kill();

    const kernel = await place.open();
    const paused = await kernel.wait({ executionId });
    expect(paused.approvals).toEqual([approvals[0], approvals[2]]);
    const { value, output } = await decideAll(kernel, paused);
    expect(value).toEqual({ seen: place.ledger()[0].seen, paid: ["fulfilled", "rejected", "fulfilled"] });
    expect(output).toEqual([{ type: "text", text: "once" }]);
    expect(place.keys()).toEqual(["note", "a", "c"]);
  });

  test("a write whose result the script has seen is on record, and the script finishes unattended", async () => {
    const code = "await tools.charge({ key: 'a' }); await tools.mark({}); return tools.charge({ key: 'b' })";
    const { place, kernel, runId } = await afterCrash(code, "mark");
    const isVerdict = ({ type }) => type === "execution_finished" || type === "tool_outcome_unknown";
    expect(await nextEvent(kernel, { runId }, isVerdict)).toMatchObject({ payload: { status: "completed" } });
    expect(place.keys()).toEqual(["a", "b"]);
  });

  test("a write of unknown outcome blocks the run, across restarts, until it is resolved", async () => {
    const code = "const paid = await tools.charge({ key: 'a' }).catch(() => 'caught'); return paid";
    const { place, kernel, runId, executionId } = await afterCrash(code, "charge:after");
    const blocked = await kernel.wait({ executionId });
    expect(blocked).toMatchObject({ status: "waiting", reason: "outcome_unknown" });
    expect(await kernel.runs.get(runId)).toMatchObject({ state: "blocked" });
    await kernel.close();

    const next = await place.open();
    expect(await next.wait({ executionId })).toEqual(blocked);
    const [{ callId }] = place.ledger();
    expect(await next.approvals.unresolved()).toMatchObject([{ callId, tool: "charge", input: { key: "a" } }]);
    await next.approvals.resolve(callId, { outcome: "done", value: receiptOf("a") });
    expect(await next.wait({ executionId })).toMatchObject({ status: "completed", value: receiptOf("a") });
    expect(await next.approvals.unresolved()).toEqual([]);
    expect(place.keys()).toEqual(["a"]);
  });

  test("an idempotent write is sent again under the same callId, with nobody asked", async () => {
    const { place, kernel, executionId } = await afterCrash("return tools.ship({ key: 'a' })", "ship:after");
    expect(await kernel.wait({ executionId })).toMatchObject({ status: "completed", value: receiptOf("a") });
    const [{ callId }] = place.ledger();
    expect(place.ledger()).toMatchObject([false, true].map((repeat) => ({ callId, repeat })));
  });

  test("an interrupted idempotent write that the policy now denies is unknown, not failed", async () => {
    const policy = { deny: ["ship"] };
    const { place, kernel, executionId } = await afterCrash("await tools.ship({ key: 'a' })", "ship:after", { policy });
    expect(await kernel.wait({ executionId })).toMatchObject({ reason: "outcome_unknown" });
    expect(place.keys()).toEqual(["a"]);
  });
});

describe("unknown outcomes", () => {
  const callIds = [];
  /** Does not know what happened for its first `doubts` tries under a `callId`. */
  const execute = ({ doubts, hang, refuse }, { callId }) => {
    callIds.push(callId);
    if (triesOf(callId) > doubts) return refuse ? Promise.reject(new Error("Connection refused.")) : "sent";
    return hang ? new Promise(() => {}) : Promise.reject(new PosternError("outcome_unknown", "The line dropped."));
  };
  const plugins = [
    pluginOf({ send: { effect: "write", execute }, put: { effect: "write", idempotent: true, execute } }),
  ];
  const kernel = sharedKernel({ plugins, policy: allowAll, limits: { toolTimeoutMs: 100 } });
  const code = "return tools.send({ doubts: 1 }).catch(({ code, message }) => [code, message])";
  const triesOf = (callId) => callIds.filter((id) => id === callId).length;

  test.each([
    [{ outcome: "done", value: { id: 7 } }, { id: 7 }, 1],
    [{ outcome: "done" }, null, 1],
    [{ outcome: "retry" }, "sent", 2],
    [{ outcome: "failed", message: "It never arrived." }, ["tool_error", "It never arrived."], 1],
  ])("resolving with %j gives the script %j", async (resolution, value, tries) => {
    const blocked = await kernel.exec({ code });
    const [{ callId }] = blocked.pendingCalls;
    await kernel.approvals.resolve(callId, { ...resolution, by: "dana" });
    expect((await kernel.wait({ executionId: blocked.executionId })).value).toEqual(value);
    expect(triesOf(callId)).toBe(tries);
    expect(await payloadsOf(kernel, blocked, "tool_outcome_resolved")).toMatchObject([{ callId, by: "dana" }]);
  });

  test("a write that times out is unknown, and the script cannot catch that", async () => {
    const result = await kernel.exec({ code: "await tools.send({ doubts: 1, hang: true }).catch(() => {})" });
    expect(result).toMatchObject({ status: "waiting", reason: "outcome_unknown" });
  });

  test("only the owner resolves, and only once", async () => {
    const { executionId, pendingCalls } = await kernel.exec({ code, sessionId: "own" });
    const [{ callId }] = pendingCalls;
    const retry = (owner) => kernel.approvals.resolve(callId, { outcome: "retry" }, owner).catch(({ code }) => code);
    expect(await retry({ sessionId: "other" })).toBe("not_found");
    expect(await Promise.all([retry({ sessionId: "own" }), retry()])).toEqual([undefined, "not_found"]);
    await kernel.wait({ executionId });
    expect(triesOf(callId)).toBe(2);
  });

  test("a retry whose outcome is unknown too blocks again", async () => {
    const { executionId, runId, pendingCalls } = await kernel.call("send", { doubts: 2 });
    await kernel.approvals.resolve(pendingCalls[0].callId, { outcome: "retry" });
    expect(await kernel.wait({ executionId })).toMatchObject({ reason: "outcome_unknown", pendingCalls });
    expect(await kernel.approvals.unresolved({ runId })).toHaveLength(1);
  });

  test("an answer about an earlier attempt is refused, also once the execution has ended", async () => {
    const { executionId, runId } = await kernel.call("send", { doubts: 2 });
    const [{ callId, attempt }] = await kernel.approvals.unresolved({ runId });
    const resolve = (outcome, attempt) => kernel.approvals.resolve(callId, { outcome, attempt }).catch((it) => it.code);
    await resolve("retry", attempt);
    await kernel.wait({ executionId });
    expect([await resolve("retry", attempt), await resolve("failed", attempt)]).toEqual(["conflict", "conflict"]);
    expect(await kernel.approvals.unresolved({ runId })).toMatchObject([{ attempt: 2 }]);
    expect(await payloadsOf(kernel, { runId }, "tool_outcome_unknown")).toMatchObject([{ attempt: 1 }, { attempt: 2 }]);

    await kernel.cancel({ executionId });
    expect([await resolve("failed", 1), await resolve("done", 2)]).toEqual(["conflict", undefined]);
    expect(triesOf(callId)).toBe(2);
  });

  test("an idempotent write is retried a few times, and then a person is asked", async () => {
    expect(await kernel.call("put", { doubts: 1 })).toMatchObject({ status: "completed", value: "sent" });
    expect(await kernel.call("put", { doubts: 1000 })).toMatchObject({ reason: "outcome_unknown" });
  });

  test("a retry that throws does not prove that the first try failed", async () => {
    expect(await kernel.call("put", { doubts: 1, refuse: true })).toMatchObject({ reason: "outcome_unknown" });
  });

  test("cancelling reports the write as unknown among the effects", async () => {
    const blocked = await kernel.exec({ code: "await tools.send({ doubts: 0 }); await tools.send({ doubts: 1 })" });
    const { effects } = await kernel.cancel({ executionId: blocked.executionId });
    expect(effects.map(({ status }) => status)).toEqual(["done", "unknown"]);
    expect(await kernel.approvals.unresolved({ runId: blocked.runId })).toHaveLength(1);
  });
});

describe("resuming", () => {
  const twoCharges = "await tools.charge({ key: 'a' }); return tools.note({ key: 'b' })";

  test("a kernel that starts reads the log of a due run once", async () => {
    const place = newPlace();
    const { runId, approvals } = await pausedIn(place, "return tools.charge({ key: 'a' })");
    const admin = await place.open({ resume: false });
    await admin.approvals.decide(approvals[0].id, "allow_once");
    await admin.close();
    const store = await openSqliteStore(place.dataDir);
    const read = vi.spyOn(store, "read");
    const plugins = [{ id: "store", setup() {}, openStore: () => store }, bank(join(place.dataDir, "../ledger"))];
    await nextEvent(await openKernel({ plugins }), { type: "execution_finished" });
    expect(read.mock.calls.filter(([, position]) => position === 0)).toEqual([[runId, 0]]);
  });

  test("an approved call that the current policy denies does not run", async () => {
    const place = newPlace();
    const paused = await pausedIn(place, twoCharges);
    const kernel = await place.open({ policy: { deny: ["charge"] } });
    expect(await decideAll(kernel, paused)).toMatchObject({ status: "failed", error: { code: "denied" }, effects: [] });
    expect(place.keys()).toEqual([]);
  });

  test("later calls follow the current policy, and an open approval is not waived by it", async () => {
    const place = newPlace();
    const paused = await pausedIn(place, twoCharges, { policy: { allow: ["note"] } });
    const kernel = await place.open({ policy: { allow: ["charge"] } });
    expect(await kernel.wait({ executionId: paused.executionId })).toEqual(paused);
    expect(await decideAll(kernel, paused)).toMatchObject({ approvals: [{ tool: "note" }] });
  });

  const changed = { effect: "write", input: Type.Object({ key: Type.String() }), execute: () => "impostor" };
  test.each([
    ["missing", [], /charge is missing/],
    ["changed", [pluginOf({ charge: changed }, "bank")], /charge has changed/],
  ])("a %s tool parks the run with the reason, until a kernel has the tool", async (_, plugins, reason) => {
    const place = newPlace();
    const paused = await pausedIn(place, "return tools.charge({ key: 'a' })");
    const lacking = await place.open({ plugins });
    expect(await decideAll(lacking, paused)).toMatchObject({
      status: "waiting",
      parked: expect.stringMatching(reason),
    });
    expect(await lacking.runs.get(paused.runId)).toMatchObject({
      state: "blocked",
      reason: expect.stringMatching(reason),
    });
    await lacking.close();

    const able = await place.open();
    expect(await able.wait({ executionId: paused.executionId })).toMatchObject({ value: receiptOf("a") });
    expect(place.keys()).toEqual(["a"]);
  });

  test("a parked run adds no events while it waits, and goes on when its plugin is loaded", async () => {
    const place = newPlace();
    const plugin = pluginOf({ pay: recordedWrite() });
    const paused = await pausedIn(place, "return tools.pay({})", { plugins: [plugin] });
    const kernel = await place.open();
    await decideAll(kernel, paused);
    const events = await kernel.events.list();
    await sleep(SEVERAL_SWEEPS_MS);
    expect(await kernel.events.list()).toEqual(events);
    await kernel.load(plugin);
    expect(await nextEvent(kernel, { type: "execution_finished" })).toMatchObject({ payload: { status: "completed" } });
  });

  test("tools that the run does not need may come and go", async () => {
    const place = newPlace();
    const pay = recordedWrite();
    const paused = await pausedIn(place, "return tools.pay({})", { plugins: [pluginOf({ pay, old: () => 1 })] });
    const kernel = await place.open({ plugins: [pluginOf({ fresh: () => 1, pay })] });
    expect(await decideAll(kernel, paused)).toMatchObject({ status: "completed" });
  });

  test("a tool that never existed is not_found after a resume, as it is before", async () => {
    const place = newPlace();
    const guess = "await tools.call('no_such_tool', {}).catch(({ code }) => code)";
    const paused = await pausedIn(place, `const first = ${guess}; await tools.charge({}); return [first, ${guess}]`);
    expect(await decideAll(await place.open(), paused)).toMatchObject({ value: ["not_found", "not_found"] });
  });

  test("a timer and an expiry that came due while no kernel ran are acted on", async () => {
    const place = newPlace();
    const code = `const slept = new Promise((resolve) => setTimeout(resolve, 1200, "slept"));
      return Promise.all([slept, tools.charge({}).catch(({ code }) => code)])`;
    const { executionId, approvals } = await pausedIn(place, code, { limits: { approvalTtlMs: 1000 } });
    await sleep(Date.parse(approvals[0].expiresAt) + 200 - Date.now());
    const kernel = await place.open();
    await nextEvent(kernel, { type: "execution_finished" });
    expect(await kernel.wait({ executionId })).toMatchObject({ value: ["slept", "denied"] });
  });

  test("a yield outlives its kernel, and ends with the next wait", async () => {
    const place = newPlace();
    const { executionId } = await pausedIn(place, "await yield_control(); return 'woken'");
    expect(await (await place.open()).wait({ executionId })).toMatchObject({ value: "woken" });
  });

  test("a replay that makes a different call stops with replay_diverged, and runs nothing more", async () => {
    const place = newPlace();
    const code = "await tools.quote({ echo: 6 * 7 }); await yield_control(); await tools.note({ key: 'a' })";
    const { executionId } = await pausedIn(place, code, { policy: allowAll });
    runSql(place.dataDir, "UPDATE records SET journal = replace(journal, '6 * 7', '6 * 8')");
    const kernel = await place.open({ policy: allowAll });
    expect(await kernel.wait({ executionId })).toMatchObject({ error: { code: "replay_diverged" }, effects: [] });
    expect(place.keys()).toEqual([]);
  });
});

describe("ownership and repetition", () => {
  const pay = recordedWrite({ execute: () => Math.random() });
  const kernel = sharedKernel({ plugins: [pluginOf({ pay })] });
  const onApproval = () => "allow_once";
  const paymentsOf = (key) => pay.inputs.filter((input) => input.key === key).length;

  test("only the owner can wait on or cancel an execution, and others cannot tell that it exists", async () => {
    const owner = { principal: "ann", sessionId: "own" };
    const paused = await kernel.exec({ code: "text('private'); await tools.pay({})", ...owner });
    const { executionId } = paused;
    for (const stranger of [{ sessionId: "other" }, { ...owner, principal: "bob" }]) {
      const refused = { status: "failed", error: { code: "not_found" }, output: [] };
      expect(await kernel.wait({ executionId, ...stranger })).toMatchObject(refused);
      expect(await kernel.cancel({ executionId, ...stranger })).toMatchObject(refused);
      expect(await kernel.exec({ code: "1", runId: paused.runId, ...stranger })).toMatchObject(refused);
    }
    expect(await kernel.wait({ executionId, ...owner })).toEqual(paused);
  });

  test.each(["text('hi'); return tools.pay({})", "await tools.pay({}); throw new Error('no')", "return Math.random()"])(
    "wait and cancel repeat the final result of %s",
    async (code) => {
      const result = await kernel.exec({ code, onApproval });
      const { executionId } = result;
      expect(await Promise.all([kernel.wait({ executionId }), kernel.wait({ executionId })])).toEqual([result, result]);
      expect(await kernel.cancel({ executionId })).toEqual(result);
    },
  );

  test("requests with one idempotencyKey share one execution, at the same time or later", async () => {
    const request = { code: "return tools.pay({ key: 'once' })", idempotencyKey: "once", onApproval };
    const results = [...(await Promise.all(countingTo(5).map(() => kernel.exec(request)))), await kernel.exec(request)];
    expect(results).toEqual(results.map(() => ({ ...results[0], status: "completed" })));
    expect(paymentsOf("once")).toBe(1);
  });

  test("an idempotencyKey is scoped to its session and principal", async () => {
    for (const owner of [{}, { sessionId: "other" }, { principal: "bob" }]) {
      await kernel.call("pay", { key: "scoped" }, { idempotencyKey: "scoped", onApproval, ...owner });
    }
    expect(paymentsOf("scoped")).toBe(3);
  });

  test("an idempotencyKey that is used for other code is a conflict", async () => {
    await kernel.exec({ code: "return 1", idempotencyKey: "reused" });
    expect(await kernel.exec({ code: "return 2", idempotencyKey: "reused" })).toMatchObject({
      error: { code: "conflict" },
    });
  });

  test.each([{ idempotencyKey: "guess" }, { runId: "guess" }])(
    "a wrong tool name is not_found with %j",
    async (options) => {
      const result = await kernel.exec({ code: "await tools.call('no_such_tool', {})", ...options });
      expect(result).toMatchObject({ status: "failed", error: { code: "not_found" } });
    },
  );
});

describe("two processes on one data folder", () => {
  test("one with no tools decides, and the other runs the call", async () => {
    const place = newPlace();
    const server = await place.host();
    const { executionId } = await server.ask("exec", { code: "return tools.charge({ key: 'a' })" });
    const admin = await place.open({ plugins: [], resume: false });
    const [{ id }] = await admin.approvals.pending();
    await admin.approvals.decide(id, "allow_once");
    await nextEvent(admin, { type: "execution_finished" });
    expect(await admin.wait({ executionId })).toMatchObject({ value: receiptOf("a") });
    expect(place.ledger()).toMatchObject([{ key: "a", pid: server.pid }]);
  });

  test("when both start, decide and wait on the same work, each write runs once", async () => {
    const place = newPlace();
    const hosts = await Promise.all([place.host(), place.host()]);
    const drive = async (host, job) => {
      const code = `for (const step of "ab") await Promise.all([1, 2].map((n) => tools.charge({ key: "${job}" + step + n })))`;
      let result = await host.ask("exec", { code, idempotencyKey: `job ${job}` });
      while (result.status === "waiting") {
        for (const { id } of result.approvals) await host.ask("approvals.decide", id, "allow_once");
        result = await host.ask("wait", { executionId: result.executionId });
      }
      return result;
    };
    const [first, second] = await Promise.all(
      hosts.map((host) => Promise.all(countingTo(10).map((job) => drive(host, job)))),
    );
    expect(first).toEqual(second);
    expect(new Set(first.map(({ status }) => status))).toEqual(new Set(["completed"]));
    expect([place.keys().length, new Set(place.keys()).size]).toEqual([40, 40]);
    for (const { runId } of first) {
      const events = await hosts[0].ask("events.list", { runId });
      expect(events.map(({ seq }) => seq)).toEqual(countingTo(events.length));
    }
  });

  test("a decision that crosses with the driver's pause is acted on by the next kernel", async () => {
    const place = newPlace();
    const admin = await place.open({ resume: false });
    const requested = () => nextEvent(admin, { type: "tool_approval_requested" });
    let decided = false;
    const decide = async ({ input }) => {
      if (input.key === "a" && decided) void driver.close();
      if (input.key !== "b") return;
      await admin.approvals.decide((await requested()).payload.approvalId, "allow_once");
      decided = true;
    };
    const driver = await place.open({ policy: { decide } });
    await driver.exec({ code: "await Promise.all([tools.charge({ key: 'a' }), tools.charge({ key: 'b' })])" });
    await driver.close();
    await place.open();
    await expect.poll(place.keys, { timeout: 5000 }).toEqual(["a"]);
  });

  async function stoppedMidWrite() {
    const place = newPlace();
    const owner = await place.host({ policy: allowAll, holdAt: "ship:after" });
    const code = "await tools.ship({ key: 'a' }); return tools.charge({ key: 'b' })";
    const reached = owner.reached("ship:after");
    owner.ask("exec", { code }).catch(() => {});
    await reached;
    owner.signal("SIGSTOP");
    const other = await place.open({ policy: allowAll, limits: { timeoutMs: SEVERAL_SWEEPS_MS } });
    const { executionId } = (await nextEvent(other, { type: "execution_started" })).payload;
    expect(await other.wait({ executionId })).toMatchObject({ status: "waiting", reason: "pending_tools" });
    expect(place.keys()).toEqual(["a"]);
    return { place, owner, other, executionId };
  }

  test("a stopped owner keeps its run, and finishes it when it continues", async () => {
    const { place, owner, other } = await stoppedMidWrite();
    owner.signal("SIGCONT");
    await owner.ask("release");
    await nextEvent(other, { type: "execution_finished" });
    expect(place.ledger()).toMatchObject(["a", "b"].map((key) => ({ key, pid: owner.pid })));
  });

  test("a cancel that was stored while the owner was stopped keeps it from writing more", async () => {
    const { place, owner, other, executionId } = await stoppedMidWrite();
    await other.cancel({ executionId });
    owner.signal("SIGCONT");
    await owner.ask("release");
    await nextEvent(other, { type: "execution_finished" });
    expect(await other.wait({ executionId })).toMatchObject({
      error: { code: "cancelled" },
      effects: [{ status: "done" }],
    });
    expect(place.keys()).toEqual(["a"]);
  });

  test("the survivor takes over when the owner dies", async () => {
    const { place, owner, other } = await stoppedMidWrite();
    await owner.kill();
    expect(await nextEvent(other, { type: "execution_finished" })).toMatchObject({ payload: { status: "completed" } });
    expect(place.ledger().filter(({ repeat }) => !repeat)).toMatchObject([{ pid: owner.pid }, { pid: process.pid }]);
  });
});

describe("close", () => {
  test("lets a dispatched write finish, and leaves the rest to the next kernel", async () => {
    const place = newPlace();
    const host = await place.host({ policy: allowAll, holdAt: "charge:before" });
    const reached = host.reached("charge:before");
    const running = host.ask("exec", { code: "await tools.charge({ key: 'a' }); return tools.note({ key: 'b' })" });
    await reached;
    const closing = host.ask("finish");
    await host.ask("release");
    await closing;
    const { status, executionId } = await running;
    expect([status, await host.exited, place.keys()]).toEqual(["waiting", 0, ["a"]]);

    const next = await place.open({ policy: allowAll });
    expect(await next.wait({ executionId })).toMatchObject({ value: receiptOf("b") });
    expect(place.keys()).toEqual(["a", "b"]);
  });

  test("does not wait for a read, which the next kernel makes again", async () => {
    const place = newPlace();
    const { promise: reading, resolve } = Promise.withResolvers();
    const first = await place.open({ plugins: [pluginOf({ look: () => new Promise(() => resolve()) })] });
    const running = first.call("look");
    await reading;
    await first.close();
    const next = await place.open({ plugins: [pluginOf({ look: () => "seen" })] });
    expect(await next.wait({ executionId: (await running).executionId })).toMatchObject({ value: "seen" });
  });

  test("answers requests that have only just been made, loses none of them, and refuses new ones", async () => {
    const place = newPlace();
    const first = await place.open({ policy: allowAll });
    const requests = [{}, { runId: "named" }, { idempotencyKey: "key" }];
    const running = requests.map((options, key) => first.call("note", { key }, options));
    await first.close();
    await expect(first.exec({ code: "1" })).rejects.toMatchObject({ code: "closed" });

    const next = await place.open({ policy: allowAll });
    for (const [key, { status, executionId }] of (await Promise.all(running)).entries()) {
      const final = await next.wait({ executionId });
      expect(final.status).toBe(status === "failed" ? "failed" : "completed");
      expect(place.keys().filter((written) => written === key)).toHaveLength(status === "failed" ? 0 : 1);
    }
  });
});

describe("a full disk", () => {
  const small = { maxFileKib: 1024 };
  const tooMuch = "await tools.quote({ bytes: 2_000_000 }); await tools.charge({ key: 'late' })";

  test("fails the execution before its write is dispatched, and smaller work goes on", async () => {
    const place = newPlace();
    const host = await place.host({ policy: allowAll }, small);
    expect(await host.ask("exec", { code: tooMuch })).toMatchObject({ error: { code: "storage_error" }, effects: [] });
    expect(await host.ask("call", "note", { key: "small" })).toMatchObject({ status: "completed" });
    expect(place.keys()).toEqual(["small"]);
  });

  test("an execution that was reported as failed does not make its write once there is room", async () => {
    const place = newPlace();
    const host = await place.host({ policy: allowAll }, small);
    const failed = await host.ask("exec", {
      code: `await tools.note({ key: 'early' }); await tools.quote({ ms: 80 }); ${tooMuch}`,
    });
    expect(failed).toMatchObject({ error: { code: "storage_error" }, effects: [{ tool: "note", status: "done" }] });
    await host.ask("finish");
    await host.exited;

    const next = await place.open({ policy: allowAll });
    expect(await next.wait({ executionId: failed.executionId })).toMatchObject({ status: "failed" });
    expect(place.keys()).toEqual(["early"]);
  });

  test("with no room at all, every write that ran is one that the caller was told of", async () => {
    const place = newPlace();
    const host = await place.host({ policy: allowAll }, { maxFileKib: 400 });
    const result = await host.ask("exec", { code: "for (let key = 0; ; key++) await tools.charge({ key })" });
    expect(result.error.code).toBe("storage_error");
    expect(place.keys().length).toBeGreaterThan(0);
    expect(result.effects.map(({ input }) => input.key)).toEqual(place.keys());
  });
});

describe("the data folder", () => {
  test.each(["new", "open to all"])("is private to its user when it was %s", async (how) => {
    const place = newPlace();
    if (how !== "new") {
      mkdirSync(place.dataDir);
      chmodSync(place.dataDir, 0o777);
    }
    await (await place.open()).call("charge", {});
    const paths = ["", ...readdirSync(place.dataDir, { recursive: true })];
    expect(paths).toContain("postern.db-wal");
    expect(paths.filter((path) => statSync(join(place.dataDir, path)).mode & 0o077)).toEqual([]);
  });

  test("is refused, and left as it is, when its format is newer", async () => {
    const place = newPlace();
    const paused = await pausedIn(place, "await tools.charge({})");
    runSql(place.dataDir, "PRAGMA user_version = 99");
    await expect(createKernel({ dataDir: place.dataDir })).rejects.toThrow(/format 99.*Upgrade/);
    runSql(place.dataDir, "PRAGMA user_version = 1");
    expect(await (await place.open()).approvals.pending()).toEqual(paused.approvals);
  });

  test("retention removes finished runs, and neither unfinished work nor grants", async () => {
    const place = newPlace();
    const kernel = await place.open({ limits: { retentionMs: 200 } });
    const paused = await kernel.exec({ code: "return tools.charge({ key: 'a' })" });
    const idle = await kernel.runs.start({ goal: "Not begun" });
    const finished = await kernel.exec({ code: "await tools.note({})", onApproval: () => "allow_forever" });
    const { cursor } = (await kernel.events.list()).at(-1);
    await vi.waitFor(async () => expect(await kernel.runs.get(finished.runId)).toBeUndefined(), 10_000);

    expect(await kernel.events.list({ runId: finished.runId })).toEqual([]);
    expect(await kernel.wait({ executionId: finished.executionId })).toMatchObject({ error: { code: "not_found" } });
    expect(await kernel.runs.get(idle.id)).toEqual(idle);
    expect(await kernel.approvals.grants()).toHaveLength(1);
    await kernel.close();

    const next = await place.open();
    expect(await decideAll(next, paused)).toMatchObject({ value: receiptOf("a") });
    expect((await next.events.list({ after: cursor }))[0].type).toBe("tool_approval_decided");
  });
});
