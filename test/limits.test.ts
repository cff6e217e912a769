import { createKernel } from "@postern/kernel";
import { describe, expect, test } from "vitest";
import { completed, failed, jsonSize, latch, sharedKernel } from "./fixtures/host-kernels.ts";
import { sandboxesOf, withPeakRss } from "./fixtures/host-processes.ts";
import { nextEvent, openKernel, pluginOf } from "./kit.ts";

const echo = (input) => input;
const write = (execute) => ({ effect: "write", execute });
const open = (limits, tools = {}, policy = { allow: ["*"] }) =>
  openKernel({ limits, policy, plugins: [pluginOf({ echo, ...tools })] });
const naming = (code, limit) => ({ code, message: expect.stringContaining(limit) });
const range = (length) => Array.from({ length }, (_, index) => index);

async function toEnd(kernel, first) {
  let result = first;
  while (result.status === "waiting") result = await kernel.wait({ executionId: result.executionId });
  return result;
}

test.each([
  [{ cpuMS: 5 }, /limits\.cpuMS.*cpuMs/],
  [{ cpuMs: 0 }, /limits\.cpuMs/],
  [{ memoryMb: "64" }, /limits\.memoryMb/],
  [{ maxPendingToolCalls: 1.5 }, /limits\.maxPendingToolCalls/],
  [{ timeoutMs: Number.POSITIVE_INFINITY }, /limits\.timeoutMs/],
  [{ toolTimeoutMs: 2 ** 31 }, /limits\.toolTimeoutMs/],
])("the setting %j is refused by name", async (limits, message) => {
  await expect(createKernel({ dataDir: ":memory:", limits })).rejects.toThrow(message);
});

describe("cpuMs", () => {
  const slow = () => new Promise((resolve) => setTimeout(resolve, 400));
  const { exec, value, error } = sharedKernel({ limits: { cpuMs: 200 }, plugins: [pluginOf({ echo, slow })] });

  test.each([
    ["calls", "await tools.echo({})"],
    ["timers", "await new Promise((resolve) => setTimeout(resolve))"],
  ])("adds up across %s", async (_, pause) => {
    const code = `for (let round = 0; round < 2000; round++) { ${pause}; for (let n = 0; n < 2e6; n++) Math.sin(n) }`;
    expect(await error(code)).toMatchObject(naming("timeout", "cpuMs"));
  });

  test("does not count waiting for tools or timers", async () => {
    expect(await value("await Promise.all([tools.slow(), new Promise((r) => setTimeout(r, 400))]); return 1")).toBe(1);
  });

  test("cannot be caught, and keeps what was printed before the last call", async () => {
    const result = await exec("text('began'); await tools.echo({}); try { for (;;); } catch {} finally { return 1 }");
    expect(failed(result).code).toBe("timeout");
    expect(result.output).toEqual([{ type: "text", text: "began" }]);
  });
});

test("timeoutMs answers waiting, and the execution goes on without a waiter", async () => {
  const hold = latch();
  const kernel = await open({ timeoutMs: 100 }, { hold: hold.execute });
  const { executionId, runId } = await kernel.exec({ code: "text('began'); return await tools.hold({ n: 1 })" });
  await hold.reached();
  expect(await kernel.wait({ executionId })).toMatchObject({
    status: "waiting",
    reason: "pending_tools",
    pendingCalls: [{ tool: "hold", input: { n: 1 } }],
    output: [{ text: "began" }],
  });
  hold.open();
  await nextEvent(kernel, { runId, type: "execution_finished" });
  expect(completed(await kernel.wait({ executionId }))).toEqual({ n: 1 });
  expect(hold.calls).toHaveLength(1);
});

describe("maxLifetimeMs", () => {
  const hold = latch();
  const { kernel, exec, error } = sharedKernel({
    limits: { maxLifetimeMs: 700 },
    policy: {},
    plugins: [pluginOf({ hold: hold.execute, gated: write(echo) })],
  });

  test("ends a script that sleeps, ticks, computes or waits for a tool", async () => {
    const scripts = [
      "await new Promise((resolve) => setTimeout(resolve, 1e9))",
      "await new Promise(() => setInterval(() => {}, 5))",
      "for (;;);",
      "await tools.hold({})",
    ];
    for (const found of await Promise.all(scripts.map((code) => error(code)))) {
      expect(found).toMatchObject(naming("timeout", "maxLifetimeMs"));
    }
    expect(hold.calls.every(({ signal }) => signal.aborted)).toBe(true);
  });

  test("does not count the wait for a person", async () => {
    const { executionId, approvals } = await exec("return await tools.gated({ n: 1 })");
    await error("await new Promise((resolve) => setTimeout(resolve, 1e9))");
    await kernel().approvals.decide(approvals[0].id, "allow_once");
    expect(completed(await kernel().wait({ executionId }))).toEqual({ n: 1 });
  });
});

