import { describe, expect, test } from "vitest";
import { run } from "./run.test-support.ts";

const F = "```";

describe("a script gives its result", () => {
  test.each([
    "const a = await Promise.resolve(7); return a;",
    "3 + 4 // done",
    "7;;\n/* done */",
    "const a = 7\na",
    "await (Promise.resolve(7))",
    "if (false) 1; else if (true) { 7 } else { 2 }",
    "try { null.x; 1 } catch { 7 } finally { 2 }",
    "switch (2) { case 1: 1; break; case 2: { 7; break; } default: 3 }",
    "switch (1) { case 1: 1; default: 7 }",
    "{ const a = 7; a }",
    "using a = { n: 7, [Symbol.dispose]() { this.n = 0 } }; return a.n",
    "await using a = { n: 7, [Symbol.dispose]() { this.n = 0 } }; Promise.resolve().then(() => {}).then(() => a.n)",
    "using a = { n: 7, [Symbol.dispose]() { this.n = 0 } }; async () => { await 0; return a.n };",
    "using a = { n: 7, [Symbol.dispose]() { this.n = 0 } }; async function main() { await 0; return a.n }",
    "using a: any = { n: 7, [Symbol.dispose]() { this.n = 0 } }; export default async () => { await 0; return a.n }",
    "using a = null; async function main() { return 7 }\nvoid main()",
    "using a = null; 3 + 4 as number",
    "f(); function f() { return 7 }",
    "async () => 7",
    "const n = 7;\n(async () => n);",
    "async function () { return 7 }",
    "const n = 7\nfunction () { return n }",
    "async function () { return 7 }()",
    "return async () => 7",
    "export default 7",
    "export default async function () { return n }\nconst n = 7",
    "export default () => 7",
    "const make = () => () => 7; const f = make(); export default f",
    "export const a = 3; export function b() { return 4 }\nexport {}; a + b(); export { a as c }",
    "module.exports = async () => 7",
    "const module = {}; module.exports = () => 1; 7",
    "const text = 1, json = 2, tools = 3, name = 1; text + json + tools + name",
    "result = 7; result",
    "sum = 0; for (x of [3, 4]) sum += x; for (k in {}); [a, { b }] = [sum, { b: 0 }]; a + b",
    "function f() { n = 7 } f(); n",
    "const package = 7; package",
    "const require = (n) => n; require(7)",
    "// import x from 'y'\n'require(1)'.length - 3",
    "#!/usr/bin/env node\n7",
    "\uFEFF#!/usr/bin/env node\r\n7",
    `${F}\n7\n${F}`,
    `\uFEFF\n\n  ${F}ts title="a.ts"\r\n  return 7\r\n  ${F}\r\n`,
    "~~~whatever\n7\n~~~",
    `Code:\n${F}js\n7\n${F}`,
    `Here's \`it\`:\n${F}js\n7\n${F}\nThat's all.`,
    `${F}js\n#!/bin/node\n7`,
    `${F}js\nreturn 7;${F}`,
    `${F}js return 7${F}`,
    `7\n${F}`,
    `${F}js\nconst a = 3\n${F}\nThen:\n${F}json\n{}\n${F}\n${F}ts\n(a + 4)\n${F}`,
    `${F}js\n/*\n${F}\n*/\n7\n${F}`,
    `/*\n${F}js\n1\n${F}\n*/\n7`,
    "`\n~~~\n1\n~~~\n`.length - 4",
  ])("%j", async (source) => expect(await run(source)).toBe(7));

  test.each<[string, unknown]>([
    ["const a = 1, b = 2;\n{ a, b }", { a: 1, b: 2 }],
    ["const a = 1\n{ a };", { a: 1 }],
    ["{ a: 1 }", { a: 1 }],
    ["{}", {}],
    ["const a = {}; { a: { b: 1, c: 2 }, d: [{ e: 1 }] } // done", { a: { b: 1, c: 2 }, d: [{ e: 1 }] }],
    ["const a = { b: 1 }\n{\n  ...a,\n  'c': await 2,\n}", { b: 1, c: 2 }],
    ["try {\n{ a: 1, b: 2 }\n} catch {\n{ c: 1, d: 2 }\n}", { a: 1, b: 2 }],
    ["export default { a: 1 }", { a: 1 }],
    ['"hello"', "hello"],
    ["const a = 1", undefined],
    ["for (const a of [1, 2]) a", undefined],
    ["void 7", undefined],
  ])("%j", async (source, value) => expect(await run(source)).toEqual(value));
});

describe("the entry function", () => {
  const count = async (source: string): Promise<[unknown, number]> => {
    let calls = 0;
    const value = await run(source, { work: async () => ++calls * 7 });
    return [value, calls];
  };
  const main = "async function main() { return work() }\n";

  test.each([
    main,
    `${main}main();`,
    `${main}main`,
    `${main}await main()`,
    `${main}void main()`,
    `${main}main().catch(() => {})`,
    `${main}main().then((value) => value)`,
    `${main}(async () => main())()`,
    `${main}if (require.main === module) main()`,
    `${main}function other() {}\nconst o = { main: 1 }, p = o.main`,
    `${main}export default main`,
    `${main}export default main()`,
    `${main}export { main as default }`,
    `${main}module.exports = { main }`,
    `${main}main.title = "x"; export default main`,
    `${main}main(); export default main`,
    `${main}function go() { return main() }\ngo(); export default main`,
    `export ${main}`,
    `export default ${main}`,
    `export default ${main}await main()`,
    "const run = async () => helper(); function helper() { return work() }",
  ])("runs once in %j", async (source) => expect(await count(source)).toEqual([7, 1]));

  test("is not called again when its result is dropped", async () => {
    expect(await count(`${main}const result = await main()`)).toEqual([undefined, 1]);
  });

  test.each([
    `${main}return 1`,
    `${main}1`,
    "function a() { work() } function b() { work() }",
    "function cancel(id) { work() }",
    "const a = await 1; function helper() { work() }",
  ])("is not guessed in %j", async (source) => expect((await count(source))[1]).toBe(0));
});

test("a write to a frozen object throws, even beside an undeclared variable", async () => {
  await expect(run("o = Object.freeze({}); o.a = 1")).rejects.toThrow("not extensible");
});

test("an undeclared variable stays out of the global object", async () => {
  const globals = { text: 1 };
  expect(await run("text = text + 1; other = 1; text", globals)).toBe(2);
  expect(globals).toEqual({ text: 1 });
});

test("a variable that is out of scope is still an error", async () => {
  await expect(run("{ let a; a = 1 } a")).rejects.toThrow("a is not defined");
});
