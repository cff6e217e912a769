// Slips that authors and models make, and what they are told.
import { Type } from "@postern/kernel";
import { pino } from "pino";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { openKernel, pluginOf } from "./kit.ts";

describe("a script", () => {
  test.each([
    ["const a = 1;\nreslt", { line: 2, column: 1 }],
    ["const a = 1;\n  await delay(5)", { line: 2, message: expect.stringContaining("setTimeout") }],
    ["tools.echo({}).map((x) => x)", { message: expect.stringContaining("await missing") }],
    ["\nawait Promise.any([tools.broken()])", { line: 2, message: expect.stringContaining("(cause: disk full)") }],
    [
      "using a = { [Symbol.dispose]() { throw new Error('stuck') } };\nawait tools.broken()",
      { code: "tool_error", line: 2, message: expect.stringMatching(/disk full.*disposing then failed too: stuck/) },
    ],
    ["throw new Error('lookup', { cause: new Error('inner') })", { message: "lookup (cause: inner)" }],
    [
      "async function f() { await new Promise((r) => setTimeout(r, 5)); throw new Error('late') }\nf(); return 1",
      { message: "late" },
    ],
  ])("%j fails with a place or a way out", async (code, error) => {
    const broken = () => Promise.reject(new Error("disk full"));
    const kernel = await openKernel({ plugins: [pluginOf({ echo: (input) => input, broken })] });
    expect((await kernel.exec({ code })).error).toMatchObject(error);
  });

  test("sees only its own frames and lines in a stack", async () => {
    const kernel = await openKernel();
    const { value } = await kernel.exec({
      code: "\nfunction fail() { null.x }\ntry { fail() } catch (e) { return e.stack }",
    });
    expect(value.split("\n").slice(1)).toEqual(["    at fail (script:2:24)", expect.stringMatching(/^ +at script:3:/)]);
  });

  test("has its un-awaited functions finished, though they sleep, but is not kept by a lost race's timer", async () => {
    const sent = [];
    const kernel = await openKernel({ plugins: [pluginOf({ send: ({ id }) => sent.push(id) })] });
    const { value } = await kernel.exec({
      code: `const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
        await Promise.race([tools.send({ id: 0 }), sleep(600_000)]);
        [1, 2].forEach(async (id) => { await sleep(10 * id); await tools.send({ id }) });
        return "sent"`,
    });
    expect([value, sent]).toEqual(["sent", [0, 1, 2]]);
  });
});

test("an error in a discriminated union is about the branch that was chosen", async () => {
  const move = Type.Object({ kind: Type.Literal("move"), x: Type.Number() });
  const say = Type.Object({ kind: Type.Literal("say"), text: Type.String() });
  const act = { input: Type.Object({ op: Type.Union([move, say]) }), execute: () => 1 };
  const kernel = await openKernel({ plugins: [pluginOf({ act })] });
  const message = async (op) => (await kernel.call("act", { op })).error.message;
  expect(await message({ kind: "say", text: 3 })).toBe(
    "Invalid input for act: input.op.text must be string, not number.",
  );
  expect(await message({ kind: "fly" })).toBe('Invalid input for act: input.op.kind must be "move", or must be "say".');
});

test("a tool may declare that it returns nothing, and Zod shapes what one returns", async () => {
  const tools = {
    quiet: { output: Type.Void(), execute() {} },
    row: { output: z.object({ a: z.number(), b: z.number().default(3) }), execute: () => ({ a: 1, hash: "x" }) },
  };
  const kernel = await openKernel({ plugins: [pluginOf(tools)] });
  expect(await kernel.exec({ code: "[await tools.quiet(), await tools.row()]" })).toMatchObject({
    status: "completed",
  });
  expect((await kernel.call("row")).value).toEqual({ a: 1, b: 3 });
});

test.each([
  ["a schema that is only itself", pluginOf({ t: { input: { $ref: "#" }, execute() {} } }), undefined, /itself/],
  [
    "a misspelt type",
    pluginOf({ t: { input: { properties: { a: { type: "int" } } }, execute() {} } }),
    undefined,
    /"int"/,
  ],
  ["a wrong Zod setting", { id: "p", config: z.object({ n: z.number() }), setup() {} }, { n: "x" }, /config\.p\.n/],
  [
    "an unknown setting",
    { id: "p", config: Type.Object({ page: Type.Optional(Type.Number()) }), setup() {} },
    { pge: 1 },
    /pge.*page/,
  ],
  [
    "a malformed command",
    { id: "p", setup: (ctx) => ctx.command({ name: "x", description: "", arguments: [], run() {} }) },
    undefined,
    /arguments/,
  ],
])("a plugin with %s is refused", async (_, plugin, config, message) => {
  const kernel = await openKernel({ resume: false });
  await expect(kernel.load(plugin, config)).rejects.toThrow(message);
});

test("a policy that names a method in place of its tool is warned of", async () => {
  const lines = [];
  const setup = (ctx) => {
    pluginOf({ cancel_order: () => 1 }).setup(ctx);
    ctx.namespace({ id: "shop", globalName: "Shop" });
  };
  const policy = { deny: ["Shop.cancelOrder", "shell_exec_safe"], allow: ["cancel_*"] };
  await openKernel({
    plugins: [{ id: "shop", setup }],
    policy,
    logger: pino({}, { write: (line) => lines.push(JSON.parse(line).msg) }),
  });
  expect(lines).toEqual(['policy.deny has "Shop.cancelOrder", which matches no tool. Did you mean "cancel_order"?']);
});