describe("toolTimeoutMs", () => {
  const [read, written] = [latch(), latch()];
  const { exec, value } = sharedKernel({
    limits: { toolTimeoutMs: 100, maxPendingToolCalls: 1 },
    plugins: [pluginOf({ echo: async (input) => input, read: read.execute, write: write(written.execute) })],
  });

  test("aborts a read, which throws timeout, and is not charged to the calls queued behind it", async () => {
    const code = "return await Promise.all([tools.read().catch((e) => [e.code, e.message]), tools.echo({})])";
    expect(await value(code)).toEqual([["timeout", expect.stringContaining("toolTimeoutMs")], {}]);
    expect(read.calls[0].signal.aborted).toBe(true);
  });

  test("aborts a write, whose outcome is unknown and cannot be caught", async () => {
    const result = await exec("return await tools.write().catch(() => 'caught')");
    expect(result).toMatchObject({ status: "waiting", reason: "outcome_unknown", pendingCalls: [{ tool: "write" }] });
    expect(written.calls.map(({ signal }) => signal.aborted)).toEqual([true]);
  });
});

test("approvalTtlMs denies the call as expired", async () => {
  const kernel = await open({ approvalTtlMs: 300 }, { gated: write(echo) }, {});
  const { executionId, runId } = await kernel.exec({ code: "await tools.gated({})" });
  await nextEvent(kernel, { runId, type: "execution_finished" });
  expect(failed(await kernel.wait({ executionId }))).toMatchObject(naming("denied", "expired"));
});

describe("memory", () => {
  const keep = (mb) => `const kept = Array.from({ length: ${mb} }, () => new Uint8Array(2 ** 20).fill(1));`;

  test("memoryMb bounds one execution, and the next has all of it again", async () => {
    const kernel = await open({ memoryMb: 32 });
    expect(failed(await kernel.exec({ code: keep(64) }))).toMatchObject(naming("memory_limit", "memoryMb"));
    for (const _ of range(6)) expect(completed(await kernel.exec({ code: `${keep(20)} kept.length` }))).toBe(20);
  });

  test("a result that does not fit in memoryMb fails as memory_limit", async () => {
    const rows = () => range(600_000).map((id) => ({ id, tags: [] }));
    const kernel = await open({ memoryMb: 8 }, { rows });
    expect(failed(await kernel.exec({ code: "(await tools.rows()).length" })).code).toBe("memory_limit");
  });

  test("scripts that together need more than sandboxMemoryMb all complete within it", async () => {
    const hold = latch();
    const kernel = await open({ sandboxMemoryMb: 256 }, { hold: hold.execute });
    const code = `${keep(40)} await tools.hold({}); return kept.length`;
    const { result, peakMb } = await withPeakRss(async () => {
      const running = range(10).map((index) => kernel.exec({ code, sessionId: `s${index}` }));
      await Promise.race([hold.reached(10), ...running]);
      hold.open();
      return Promise.all(running);
    });
    expect(result.map(completed)).toEqual(range(10).map(() => 40));
    expect(hold.calls).toHaveLength(10);
    expect(peakMb).toBeLessThan(256 * 1.5);
  });

  test("idle scripts are parked to make room, with no restart of the sandbox", async () => {
    const hold = latch();
    const kernel = await open({ sandboxMemoryMb: 320 }, { hold: hold.execute });
    const code = `${keep(20)} await tools.hold({}); return kept.length`;
    await kernel.exec({ code: "1" });
    const pids = async () => (await sandboxesOf()).map(({ pid }) => pid);
    const before = await pids();
    const running = [];
    for (const index of range(16)) {
      running.push(kernel.exec({ code }));
      await hold.reached(index + 1);
    }
    expect(await pids()).toEqual(before);
    hold.open();
    expect((await Promise.all(running)).map(completed)).toEqual(range(16).map(() => 20));
  });

  test("a script over sandboxMemoryMb is told of that limit, and not of a memoryMb that it kept to", async () => {
    const kernel = await open({ memoryMb: 1024, sandboxMemoryMb: 192 });
    expect(failed(await kernel.exec({ code: keep(600) }))).toMatchObject(naming("memory_limit", "sandboxMemoryMb"));
  });
});

