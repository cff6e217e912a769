import { Type } from "@postern/kernel";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { completed, failed, memoryLogger, sharedKernel } from "./fixtures/host-kernels.ts";
import { openKernel, pluginOf } from "./kit.ts";

const execute = vi.fn((input) => input);
const counted = { input: Type.Object({ n: Type.Number() }), output: Type.Object({ n: Type.Number() }), execute };
const tools = pluginOf({
  read: counted,
  write: { ...counted, effect: "write" },
  broken: () => Promise.reject(new Error("it broke")),
});
const { entries, logger } = memoryLogger();
const { kernel, exec, value, error, load } = sharedKernel({
  plugins: [tools],
  policy: {},
  limits: { hookTimeoutMs: 100 },
  logger,
});

const hooking = (hooks, id = "hooks") => ({
  id,
  setup(ctx) {
    for (const [name, hook] of Object.entries(hooks)) ctx.hook(name, hook);
  },
});
const hook = (hooks, id) => load(hooking(hooks, id));
const throws = () => {
  throw new Error("bad hook");
};
const rejects = async () => throws();
const hangs = () => new Promise(() => {});
const failures = [
  ["throws", throws],
  ["rejects", rejects],
  ["hangs", hangs],
];

beforeEach(() => {
  execute.mockClear();
  entries.length = 0;
});

test.each([
  ["a script", () => exec("await tools.read({ n: 1 })")],
  ["a direct call", () => kernel().call("read", { n: 1 })],
])("%s passes every hook, in the pipeline's order", async (_, run) => {
  const names = ["beforeExecution", "transformInput", "gate", "answer", "afterCall", "afterExecution"];
  const seen = [];
  await hook(Object.fromEntries(names.toReversed().map((name) => [name, () => void seen.push(name)])));
  expect(completed(await run())).toEqual({ n: 1 });
  await expect.poll(() => seen).toEqual(names);
});

test("an unknown hook is refused with the known ones", async () => {
  await expect(hook({ beforeCall() {} })).rejects.toThrow(/transformInput.*beforeCall/);
});

describe("beforeExecution", () => {
  test("sees the script and its owner", async () => {
    const beforeExecution = vi.fn();
    await hook({ beforeExecution });
    const owner = { principal: "ada", sessionId: "s" };
    const { executionId, runId } = await exec("return 1", owner);
    expect(beforeExecution.mock.calls).toEqual([[{ ...owner, executionId, runId, code: "return 1" }]]);
  });

  test.each(failures)("that %s stops the execution before it runs", async (_, beforeExecution) => {
    await hook({ beforeExecution });
    expect(await error("await tools.read({ n: 1 })")).toMatchObject({
      code: "denied",
      message: expect.stringContaining('"hooks"'),
    });
    expect(execute).not.toHaveBeenCalled();
  });
});

describe("toolVisible", () => {
  test("hides a tool from one caller only", async () => {
    await hook({ toolVisible: ({ name }, { principal }) => name !== "read" || principal === "ada" });
    for (const principal of ["ada", "bob", "ada"]) {
      expect(await value("'read' in tools", { principal })).toBe(principal === "ada");
    }
    expect(failed(await kernel().call("read", { n: 1 }, { principal: "bob" })).code).toBe("not_found");
  });

  test("is asked again at each call", async () => {
    await hook({ toolVisible: () => execute.mock.calls.length === 0 });
    expect((await error("await tools.read({ n: 1 }); await tools.read({ n: 2 })")).code).toBe("not_found");
    expect(execute).toHaveBeenCalledOnce();
  });

  test("keeps a tool that it hid mid-script out of search", async () => {
    await hook({ toolVisible: ({ name }) => name !== "write" || execute.mock.calls.length === 0 });
    expect(await value("await tools.read({ n: 1 }); return await tools.search('write')")).toEqual([]);
  });

  test.each([...failures, ["returns nothing", () => {}]])("that %s hides the tool", async (_, toolVisible) => {
    await hook({ toolVisible });
    expect(await value("Object.keys(tools)")).toEqual([]);
    expect(entries[0]).toMatchObject({ plugin: "hooks", hook: "toolVisible" });
  });
});

