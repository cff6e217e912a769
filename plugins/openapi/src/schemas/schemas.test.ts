import { expect, test } from "vitest";
import { bodyOf, documentOf, openApi } from "../api.test-support.ts";

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const text = { type: "string" };
const schemas = {
  Tree: { type: "object", properties: { kids: { type: "array", items: ref("Tree") } } },
  Stored: { type: "object", properties: { id: { ...text, readOnly: true }, name: text } },
  Text: text,
  Loop: ref("Loop"),
  Pet: { properties: { name: text }, required: ["name"], oneOf: [ref("Cat"), ref("Dog")] },
  Cat: { allOf: [ref("Pet"), { required: ["purr"] }] },
  Dog: { allOf: [ref("Pet"), { required: ["bark"] }] },
  Named: { $id: "urn:test:named", properties: { a: ref("Text") } },
  Unused: text,
};
/** A schema, values that it takes, and values that it refuses. */
const cases = {
  nullable: [{ ...text, nullable: true }, [null, ""], [1]],
  nullableEnum: [{ ...text, enum: ["a"], nullable: true }, [null, "a"], ["b"]],
  nullableReference: [{ allOf: [ref("Text")], nullable: true }, [null, ""], [1]],
  exclusiveFlag: [{ minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: false }, [1], [0, 2]],
  exclusiveNumber: [{ exclusiveMinimum: 0 }, [1], [0]],
  readOnly: [{ allOf: [ref("Stored"), { required: ["id", "name"] }] }, [{ name: "" }], [{ id: "" }]],
  recursion: [ref("Tree"), [{ kids: [{ kids: [] }] }], [{ kids: [{ kids: [1] }] }]],
  pattern: [{ pattern: "^(a+)+/?$", nullable: true }, ["aa/", null], [`${"a".repeat(100)}b`]],
  lookahead: [{ pattern: "^(?!x)" }, ["a"], []],
  patternKeys: [{ patternProperties: { "^x-": text }, additionalProperties: false }, [{ "x-a": "" }], [{ "x-a": 1 }]],
  unquotedEnum: [{ ...text, enum: [1, 2] }, ["1.0", "2", 2], []],
  enumOfItems: [{ type: "array", items: text, enum: ["a"] }, [["a"]], [[1]]],
  quotedNumber: [{ maxLength: "1" }, ["a"], ["ab"]],
  foreignPattern: [{ ...text, pattern: "^[\\w-.]+\\_$" }, ["a_"], [1]],
  format: [{ ...text, format: "uuid" }, ["0123abcd"], [1]],
  overlap: [{ oneOf: [text, { enum: ["a"] }] }, ["a"], [1]],
  malformed: [{ type: "String", required: true, maxLength: "n/a", items: null, enum: [] }, ["a"], []],
  keywordNames: [{ properties: { $ref: text, nullable: text, type: text } }, [{ $ref: "x" }], [{ type: 1 }]],
  parent: [ref("Pet"), [{ name: "", bark: 1 }], [{ name: "" }, { bark: 1 }]],
  heir: [ref("Cat"), [{ name: "", purr: 1 }], [{ name: "", bark: 1 }, { purr: 1 }]],
  ownId: [ref("Named"), [{ a: "" }], [{ a: 1 }]],
  loop: [ref("Loop"), [1], []],
};

test("input is checked as the document means it", async () => {
  const paths = Object.entries(cases).map(([operationId, [value]]) => [
    `/${operationId}`,
    { post: { operationId, requestBody: bodyOf({ properties: { value } }) } },
  ]);
  const api = await openApi(documentOf(Object.fromEntries(paths), { components: { schemas } }));
  for (const [name, [, good, bad]] of Object.entries(cases)) {
    const calls = [...good, ...bad].map(
      (value) => `Api.${name}(${JSON.stringify({ value })}).then(() => "ok", (e) => e.code)`,
    );
    const expected = [...good.map(() => "ok"), ...bad.map(() => "invalid_input")];
    expect.soft(await api.evaluate(`Promise.all([${calls}])`), name).toEqual(expected);
  }
  expect(await api.evaluate(`tools.describe("api_recursion").then((it) => Object.keys(it.input.$defs))`)).toEqual([
    "Tree",
  ]);
});

test("a write-only field is not required of a response", async () => {
  const user = { properties: { name: text, pin: { ...text, writeOnly: true } }, required: ["name", "pin"] };
  const api = await openApi(documentOf({ "/u": { get: { responses: { 200: bodyOf(user) } } } }));
  expect((await api.kernel.describe()).declarations).toMatch(/name: string; .*pin\?: string/);
});

test("where every schema leads to every other, a tool carries only the nearest", async () => {
  const numbers = Array.from({ length: 300 }, (_, n) => n);
  const linked = numbers.map((n) => [`S${n}`, { properties: { name: text, next: ref(`S${(n + 1) % 300}`) } }]);
  const paths = numbers.map((n) => [`/s${n}`, { get: { responses: { 200: bodyOf(ref(`S${n}`)) } } }]);
  const api = await openApi(
    documentOf(Object.fromEntries(paths), { components: { schemas: Object.fromEntries(linked) } }),
  );
  const $defs = await api.evaluate(`tools.describe("api_getS0").then((it) => it.output.$defs)`);
  expect($defs.S1.properties.name).toEqual(text);
  expect(Object.keys($defs).length).toBeLessThan(150);
  expect(api.warnings).toEqual([expect.stringMatching(/In 300 of 300 operations, such as getS0, .* untyped/)]);
});