describe("maxPendingToolCalls", () => {
  test("5,000 calls at once all complete, in order, 32 at a time", async () => {
    const started = [];
    let [inFlight, peak] = [0, 0];
    const count = async ({ n }) => {
      started.push(n);
      peak = Math.max(peak, ++inFlight);
      await new Promise(setImmediate);
      inFlight--;
      return n;
    };
    const kernel = await open({}, { count });
    const code = "await Promise.all(Array.from({ length: 5000 }, (_, n) => tools.count({ n })))";
    expect(completed(await kernel.exec({ code }))).toEqual(range(5000));
    expect(started).toEqual(range(5000));
    expect(peak).toBe(32);
  });

  test("is counted for each execution, and not for a call that waits for approval", async () => {
    const hold = latch();
    const kernel = await open({ maxPendingToolCalls: 1 }, { hold: hold.execute, gated: write(echo) }, {});
    const code = "await Promise.all([tools.gated({}), tools.hold({})])";
    const running = [kernel.exec({ code }), kernel.exec({ code })];
    await hold.reached(2);
    hold.open();
    expect(await Promise.all(running)).toMatchObject([{ reason: "approval" }, { reason: "approval" }]);
  });

  test("a failure drops the queued calls, and waits for the write in flight", async () => {
    const hold = latch();
    const broken = async () => {
      await hold.reached();
      throw new Error("no");
    };
    const watch = (_, { signal }) => new Promise(() => signal.addEventListener("abort", hold.open));
    const kernel = await open({ maxPendingToolCalls: 3 }, { hold: write(hold.execute), broken, watch });
    const code = "await Promise.all([tools.broken(), tools.watch(), ...[0, 1, 2, 3].map((n) => tools.hold({ n }))])";
    const result = await kernel.exec({ code });
    expect(failed(result).code).toBe("tool_error");
    expect(result.effects).toMatchObject([{ input: { n: 0 }, status: "done" }]);
    expect(hold.calls.map(({ signal }) => signal.aborted)).toEqual([false]);
  });
});

describe("sizes and counts", () => {
  let calls = 0;
  const tools = { count: () => ++calls, text: ({ unit, times }) => unit.repeat(times), size: write(jsonSize), echo };
  const { kernel, exec, value, error } = sharedKernel({
    limits: { cpuMs: 2000, maxToolCalls: 50, maxSourceBytes: 300, maxValueBytes: 2000, maxJournalBytes: 40_000 },
    plugins: [pluginOf(tools)],
  });

  test("maxToolCalls allows that many, and the next cannot be caught", async () => {
    expect(await value("for (let n = 0; n < 50; n++) await tools.count(); return 1")).toBe(1);
    calls = 0;
    expect(await error("for (;;) await tools.count().catch(() => {})")).toMatchObject(
      naming("limit_exceeded", "maxToolCalls"),
    );
    expect(calls).toBe(50);
    expect(await error("for (;;) tools.count()")).toMatchObject(naming("limit_exceeded", "maxToolCalls"));
  });

  test("maxSourceBytes counts bytes", async () => {
    expect(await value("return 1".padEnd(300))).toBe(1);
    for (const code of ["return 1".padEnd(301), `return "${"é".repeat(150)}"`]) {
      expect(await error(code)).toMatchObject(naming("limit_exceeded", "maxSourceBytes"));
    }
  });

  test.each([
    "tools.size({ s: 'x'.repeat(1993) })",
    "tools.size({ s: '€'.repeat(700) })",
    "tools.text({ unit: 'x', times: 1999 })",
    "tools.text({ unit: '€', times: 700 })",
  ])("maxValueBytes refuses %s, catchably", async (call) => {
    expect(await value(`await ${call}.catch(({ code, message }) => ({ code, message }))`)).toEqual(
      naming("limit_exceeded", "maxValueBytes"),
    );
  });

  test("maxValueBytes allows that many, and holds for a direct call", async () => {
    expect(await value("await tools.size({ s: 'x'.repeat(1992) })")).toBe(2000);
    expect(failed(await kernel().call("size", { s: "x".repeat(1993) })).code).toBe("limit_exceeded");
  });

  test.each(["tools.text({ unit: 'x', times: 1900 })", "tools.size({ s: 'x'.repeat(1900) })"])(
    "maxJournalBytes ends a loop over %s",
    async (call) => {
      expect(failed(await exec(`for (;;) await ${call}`))).toMatchObject(naming("limit_exceeded", "maxJournalBytes"));
    },
  );

  test("maxJournalBytes counts bytes", async () => {
    const code = "for (let n = 0; n < 30; n++) await tools.text({ unit: '€', times: 600 })";
    expect(await error(code)).toMatchObject(naming("limit_exceeded", "maxJournalBytes"));
  });
});