describe("transformInput", () => {
  test("runs in load order before validation, and returning nothing leaves the input", async () => {
    await hook({ transformInput: ({ input }) => ({ n: Number(input.n) }) }, "parse");
    await hook({ transformInput() {} }, "idle");
    await hook({ transformInput: async ({ input }) => ({ n: input.n + 1 }) }, "add");
    expect(await value("await tools.read({ n: '41' })")).toEqual({ n: 42 });
  });

  test("cannot get an invalid input past validation", async () => {
    await hook({ transformInput: () => ({ n: "one" }) });
    expect((await error("await tools.read({ n: 1 })")).code).toBe("invalid_input");
  });

  test("has no hold on the input afterwards, which is what the approver sees", async () => {
    const kept = { n: 2 };
    const transformInput = vi.fn(() => kept);
    await hook({ transformInput });
    const onApproval = vi.fn(() => {
      kept.n = 3;
      return "allow_once";
    });
    expect(await value("await tools.write({ n: 1 })", { onApproval })).toEqual({ n: 2 });
    expect(onApproval.mock.calls[0][0].input).toEqual({ n: 2 });
    expect(transformInput).toHaveBeenCalledOnce();
  });

  test.each(failures)("that %s fails the call", async (_, transformInput) => {
    await hook({ transformInput });
    expect((await error("await tools.read({ n: 1 })")).code).toBe("plugin_error");
    expect(execute).not.toHaveBeenCalled();
  });
});

describe("gate", () => {
  const block = () => ({ action: "block", reason: "not on Sundays" });
  const vouch = () => ({ action: "vouch" });

  test("sees the call with its input frozen, and never an invalid one", async () => {
    const gate = vi.fn();
    await hook({ gate });
    await exec("await tools.read({ n: 1, deep: [{}] }); await tools.read({})");
    expect(gate.mock.calls).toMatchObject([[{ tool: "read", plugin: "test", effect: "read", input: { n: 1 } }]]);
    expect(Object.isFrozen(gate.mock.calls[0][0].input.deep[0])).toBe(true);
  });

  test("blocks with a reason that the script can catch", async () => {
    await hook({ gate: block });
    expect(await value("await tools.read({ n: 1 }).catch((error) => [error.code, error.message])")).toEqual([
      "denied",
      expect.stringContaining("not on Sundays"),
    ]);
    expect(execute).not.toHaveBeenCalled();
  });

  test("makes a read ask", async () => {
    await hook({ gate: () => ({ action: "ask" }) });
    const { executionId, reason } = await exec("await tools.read({ n: 1 })");
    await kernel().cancel({ executionId });
    expect(reason).toBe("approval");
    expect(execute).not.toHaveBeenCalled();
  });

  test("vouches for a write, which then does not ask", async () => {
    await hook({ gate: vouch });
    expect(await value("await tools.write({ n: 1 })")).toEqual({ n: 1 });
  });

  test.each([
    [vouch, block],
    [block, vouch],
  ])("cannot vouch against a block: %o then %o", async (first, second) => {
    await hook({ gate: first }, "first");
    await hook({ gate: second }, "second");
    expect((await error("await tools.write({ n: 1 })")).code).toBe("denied");
  });

  test("has its say again after an approval", async () => {
    const onApproval = async () => {
      await hook({ gate: block });
      return "allow_once";
    };
    expect((await error("await tools.write({ n: 1 })", { onApproval })).code).toBe("denied");
    expect(execute).not.toHaveBeenCalled();
  });

  test.each([...failures, ["returns false", () => false], ["misspells its verdict", () => ({ action: "deny" })]])(
    "that %s denies",
    async (_, gate) => {
      await hook({ gate });
      expect((await error("await tools.read({ n: 1 })")).code).toBe("denied");
      expect(execute).not.toHaveBeenCalled();
    },
  );
});

