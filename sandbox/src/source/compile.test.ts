import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { refusalOf } from "./run.test-support.ts";
import { verify } from "./verify.ts";

test.each([
  "import a from 'a'",
  "import 'a'",
  "import {} from 'a'",
  "import { type A, b } from 'a'",
  "import a = require('a')",
  "export * from 'a'",
  "export { a } from 'a'",
  "const f = () => import('a')",
  "import.meta.url",
  "const a = require('a')",
  "{ const require = 1 } require('a')",
  "declare const require: any; require('a')",
])("%j is refused, with the way out", (line) => {
  const message = expect.stringMatching(/import.*globals/);
  expect(refusalOf(`1;\n${line}`)).toMatchObject({ code: "syntax_error", line: 2, message });
});

test.each<[string, number, number, RegExp]>([
  ["1;\nf(a;", 2, 4, /^Unexpected token, expected ","$/],
  ["Try:\r\n```ts\r\nlet a: = 1\r\n```", 3, 8, /^Unexpected token$/],
  ["```js\nif (a) {\n```", 2, 9, /^Unexpected end of script/],
  ["async function () {\n  a b\n}", 2, 4, /^Missing semicolon\.$/],
  ["{ a: 1, b: 2 }\nf()", 1, 10, /^Missing semicolon\.$/],
  ["let a: 1;\nconst b: RegExp = /(/", 2, 19, /^Invalid regular expression/],
  ["1;\n@sealed class A {}", 2, 1, /^Decorators/],
  ["if (a) {\n  export const b = 1 }", 2, 3, /top level/],
  ["let a;\nlet a", 2, 5, /already been declared\.$/],
  ["}); evil(); (async () => {", 1, 1, /^Unexpected token$/],
  ["a <!--b + `\n}); evil(); (async () => { //`", 2, 1, /^Unexpected token$/],
])("%j is a syntax error at %i:%i", (source, line, column, message) => {
  expect(refusalOf(source)).toEqual({ code: "syntax_error", line, column, message: expect.stringMatching(message) });
});

test.each(["", " \n", "// a\n/* b */", ";", "```js\n```", "#!/bin/node"])("%j is empty", (source) => {
  expect(refusalOf(source)).toEqual({ code: "syntax_error", message: expect.stringContaining("empty") });
});

test.each(["}); evil(); (async () => {", "}, evil(), async () => {"])("V8 alone refuses the body %j", (body) => {
  expect(() => verify(body)).toThrow("Unexpected token");
});

test("deep and ambiguous scripts are refused on a worker thread, which goes on compiling", async () => {
  const fill = (unit: string): string => unit.repeat((256 * 1024) / unit.length);
  const sources = [
    ...["(", "[", "{", "!", "a=>", "`${", "<T>"].map(fill),
    `let a: 1 = ${fill("a+")}a`,
    `let a: 1 = a${fill(".then(f)")}`,
    `let a: ${fill("A<")}`,
    `${"<T>(a = ".repeat(40)}1${")".repeat(40)}`,
    `${"x as ({[y as ".repeat(30)}1${"]:a})".repeat(30)}`,
    "1",
  ];
  const worker = new Worker(
    `const { parentPort, workerData: { url, sources } } = require("node:worker_threads");
     import(url).then(({ compile }) => parentPort.postMessage(sources.map((source) => compile(source).error?.code)));`,
    { eval: true, workerData: { url: new URL("./compile.ts", import.meta.url).href, sources } },
  );
  const [codes] = await once(worker, "message");
  expect(codes).toEqual([...sources.slice(1).map(() => "limit_exceeded"), undefined]);
}, 20_000);
