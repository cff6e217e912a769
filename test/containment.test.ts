import { setMaxListeners } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { describe, expect, test, vi } from "vitest";
import { completed, failed, latch, sharedKernel } from "./fixtures/host-kernels.ts";
import { isRunning, sandboxesOf, startBusyHost, withPeakRss } from "./fixtures/host-processes.ts";
import { openKernel, pluginOf } from "./kit.ts";

const echo = (input) => input;
const patience = { timeout: 10_000 };

async function signalSandbox(signal) {
  const sandboxes = await sandboxesOf();
  expect(sandboxes).toHaveLength(1);
  process.kill(sandboxes[0].pid, signal);
  return sandboxes[0].pid;
}

describe("a runaway", () => {
  const limits = { cpuMs: 300, memoryMb: 32, sandboxMemoryMb: 256, maxToolCalls: 500 };
  const { exec, value, load } = sharedKernel({ limits });
  const spent = ["timeout", "memory_limit"];

  test.each([
    ["loops", "do {} while (true)", ["timeout"]],
    ["chains microtasks", "const again = () => queueMicrotask(again); again()", ["timeout"]],
    ["loops in a timer", "await new Promise(() => setTimeout(() => { while (true); }))", ["timeout"]],
    ["backtracks", "/^(\\w+\\s?)*$/.test('word'.repeat(30) + '!')", ["timeout"]],
    ["computes in a built-in that cannot be interrupted", "(3n ** 400000000n) % 10n", spent],
    ["recurses", "(function down() { down() })()", ["script_error"]],
    ["fills the heap", "const all = new Map(); while (true) all.set(all.size, [all.size])", spent],
    ["allocates at one stroke", "new Array(3e7).fill(0.5).length", spent],
    ["aborts V8", "'ab'.repeat(2 ** 27).split('').length", spent],
    ["allocates outside the heap", "const all = []; while (true) all.push(new Intl.Collator('de'))", spent],
    ["grows a buffer", "new ArrayBuffer(8).transfer(2 ** 30).byteLength", ["memory_limit"]],
    ...["Base64", "Hex"].map((form) => [
      `fills its memory from ${form}`,
      `const text = "A".repeat(8e6), all = []; while (true) all.push(Uint8Array.from${form}(text))`,
      ["memory_limit"],
    ]),
    ["loops while its value is read", "return [new Proxy({}, { ownKeys() { while (true); } })]", ["timeout"]],
    [
      "loops while its error is read",
      "throw new (class extends Error { get name() { while (true); } })()",
      ["timeout"],
    ],
    ["returns a value nested without end", "const f = () => ({ get next() { return f() } }); f()", ["unserializable"]],
    ["returns a huge sparse array", "return new Array(2 ** 31)", [...spent, "script_error"]],
    ["floods the output", "while (true) json({ line: 'x'.repeat(1000) })", ["timeout"]],
    ["floods timers", "while (true) setTimeout(() => {}, 1e6)", spent],
    ["floods rejections", "while (true) Promise.reject(new Error('x'))", spent],
    ["calls without end", "while (true) await tools.echo({})", ["limit_exceeded", "timeout"]],
  ])("that %s ends, and its neighbour makes each call once", async (_, code, codes) => {
    const hold = latch();
    await load(pluginOf({ echo, hold: { effect: "write", execute: hold.execute } }));
    const neighbour = value("[await tools.hold({ n: 1 }), await tools.hold({ n: 2 })]", { sessionId: "other" });
    await hold.reached();
    const { result, peakMb } = await withPeakRss(() => exec(code));
    hold.open();
    expect(codes).toContain(failed(result).code);
    expect(peakMb).toBeLessThan(limits.sandboxMemoryMb * 1.5);
    expect(await neighbour).toEqual([{ n: 1 }, { n: 2 }]);
    expect(hold.calls).toHaveLength(2);
  });

  test("that takes the process down after a write is failed with that write listed, and made once", async () => {
    const save = vi.fn(() => null);
    await load(pluginOf({ save: { effect: "write", execute: save } }));
    const result = await exec("await tools.save({}); 'ab'.repeat(2 ** 27).split('')");
    expect(spent).toContain(failed(result).code);
    expect(result.effects).toMatchObject([{ tool: "save", status: "done" }]);
    expect(save).toHaveBeenCalledOnce();
  });
});