describe("answer", () => {
  test("stands in for the tool, and the first to answer wins", async () => {
    await hook({ answer: ({ input }) => (input.n === 1 ? { output: { n: 10 } } : undefined) }, "first");
    await hook({ answer: ({ input }) => (input.n < 3 ? { output: { n: 20 } } : undefined) }, "second");
    expect(await value("Promise.all([1, 2, 3].map(async (n) => (await tools.read({ n })).n))")).toEqual([10, 20, 3]);
    expect(execute).toHaveBeenCalledOnce();
  });

  test("is held to the output schema", async () => {
    await hook({ answer: () => ({ output: { n: "ten" } }) });
    expect((await error("await tools.read({ n: 1 })")).code).toBe("invalid_output");
  });

  test("is not asked about a blocked call", async () => {
    const answer = vi.fn();
    await hook({ answer, gate: () => ({ action: "block", reason: "no" }) });
    expect((await error("await tools.read({ n: 1 })")).code).toBe("denied");
    expect(answer).not.toHaveBeenCalled();
  });

  test("is no effect, since the write was not dispatched", async () => {
    await hook({ answer: () => ({ output: { n: 0 } }), gate: () => ({ action: "vouch" }) });
    expect(await exec("await tools.write({ n: 1 }); null.x")).toMatchObject({ status: "failed", effects: [] });
  });

  test.each(failures)("that %s fails the call", async (_, answer) => {
    await hook({ answer });
    expect((await error("await tools.read({ n: 1 })")).code).toBe("plugin_error");
    expect(execute).not.toHaveBeenCalled();
  });
});

describe("observers", () => {
  test("see each call's result, and the final result once", async () => {
    const [afterCall, afterExecution] = [vi.fn(), vi.fn()];
    await hook({ afterCall, afterExecution });
    const { executionId } = await exec("await tools.read({ n: 1 }); await yield_control(); await tools.broken()");
    const result = await kernel().wait({ executionId });
    expect(afterCall.mock.calls).toMatchObject([
      [{ tool: "read" }, { ok: true, output: { n: 1 } }],
      [{ tool: "broken" }, { ok: false, error: { code: "tool_error", message: "it broke" } }],
    ]);
    await expect.poll(() => afterExecution.mock.calls).toMatchObject([[{ executionId }, result]]);
  });

  test.each([
    ...failures,
    ["changes the result", (_, result) => Object.assign(result.value ?? result.output, { n: 0 })],
  ])("harm nobody when one %s", async (_, bad) => {
    const good = vi.fn();
    await hook({ afterCall: bad, afterExecution: bad }, "bad");
    await hook({ afterCall: good, afterExecution: good }, "good");
    expect(await value("await tools.read({ n: 1 })")).toEqual({ n: 1 });
    await expect
      .poll(() => good.mock.calls.map(([, result]) => result))
      .toMatchObject([{ output: { n: 1 } }, { value: { n: 1 } }]);
  });

  test("have their errors logged", async () => {
    await hook({ afterCall: rejects });
    await value("await tools.read({ n: 1 })");
    expect(entries).toMatchObject([{ plugin: "hooks", hook: "afterCall", err: { message: "bad hook" } }]);
  });
});

describe("recover", () => {
  test("runs once all plugins have loaded, and a failure is only logged", async () => {
    const seen = [];
    const plugins = [
      hooking({ recover: throws }, "bad"),
      hooking({ recover: () => seen.push("recover") }),
      { id: "last", setup: () => seen.push("last") },
    ];
    const booted = await openKernel({ plugins, logger });
    await booted.load(hooking({ recover: () => seen.push("late") }, "late"));
    expect(seen).toEqual(["last", "recover", "late"]);
    expect(entries).toMatchObject([{ plugin: "bad", hook: "recover" }]);
  });
});
