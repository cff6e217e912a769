import { check } from "@postern/check";
import { describe, expect, test } from "vitest";
import { FAULTY, PRELUDE, SOUND } from "./check-cases.ts";
import { shop } from "./check-shop.ts";
import { completed, failed, memoryLogger, sharedKernel } from "./fixtures/host-kernels.ts";

const writes = [];
const { logger, entries } = memoryLogger();
const host = sharedKernel({ plugins: [shop(writes), check({ timeoutMs: 30_000 })], logger });
const wasChecked = ({ executionId }) =>
  entries.some((it) => it.executionId === executionId && it.msg === "Checked a script.");

async function refusal(code) {
  writes.length = 0;
  const result = await host.exec(code);
  expect(failed(result).code, result.error.message).toBe("check_failed");
  expect([writes, result.effects]).toEqual([[], []]);
  return result.error;
}

test.each(SOUND)("lets run: %s", async (code) => {
  const result = await host.exec(PRELUDE + code);
  completed(result);
  expect(wasChecked(result)).toBe(true);
});

test.each(FAULTY)("stops: $code", async ({ code, column, message }) => {
  expect(await refusal(PRELUDE + code)).toMatchObject({ line: 3, column, message: expect.stringContaining(message) });
});

describe("source forms", () => {
  const body = 'const order = await Shop.getOrder({ id: "1" });\nawait Shop.touch();\n';
  const forms = {
    body: `${body}return order.FIELD;`,
    "last expression": `${body}order.FIELD`,
    "last object": `${body}{ id: order.id, sum: order.FIELD }`,
    fence: `Here it is:\n\n\`\`\`js\n${body}return order.FIELD;\n\`\`\`\nDone.`,
    "two fences": `\`\`\`ts\n${body}\`\`\`\nThen:\n\`\`\`ts\nreturn order.FIELD;\n\`\`\``,
    arrow: `async () => {\n${body}return order.FIELD;\n}`,
    "anonymous function": `async function () {\n${body}return order.FIELD;\n}`,
    "uncalled main": `async function main() {\n${body}return order.FIELD;\n}`,
    "called main": `async function main() {\n${body}return order.FIELD;\n}\nmain().catch(console.error);`,
    iife: `(async () => {\n${body}return order.FIELD;\n})();`,
    "default export": `export default async function () {\n${body}return order.FIELD;\n}`,
    "named export": `export const run = async () => {\n${body}return order.FIELD;\n};`,
    commonjs: `module.exports = async () => {\n${body}return order.FIELD;\n};`,
    typescript: `import type { A } from "a";\nenum E { A }\n${body}const f = <T,>(a: T): T => a; return f<number>(1) + order.FIELD;`,
    "CRLF, a byte order mark and a shebang": `\uFEFF#!/usr/bin/env node\n${body}return "📦" + order.FIELD;`.replaceAll(
      "\n",
      "\r\n",
    ),
  };

  test.each(Object.entries(forms))("%s: a fault is found where it was written", async (_, form) => {
    completed(await host.exec(form.replace("FIELD", "total")));
    const before = form.slice(0, form.indexOf("FIELD")).split("\n");
    const place = { line: before.length, column: before.at(-1).length + 1 };
    expect(await refusal(form.replace("FIELD", "totl"))).toMatchObject(place);
  });
});

test("lists each fault once, in order, and cannot be caught", async () => {
  const { message } = await refusal(`const order = await Shop.getOrder({ id: "1" });
try { await Shop.touch(); } catch { return "caught"; }
text(order.totl, order.totl);
await sleep(1);`);
  expect(message).toBe(`The script was stopped before its first write. Fix it and run it again.
Line 3, column 12: \`order\` has no field \`totl\`. Did you mean \`total\`?
Line 4, column 7: ReferenceError: sleep is not defined. Use \`await new Promise((resolve) => setTimeout(resolve, ms))\`.`);
});

test("stops all of several writes that start together", async () => {
  await refusal("await Promise.all([Shop.touch(), Shop.touch(), Shop.touch()]); return missing;");
});

test("leaves inputs alone when a hook may change them", async () => {
  await host.load({
    id: "reasons",
    setup: (ctx) =>
      ctx.hook("transformInput", ({ tool, input }) => (tool === "cancel" ? { ...input, reason: "unwanted" } : input)),
  });
  const result = await host.exec('await Shop.touch(); await Shop.cancel({ id: "1" });');
  completed(result);
  expect(wasChecked(result)).toBe(true);
});

test("knows the globals that the sandbox has, and no others", async () => {
  const { GLOBALS, GUEST_OBJECTS } = await import("../plugins/check/src/analysis/globals.ts");
  const [names, members] = await host.value(`return [Object.getOwnPropertyNames(globalThis),
    Object.fromEntries(${JSON.stringify(Object.keys(GUEST_OBJECTS))}.map((name) => [name, Object.keys(globalThis[name])]))]`);
  expect(names.toSorted()).toEqual([...GLOBALS, "Shop"].toSorted());
  expect(members).toEqual(GUEST_OBJECTS);
});
