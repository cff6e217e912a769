import { expect, test } from "vitest";
import { pathFilter } from "./path-filter.ts";

test.each([
  ["*.ts", ["a.ts", "src/deep/a.ts", ".hidden.ts", "new\nline.ts"], ["a.tsx", "ats", "A.TS", "a.ts/b"]],
  ["./*.ts", ["a.ts"], ["src/a.ts"]],
  ["src/*.ts", ["src/a.ts"], ["src/deep/a.ts", "lib/src/a.ts"]],
  ["src/**/*.ts", ["src/a.ts", "src/b/c/a.ts"], ["srcx/a.ts"]],
  ["**/test/**", ["test/a", "a/test/b/c"], ["contest/a"]],
  ["*.{js,{c,m}ts}", ["a.js", "a.mts"], ["a.ts"]],
  ["{src/**,*.md}", ["src/a/b", "a.md"], ["docs/a.md"]],
  ["?[0-9][!a-]", ["a1b", "😀1b"], ["a1a", "a1-", "aab"]],
  ["\\[id\\](a+b),$}.ts", ["[id](a+b),$}.ts"], ["i(a+b),$}.ts"]],
])("%s", async (glob, matching, others) => {
  const accepts = await pathFilter(glob, false);
  expect([...matching, ...others].filter(accepts)).toEqual(matching);
});

test.each(["{a,b", "[z-a]", "/src/*", "../*", "!*.ts"])("%s is refused", async (glob) => {
  await expect(pathFilter(glob, false)).rejects.toThrow(/is not a (valid|supported) glob/);
});

test.each([`${"*a".repeat(120)}b`, `${"{a,a}".repeat(50)}b`, `${"**/".repeat(80)}b`])(
  "a glob that would backtrack or expand for ever answers at once (%#)",
  async (glob) => {
    const accepts = await pathFilter(glob, false);
    expect(accepts(`${"a/".repeat(200)}${"a".repeat(255)}`)).toBe(false);
  },
);