describe("maxOutputBytes", () => {
  const maxOutputBytes = 1000;
  const { kernel, exec } = sharedKernel({ limits: { maxOutputBytes }, plugins: [pluginOf({ echo })] });
  const sizeOf = (result) => ("value" in result ? jsonSize(result.value) : 0) + jsonSize(result.output);

  test.each([
    "return '😀\\n'.repeat(5000)",
    "return Array.from({ length: 5000 }, (_, id) => ({ id }))",
    "return Object.fromEntries(Array.from({ length: 5000 }, (_, id) => ['key' + id, id]))",
    "return { a: { b: { c: ['é'.repeat(5000)] } } }",
    "for (let n = 0; n < 5000; n++) console.error(n); return 1",
    "for (let n = 0; n < 50; n++) { json({ n, pad: 'x'.repeat(99) }); await tools.echo({}) } return 1",
    "text('\"'.repeat(5000)); return '\\0'.repeat(5000)",
    "text('x'.repeat(600)); return 'y'.repeat(600)",
  ])("cuts and marks %s", async (code) => {
    const result = await exec(code);
    expect(result).toMatchObject({ status: "completed", truncated: true });
    expect(sizeOf(result)).toBeLessThanOrEqual(maxOutputBytes);
    expect(sizeOf(result)).toBeGreaterThan(maxOutputBytes / 2);
    expect(JSON.stringify([result.value, result.output])).toContain("…");
  });

  test.each(["return 'x'.repeat(996)", "text('x'.repeat(400)); return 'y'.repeat(400)"])(
    "leaves %s whole",
    async (code) => {
      const result = await exec(code);
      expect(completed(result)).not.toContain("…");
      expect(result).not.toHaveProperty("truncated");
    },
  );

  test("a flood of output leaves room for the value", async () => {
    expect(completed(await exec("for (let n = 0; n < 5000; n++) text(n); return { total: 7 }"))).toEqual({ total: 7 });
  });

  test.each(["null.x", "await yield_control()"])("bounds the output of a script that goes on to %s", async (end) => {
    expect(sizeOf(await exec(`for (let n = 0; n < 5000; n++) text(n); ${end}`))).toBeLessThanOrEqual(maxOutputBytes);
  });

  test("does not cut what a script receives, but cuts a direct call's result", async () => {
    expect(completed(await exec("(await tools.echo({ s: 'x'.repeat(5000) })).s.length"))).toBe(5000);
    const result = await kernel().call("echo", { s: "x".repeat(5000) });
    expect(result.truncated).toBe(true);
    expect(sizeOf(result)).toBeLessThanOrEqual(maxOutputBytes);
  });
});

describe("maxLiveExecutions and maxQueuedExecutions", () => {
  test("sessions take turns, so a busy one does not starve another", async () => {
    const hold = latch();
    const kernel = await open({ maxLiveExecutions: 1 }, { hold: hold.execute });
    const names = ["a0", "a1", "a2", "a3", "b0", "b1", "c0"];
    const running = names.map((name) =>
      kernel.exec({ code: `await tools.hold({ name: "${name}" })`, sessionId: name[0] }),
    );
    await hold.reached();
    hold.open();
    (await Promise.all(running)).forEach(completed);
    expect(hold.calls.map(({ input }) => input.name)).toEqual(["a0", "a1", "b0", "c0", "a2", "b1", "a3"]);
  });

  test("a full queue refuses, and a cancelled execution leaves it without having run", async () => {
    const hold = latch();
    const kernel = await open({ maxLiveExecutions: 1, maxQueuedExecutions: 1 }, { hold: hold.execute });
    const controller = new AbortController();
    const live = kernel.exec({ code: "await tools.hold({ n: 0 })" });
    const queued = kernel.exec({ code: "await tools.hold({ n: 1 })", signal: controller.signal });
    expect(failed(await kernel.exec({ code: "1" }))).toMatchObject(naming("limit_exceeded", "maxQueuedExecutions"));
    controller.abort();
    expect(failed(await queued).code).toBe("cancelled");
    const next = kernel.exec({ code: "await tools.hold({ n: 2 })" });
    hold.open();
    expect([completed(await live), completed(await next)]).toEqual([{ n: 0 }, { n: 2 }]);
    expect(hold.calls).toHaveLength(2);
  });

  test("with no queue, one execution after another is never refused", async () => {
    const kernel = await open({ maxLiveExecutions: 1, maxQueuedExecutions: 0 }, { gated: write(echo) }, {});
    for (const n of range(20)) expect(completed(await kernel.exec({ code: `${n}` }))).toBe(n);
    for (const code of ["await tools.gated({})", "await yield_control()"]) {
      expect((await kernel.exec({ code })).status).toBe("waiting");
      expect(completed(await kernel.exec({ code: "1" }))).toBe(1);
    }
  });

  test("a burst far over the live limit all completes", async () => {
    const kernel = await open({ maxLiveExecutions: 8 });
    const running = range(300).map((n) =>
      kernel.exec({ code: `await tools.echo({ n: ${n} })`, sessionId: `s${n % 7}` }),
    );
    expect((await Promise.all(running)).map((result) => completed(result).n)).toEqual(range(300));
  });
});