describe("computing scripts", () => {
  const { exec, value, load } = sharedKernel({ limits: { cpuMs: 60_000, memoryMb: 32, sandboxMemoryMb: 256 } });

  test("do not keep a short one from being answered", async () => {
    const begun = latch();
    begun.open();
    await load(pluginOf({ begin: begun.execute }));
    const controller = new AbortController();
    const spinning = [1, 2, 3, 4].map(() => exec("await tools.begin(); for (;;);", { signal: controller.signal }));
    await begun.reached(4);
    for (let n = 0; n < 20; n++) expect(await value(`${n}`)).toBe(n);
    controller.abort();
    for (const result of await Promise.all(spinning)) expect(failed(result).code).toBe("cancelled");
  });

  test("are not blamed for the crashes of two that started later", async () => {
    const begun = latch();
    begun.open();
    await load(pluginOf({ begin: begun.execute }));
    const innocent = value("await tools.begin(); let sum = 0; for (let n = 0; n < 6e8; n++) sum ^= n; return 'done'");
    await begun.reached();
    const guilty = await Promise.all([1, 2].map(() => exec("'ab'.repeat(2 ** 27).split('').length")));
    expect(guilty.map((result) => failed(result).code)).toEqual(["memory_limit", "memory_limit"]);
    expect(await innocent).toBe("done");
    expect(begun.calls).toHaveLength(1);
  });
});

describe("when the sandbox is lost mid-script", () => {
  const { kernel, exec, value, load } = sharedKernel();

  test.each(["SIGKILL", "SIGSTOP"])("to %s, the script goes on with the same past", async (signal) => {
    const hold = latch();
    const slow = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 20, "slow")));
    await load(pluginOf({ slow, fast: () => "fast", hold: { effect: "write", execute: hold.execute } }));
    const running = exec(`
      text("once");
      const order = [];
      const timer = new Promise((resolve) => setTimeout(resolve, 10, "timer"));
      await Promise.all([tools.slow(), tools.fast(), timer].map(async (it) => order.push(await it, Date.now())));
      const past = { order, at: [new Date().toISOString(), performance.now()], drawn: [Math.random(), crypto.randomUUID()] };
      await tools.hold(past);
      return past`);
    await hold.reached();
    const pid = await signalSandbox(signal);
    hold.open();
    const result = await running;
    expect(hold.calls.map(({ input }) => input)).toEqual([completed(result)]);
    expect(result.output).toHaveLength(1);
    expect(slow).toHaveBeenCalledOnce();
    expect(await isRunning(pid)).toBe(false);
  });

  test.each(["SIGKILL", "SIGSTOP"])("to %s while it computes, the script completes", async (signal) => {
    const begun = latch();
    await load(pluginOf({ begin: begun.execute }));
    const compute = (rounds) => `for (let n = 0; n < ${rounds}; n++) sum ^= n;`;
    const running = value(`let sum = 0; ${compute(5e7)} await tools.begin(); ${compute(6e8)} return "done"`);
    await begun.reached();
    begun.open();
    await signalSandbox(signal);
    expect(await running).toBe("done");
    expect(begun.calls).toHaveLength(1);
  });

  test("again and again, a script that makes progress still completes", async () => {
    await value("1");
    await load(pluginOf({ kill: () => signalSandbox("SIGKILL") }));
    const pids = await value("const pids = []; while (pids.length < 5) pids.push(await tools.kill()); return pids");
    expect(new Set(pids).size).toBe(5);
  });

  test("a yielded script keeps its state, and a failure that it did not await", async () => {
    await load(pluginOf({ echo, broken: () => Promise.reject(new Error("lost")) }));
    const { executionId } = await exec(
      "tools.broken(); await tools.echo({}); await tools.echo({}); await yield_control()",
    );
    await signalSandbox("SIGKILL");
    expect(failed(await kernel().wait({ executionId })).message).toContain("lost");
  });

  test("what a script did with a stack trace replays too", async () => {
    await load(pluginOf({ echo, broken: () => Promise.reject(new Error("no")), kill: () => signalSandbox("SIGKILL") }));
    const code = `
      await tools.echo({ own: new Error("x").stack, call: await tools.broken().catch((error) => error.stack) });
      await tools.kill();
      for (let n = 0, sum = 0; n < 1e8; n++) sum ^= n;
      return 1`;
    expect(await value(code)).toBe(1);
  });
});

describe("one execution leaves nothing for the next", () => {
  const { exec, value } = sharedKernel({ plugins: [pluginOf({ echo })] });
  const look = `return [
    typeof left, typeof ({}).left, typeof [].left, typeof URL.left, typeof console.left, RegExp.$1,
    Error.stackTraceLimit, JSON.stringify([1]), await tools.echo({}), Object.getOwnPropertyNames(globalThis).sort(),
  ]`;

  test.each([
    "globalThis.left = 1; URL.left = 1; console.left = 1; Error.stackTraceLimit = 0; /(secret)/.test('secret')",
    "const base = Reflect['getProto' + 'typeOf']; base({}).left = 1; base([]).left = 1",
    "JSON.stringify = JSON.parse = Promise = Object.keys = Array.isArray = null; tools = null",
    "setTimeout(() => text('left')); setInterval(() => { for (;;); }); return 1",
    "Promise.reject(new Error('left')); return 1",
    "queueMicrotask(() => text('left')); Promise.reject(new Error('left')); throw new Error('x')",
    "return { get a() { Promise.reject(new Error('left')); return 1 } }",
  ])("after %s", async (code) => {
    const clean = await value(look);
    await exec(code);
    // A session's scripts take turns on the sandbox's threads.
    for (let turn = 0; turn < 4; turn++) expect(await exec(look)).toMatchObject({ value: clean, output: [] });
  });

  test("nor does a script reach a host object through a function or a stack frame", async () => {
    const code = `
      Error.prepareStackTrace = (_, frames) => frames.map((frame) => frame.getFunction() ?? frame.getThis());
      const reached = [tools.echo, console.log, setTimeout, tools.echo({}), ...new Error().stack].filter(Boolean);
      return [...new Set(reached.map((it) => it.constructor.constructor("return typeof process")()))]`;
    expect(await value(code)).toEqual(["undefined"]);
  });
});

