import * as fc from "fast-check";
import { expect, test } from "vitest";
import { locator } from "./locate.ts";
import { framesOf, run } from "./run.test-support.ts";

test.each<[string, number, number]>([
  ["null.boom", 1, 6],
  ["type A = {\n a: 1 };\nconst a: A | null = null; (a as A).boom", 3, 36],
  ["enum A {\n B,\n C = null.boom }", 3, 11],
  ["Run:\n```js\nexport default () => null.boom\n```", 3, 27],
  ["const a = 1;\n{ a: 1, b: null.boom }", 2, 17],
  ["'\u2028';\rnull.boom", 2, 6],
  ["a = '😀'; null.boom", 1, 16],
])("%j fails at %i:%i", async (source, line, column) => {
  expect((await framesOf(source))[0]).toEqual({ line, column });
});

test("a frame in added code has no position", async () => {
  expect(await framesOf("function main() {\n  null.boom\n}")).toEqual([{ line: 2, column: 8 }, undefined]);
});

test.each([
  ["7", 1, 1],
  ["7", 99, 1],
  ["7", 2, 99],
  ["7", 0, Number.NaN],
  ["(", 2, 1],
])("%j has nothing at %d:%d", (source, line, column) => expect(locator(source)({ line, column })).toBeUndefined());

test("decorations keep the value, and move an error by exactly the lines they add", async () => {
  const forms: [string[], string[]][] = [
    [[], []],
    [["async () => {"], ["}"]],
    [["async function () {"], ["}"]],
    [["export default async function () {"], ["}"]],
    [["async function main() {"], ["}", "void main()"]],
  ];
  const decorations = fc.record({
    form: fc.constantFrom(...forms),
    fence: fc.constantFrom("", "```", "~~~~"),
    info: fc.constantFrom("", "js", "typescript x=1"),
    newline: fc.constantFrom("\n", "\r\n"),
    bom: fc.constantFrom("", "\uFEFF"),
    indent: fc.constantFrom("", "\t", "    "),
    blanks: fc.nat(3),
    prose: fc.boolean(),
    closed: fc.boolean(),
    typed: fc.boolean(),
    value: fc.integer(),
  });
  const property = fc.asyncProperty(decorations, async (d) => {
    const before = [
      ...Array<string>(d.blanks).fill(""),
      ...(d.fence ? [...(d.prose ? ["Here's the script:"] : []), d.fence + d.info] : []),
      ...d.form[0],
      ...(d.typed ? ["enum Unused {", "A }", "interface Box {", "n: number }"] : []),
      `const box${d.typed ? ": Box" : ""} = { n: ${d.value} }`,
    ];
    const after = [...d.form[1], ...(d.fence && d.closed ? [d.fence, d.prose ? "That's it." : ""] : [])];
    const build = (line: string): string =>
      d.bom + [...before, line, ...after].map((l) => d.indent + l).join(d.newline);
    const box = d.typed ? "(box as Box)!" : "box";
    expect(await run(build(`return ${box}.n`))).toBe(d.value);
    const failing = `return ${box}.missing.boom`;
    const column = d.indent.length + failing.indexOf("boom") + 1;
    expect((await framesOf(build(failing)))[0]).toEqual({ line: before.length + 1, column });
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