describe("cancelling", () => {
  const { kernel, exec, load } = sharedKernel({ limits: { maxPendingToolCalls: 2, timeoutMs: 300 } });

  test("aborts the calls in flight, drops the queued ones, and runs no catch or finally", async () => {
    const hold = latch();
    await load(pluginOf({ hold: hold.execute }));
    const running = exec(
      "try { await Promise.all([1, 2, 3].map((n) => tools.hold({ n }))) } finally { tools.hold({}) }",
    );
    await hold.reached(2);
    expect(failed(await kernel().cancel({ executionId: hold.calls[0].executionId })).code).toBe("cancelled");
    expect(failed(await toEnd(kernel(), await running)).code).toBe("cancelled");
    expect(hold.calls.map(({ signal }) => signal.aborted)).toEqual([true, true]);
  });

  test.each([
    ["done", (resolve) => resolve("made it")],
    ["unknown", (_, reject) => reject(new Error("aborted"))],
    ["unknown", () => {}],
  ])("reports an aborted write as %s", async (status, onAbort) => {
    const controller = new AbortController();
    const save = (_, { signal }) =>
      new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => onAbort(resolve, reject));
        controller.abort();
      });
    await load(pluginOf({ save: write(save) }));
    const result = await toEnd(kernel(), await exec("await tools.save({})", { signal: controller.signal }));
    expect(result).toMatchObject({ error: { code: "cancelled" }, effects: [{ tool: "save", status }] });
  });

  test.each(["for (;;);", "await new Promise((resolve) => setTimeout(resolve, 1e9))", "await yield_control()"])(
    "ends %s",
    async (code) => {
      const { executionId, status } = await exec(code);
      expect(status).toBe("waiting");
      expect(failed(await kernel().cancel({ executionId })).code).toBe("cancelled");
      expect(failed(await kernel().wait({ executionId })).code).toBe("cancelled");
    },
  );

  test("gives the final result even if a write takes longer than timeoutMs to stop", async () => {
    const hold = latch();
    await load(pluginOf({ hold: write(hold.execute) }));
    const { executionId } = await exec("await tools.hold({})");
    await hold.reached();
    expect(failed(await kernel().cancel({ executionId })).code).toBe("cancelled");
  });

  test("with a signal that is aborted already runs nothing", async () => {
    const hold = latch();
    await load(pluginOf({ hold: hold.execute }));
    expect(failed(await exec("await tools.hold({})", { signal: AbortSignal.abort() })).code).toBe("cancelled");
    expect(hold.calls).toEqual([]);
  });

  test("leaves a finished execution as it was, and finds neither an unknown one nor another session's", async () => {
    const done = await toEnd(kernel(), await exec("return 1"));
    expect(await kernel().cancel({ executionId: done.executionId })).toEqual(done);
    const { executionId } = await exec("await yield_control(); return 2", { sessionId: "mine" });
    expect(failed(await kernel().cancel({ executionId, sessionId: "theirs" })).code).toBe("not_found");
    expect(failed(await kernel().cancel({ executionId: "absent" })).code).toBe("not_found");
    expect(completed(await toEnd(kernel(), await kernel().wait({ executionId })))).toBe(2);
  });
});
