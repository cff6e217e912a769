import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import Type from "typebox";
import { expect, it } from "vitest";
import { declare, type Member, type ToolShape } from "./declare.ts";

const string = { type: "string" };
const number = { type: "number" };
const object = (properties: object) => ({ type: "object", properties, required: Object.keys(properties) });
const tool = (name: string, input: object): ToolShape => ({ name, input, description: "a */ b", effect: "read" });
const tree = (value: object) =>
  Type.Cyclic({ Node: Type.Object({ value, kids: Type.Array(Type.Ref("Node")) }) }, "Node");
const step = {
  oneOf: [object({ kind: { const: "move" }, x: number }), object({ kind: { const: "say" }, text: string })],
};

/** A schema, arguments that must compile, and arguments that must not. */
const cases: [object, string[], string[]][] = [
  [Type.Object({ a: Type.String(), b: Type.Optional(Type.Integer()) }), ['{ a: "" }'], ["", "{}", '{ a: "", c: 1 }']],
  [Type.Object({}), ["", "{}"], []],
  [{ type: "object", additionalProperties: false }, ["", "{}"], ["{ a: 1 }"]],
  [object({ "a-b": string, new: true, 1: number }), ['{ "a-b": "", new: 1, 1: 1 }'], ['{ "a-b": 1, new: 1, 1: 1 }']],
  [{ properties: { no: false } }, ["{}"], ["{ no: 1 }"]],
  [Type.Record(Type.String(), Type.Number()), ["{ a: 1 }"], ['{ a: "" }']],
  [{ properties: { a: string }, additionalProperties: number }, ['{ a: "", b: 1 }'], ["{ b: true }", "{ a: 1 }"]],
  [Type.Tuple([Type.String(), Type.Number()]), ['["", 1]'], ['[""]', '["", 1, 1]']],
  [
    { prefixItems: [string, { type: ["number", "null"] }], minItems: 1, items: string },
    ['[""]', '["", 1, ""]'],
    ["[]"],
  ],
  [{ enum: ["a", -1, null, { k: [1] }] }, ['"a"', "-1", "null", "{ k: [1] }"], ['"b"', "{ k: [2] }"]],
  [{ type: "array", items: { ...string, nullable: true } }, ['["", null]'], ["null", "[1]"]],
  [
    { type: "array", items: step },
    ['[{ kind: "move", x: 1 }, { kind: "say", text: "" }]'],
    ['[{ kind: "say", x: 1 }]'],
  ],
  [
    { ...object({ id: string }), ...step },
    ['{ id: "", kind: "move", x: 1 }'],
    ['{ kind: "move", x: 1 }', '{ id: "" }'],
  ],
  [
    { properties: { a: string, b: string }, anyOf: [{ required: ["a"] }, { required: ["b"] }] },
    ['{ b: "" }'],
    ["", "{}"],
  ],
  [{ allOf: [object({ a: string }), { anyOf: [step, object({ b: number })] }] }, ['{ a: "", b: 1 }'], ["{ b: 1 }"]],
  [{ type: "string", anyOf: [{ const: "a", description: "@ts-expect-error" }, { const: "b" }] }, ['"a"'], ['"c"']],
  [tree(string), ['{ value: "", kids: [{ value: "", kids: [] }] }'], ['{ value: "", kids: [{ value: 1, kids: [] }] }']],
  [tree(number), ["{ value: 1, kids: [] }"], ['{ value: "", kids: [] }']],
  [{ anyOf: [number, { additionalProperties: { $ref: "#" } }] }, ["{ a: { b: 1 } }"], ['{ a: { b: "" } }']],
  [{ anyOf: [string, { $ref: "#" }] }, ['""'], []],
  [Type.Never(), [], ["1"]],
];

