import { Script } from "node:vm";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "./compile.ts";

const TOKENS = [
  ..."a b main 1 'x' `t` /r/ ( ) () { } {} [ ] ; , : = => . ? ! < > && ... * @ # \\ ``` ```js ~~~ // /* */ <!-- -->".split(
    " ",
  ),
  ..."async await function return export default const let class enum type as import if else try catch".split(" "),
  ...["module.exports =", "export default", "function main() {}", "a: number", "#!", "})", "\n", "\r\n", "\u2028"],
  ...["\uFEFF", "\u00a0", "😀", "\ud800", "if (a)", "'use strict'", "typeof a", "namespace N {", "return 1"],
];

test("any text is refused at a place within it, or becomes one function and nothing else", async () => {
  const tokens = fc.array(fc.constantFrom(...TOKENS), { minLength: 1, maxLength: 7 });
  let accepted = 0;
  const property = fc.property(tokens, fc.constantFrom("", " ", "\n"), (parts, gap) => {
    const source = parts.join(gap);
    const [plain, rehearsed] = [compile(source), compile(source, true)];
    if (!plain.ok) {
      expect(plain.error.message).not.toContain("could not be parsed");
      expect(plain.error.line ?? 1).toBeLessThanOrEqual(source.split(/\r\n?|\n/).length);
      return void expect(rehearsed).toEqual(plain);
    }
    accepted++;
    expect(rehearsed).toMatchObject({ ok: true });
    for (const { code } of [plain, rehearsed]) expect(`${new Script(code).runInThisContext()}`).toBe(code.slice(1, -1));
  });
  await fc.assert(property, { seed: 4, numRuns: 3000 });
  expect(accepted).toBeGreaterThan(150);
}, 120_000);
