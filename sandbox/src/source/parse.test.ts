import { expect, test } from "vitest";
import { compile } from "./compile.ts";

const run = (source) => new Function(`return ${compile(source).code}`)()((value) => value);

test.each([
  ["const id = (x) => x; return id<string>(7)", 7],
  ["const id = (x) => x; return id<string> (7)", 7],
  ["const id = (x) => x; return id<() => void>(7)", 7],
  ["const tag = ([x]) => x; return tag<string>`7`", "7"],
  ["const all = [7]; return all[0]!", 7],
  ["enum Size { Large = 7 }; return Size.Large", 7],
  ["return [1, 2, 3].filter((x) => x < 3).length", 2],
  ["return true ? (7) : (x) => x", 7],
])("%s is read as TypeScript would, though JavaScript is tried first", async (source, value) => {
  expect(await run(source)).toBe(value);
});