function compile(source: string): string {
  const folder = mkdtempSync(join(tmpdir(), "postern-declarations-"));
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  try {
    writeFileSync(join(folder, "check.ts"), source);
    const args = [tsc, "--strict", "--noEmit", "--target", "esnext", "check.ts"];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    const lines = source.split("\n");
    return status === 0
      ? ""
      : stdout.replace(/^check\.ts\((\d+),.*/gm, (error, n) => `${error}\n${lines[n - 1]}`) + stderr;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

it("accepts right calls and refuses wrong ones under strict tsc", () => {
  const calls = (callee: string, right: string[], wrong: string[]) => [
    ...right.map((args) => `${callee}(${args});`),
    ...wrong.map((args) => `// @ts-expect-error\n${callee}(${args});`),
  ];
  const parameters = [
    { name: "class", schema: string, optional: true },
    { name: "a-b", schema: number },
    { name: "a b", schema: number, optional: true },
  ];
  const members = new Map<string, Member>([
    ["new", { kind: "method", tool: tool("t", {}), positional: true, parameters }],
  ]);
  const tools = cases.map(([input], n) => tool(`t${n}`, input));
  const source = [
    declare([{ id: "shop", globalName: "Shop", members }], tools),
    ...cases.flatMap(([, right, wrong], n) => calls(`tools.t${n}`, right, wrong)),
    ...calls("Shop.new", ["undefined, 1", '"", 1, 2'], ['""', "1, 1"]),
  ];
  expect(compile(source.join("\n"))).toBe("");
}, 60_000);

it("declares random recursive schemas in text that compiles", async () => {
  const word = fc.oneof(fc.constantFrom("a", "b", "new", "Array", "*/", "\n", "\u2028", '"'), fc.string());
  const { schema } = fc.letrec<{ schema: object; list: object[] }>((tie) => ({
    list: fc.array(tie("schema"), { minLength: 1, maxLength: 3 }),
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom<object>(string, number, ...["#", "#/$defs/A", "#/$defs/B", "#/gone"].map(($ref) => ({ $ref }))),
      fc.record({ enum: fc.array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 3 }), description: word }),
      fc.record({ items: tie("schema"), prefixItems: tie("list"), minItems: fc.nat(2) }, { requiredKeys: ["items"] }),
      fc.record(
        {
          ...{ title: word, description: word, nullable: fc.boolean(), required: fc.array(word, { maxLength: 2 }) },
          properties: fc.dictionary(word, tie("schema"), { maxKeys: 3 }),
          additionalProperties: fc.oneof(fc.boolean(), tie("schema")),
        },
        { requiredKeys: [] },
      ),
      fc.record({ anyOf: tie("list"), allOf: tie("list") }, { requiredKeys: [] }),
    ),
  }));
  const roots = await fc.sample(fc.tuple(schema, schema, schema), { seed: 1, numRuns: 300 });
  const tools = roots.map(([root, A, B], n) => tool(`t${n}`, { ...root, $defs: { A, B } }));
  expect(compile(declare([], tools))).toBe("");
}, 60_000);

it("declares no type that refuses a value which its schema admits", async () => {
  const key = fc.constantFrom("a", "b", "a-b", "new", "0", "", "length", "*/");
  const scalar = fc.constantFrom("", "a", '"\\\u2028', 0, -1, 1.5, 1e21, true, false, null);
  const typeOf = (value) => (value === null ? "null" : typeof value);
  const mapValues = (fields, pick) => Object.fromEntries(Object.entries(fields).map(([name, it]) => [name, it[pick]]));
  // Each is a schema, and a value that it admits.
  const { pair } = fc.letrec((tie) => ({
    pair: fc.oneof(
      { maxDepth: 3 },
      scalar.chain((value) =>
        fc
          .constantFrom(
            { type: typeOf(value) },
            { const: value },
            { enum: ["z", value] },
            { type: ["array", typeOf(value)] },
            {},
          )
          .map((schema) => [schema, value]),
      ),
      tie("pair").map(([items, value]) => [{ type: "array", items }, [value, value]]),
      fc.tuple(fc.array(tie("pair"), { maxLength: 3 }), fc.nat(3)).map(([pairs, count]) => [
        {
          type: "array",
          prefixItems: pairs.map(([schema]) => schema),
          items: false,
          minItems: Math.min(count, pairs.length),
        },
        pairs.slice(0, count).map(([, value]) => value),
      ]),
      fc
        .tuple(fc.dictionary(key, tie("pair"), { maxKeys: 3 }), fc.option(tie("pair")), fc.nat(3))
        .map(([fields, rest, count]) => [
          {
            type: "object",
            properties: { unused: string, ...mapValues(fields, 0) },
            required: Object.keys(fields).slice(0, count),
            additionalProperties: rest?.[0] ?? false,
          },
          { ...mapValues(fields, 1), ...(rest && { other: rest[1] }) },
        ]),
      fc.tuple(tie("pair"), tie("pair")).map(([[other], [schema, value]]) => [{ anyOf: [other, schema] }, value]),
      fc
        .tuple(tie("pair"), tie("pair"))
        .map(([[x, xValue], [y, yValue]]) => [{ allOf: [object({ x }), object({ y })] }, { x: xValue, y: yValue }]),
      tie("pair").map(([schema, value]) => [{ ...schema, allOf: [...(schema.allOf ?? []), schema] }, value]),
    ),
  }));
  const pairs = await fc.sample(pair, { seed: 2, numRuns: 400 });
  const tools = pairs.map(([value], n) => tool(`t${n}`, object({ value })));
  const calls = pairs.map(
    ([schema, value], n) => `tools.t${n}(${JSON.stringify({ value })}); // ${JSON.stringify(schema)}`,
  );
  expect(compile([declare([], tools), ...calls].join("\n").replaceAll("\u2028", "\\u2028"))).toBe("");
}, 60_000);