describe("contexts that are made ahead for a busy session", () => {
  const mark = "const seen = typeof left; globalThis.left = 1; return [seen, typeof Late]";

  test("each serve one script, and show the namespaces of the moment", async () => {
    const kernel = await openKernel();
    const expectMany = async (late) => {
      for (let turn = 0; turn < 70; turn++) {
        expect(completed(await kernel.exec({ code: mark }))).toEqual(["undefined", late]);
      }
    };
    await expectMany("undefined");
    const plugin = await kernel.load({
      id: "late",
      setup(ctx) {
        ctx.tool({ name: "late_echo", description: "Echo.", input: {}, effect: "read", execute: echo });
        ctx.namespace({ id: "late", globalName: "Late" });
      },
    });
    await expectMany("object");
    await plugin.unload();
    await expectMany("undefined");
  });

  test("leave a small memory limit to the script", async () => {
    const kernel = await openKernel({ limits: { memoryMb: 8 } });
    for (let turn = 0; turn < 90; turn++) {
      const code = turn % 10 === 9 ? "new Uint8Array(4 * 1024 * 1024).length > 0" : "true";
      expect(completed(await kernel.exec({ code }))).toBe(true);
    }
  });
});

test("a slice that overstays on a shared thread is redone in the same process, however long that was idle", async () => {
  const kernel = await openKernel({ plugins: [pluginOf({ echo })] });
  completed(await kernel.exec({ code: "1" }));
  const before = (await sandboxesOf()).map(({ pid }) => pid);
  // They are cancelled later than the host would kill the process for a blocked thread.
  for (const code of ["await 0; for (;;);", "await tools.echo({}); for (;;);"]) {
    expect(failed(await kernel.exec({ code, signal: AbortSignal.timeout(900) })).code).toBe("cancelled");
  }
  expect((await sandboxesOf()).map(({ pid }) => pid)).toEqual(before);
});

test("a thread that works through a long queue is not taken for blocked, and a real loss is logged", async () => {
  const lost = [];
  const logger = pino({ level: "info" }, { write: (line) => lost.push(JSON.parse(line).cause) });
  const kernel = await openKernel({ logger, limits: { sandboxMemoryMb: 4096 } });
  completed(await kernel.exec({ code: "1" }));
  const [{ pid }] = await sandboxesOf();
  // Stopped, it finds them all in its socket at once. Each overstays, and needs a new isolate.
  process.kill(pid, "SIGSTOP");
  const abort = new AbortController();
  setMaxListeners(0, abort.signal);
  const results = Array.from({ length: 200 }, () => kernel.exec({ code: "await 0; for (;;);", signal: abort.signal }));
  await sleep(50);
  process.kill(pid, "SIGCONT");
  await sleep(1000);
  expect(lost).toEqual([]);
  process.kill(pid, "SIGKILL");
  await vi.waitFor(() => expect(lost).toEqual(["killed"]), patience);
  abort.abort();
  await Promise.all(results);
});

describe("the processes", () => {
  test.runIf(process.platform === "linux")("the sandbox has no environment, and only it loads the addon", async () => {
    const kernel = await openKernel();
    completed(await kernel.exec({ code: "1" }));
    const [{ pid }] = await sandboxesOf();
    expect(readFileSync(`/proc/${pid}/environ`, "utf8").replaceAll("\0", "")).toBe("");
    expect(readFileSync(`/proc/${pid}/maps`, "utf8")).toMatch(/isolated.vm/);
    expect(readFileSync("/proc/self/maps", "utf8")).not.toMatch(/isolated.vm/);
  });

  test("close() leaves no sandbox, and answers whoever waits", async () => {
    const begun = latch();
    begun.open();
    const kernel = await openKernel({ plugins: [pluginOf({ begin: begun.execute })] });
    const running = kernel.exec({ code: "await tools.begin(); for (;;);" });
    await begun.reached();
    await kernel.close();
    expect((await running).status).toBe("waiting");
    expect(await sandboxesOf()).toEqual([]);
  });

  test.each(["for (;;);", "await yield_control()"])("SIGKILL of the host leaves no orphan of %s", async (code) => {
    const { host, sandboxPid } = await startBusyHost(code);
    host.kill("SIGKILL");
    await expect.poll(() => isRunning(sandboxPid), patience).toBe(false);
  });
});
