import { Type } from "typebox";
import { expect, test } from "vitest";
import { Check, withDefaults } from "./check.ts";

const strict = { additionalProperties: false };
const problem = (schema, value) => new Check(schema).problem(value, "input");
const line = Type.Object({ "a/b~c": Type.Optional(Type.Number()), count: Type.Integer({ minimum: 1 }) }, strict);
const order = Type.Object({ lines: Type.Array(line), state: Type.Optional(Type.Enum(["open", "shut"])) }, strict);

test("a valid value has no problem", () => {
  expect(problem(order, { lines: [{ count: 1 }] })).toBeUndefined();
});

test.each([
  [null, /^input must be object, not null$/],
  [{}, /^input\.lines is required$/],
  [{ lines: {} }, /^input\.lines must be array, not object$/],
  [{ lines: [{ count: 1 }, { count: 0 }] }, /^input\.lines\[1\]\.count .*1$/],
  [{ lines: [{ count: 1, "a/b~c": "" }] }, /^input\.lines\[0\]\["a\/b~c"\] must be number, not string$/],
  [{ lines: [], state: "closed" }, /^input\.state must be one of "open", "shut"$/],
  [{ lines: [], stat: "open" }, /^input\.stat is not allowed \(did you mean `state`\?\)$/],
  [{ lines: [{ count: 1, cont: 1 }] }, /^input\.lines\[0\]\.cont is not allowed \(did you mean `count`\?\)$/],
])("the problem with %j names its field", (value, message) => {
  expect(problem(order, value)).toMatch(message);
});

test("the alternatives of a union are given together", () => {
  expect(problem(Type.Union([Type.Literal("auto"), Type.Number()]), "many")).toMatch(/"auto", or must be number/);
});

test.each([
  [[{ count: 0 }], "input[0].count must be >= 1"],
  [[{}], "input[0].count is required"],
  [[{ count: 1, cont: 1 }], "input[0].cont is not allowed (did you mean `count`?)"],
  [
    [{ count: 0 }, 7],
    "input[0].count must be >= 1; input[1] must be boolean, not number, or must be object, not number",
  ],
])("of a union's branches, only that for the type of %j speaks", (value, message) => {
  expect(problem(Type.Array(Type.Union([Type.Boolean(), line])), value)).toBe(message);
});

test("many problems make a short message that quotes no value", () => {
  const message = problem(Type.Array(Type.Number()), Array(1000).fill("hunter2"));
  expect(message.length).toBeLessThan(300);
  expect(message).not.toContain("hunter2");
});

test("assert throws the problem under the given code", () => {
  expect(() => new Check(order).assert({}, "config", "invalid_config")).toThrow(
    expect.objectContaining({ code: "invalid_config", message: "config.lines is required." }),
  );
});

test("defaults fill only what is missing, in a copy that shares nothing with the schema", () => {
  const retry = Type.Object({ times: Type.Number({ default: 3 }), on: Type.Array(Type.String(), { default: [] }) });
  const schema = Type.Object({ retry, loud: Type.Boolean({ default: true }), name: Type.Optional(Type.String()) });
  const given = Object.freeze({ retry: Object.freeze({}), loud: false });
  withDefaults(schema, given).retry.on.push("changed");
  expect(withDefaults(schema, given)).toStrictEqual({ retry: { times: 3, on: [] }, loud: false });
});

test("defaults are filled inside the items of an array and the values of a record", () => {
  const server = Type.Object({ port: Type.Number({ default: 80 }) });
  const schema = Type.Object({ list: Type.Array(server), byName: Type.Record(Type.String(), server) });
  expect(withDefaults(schema, { list: [{}], byName: { a: {} } })).toEqual({
    list: [{ port: 80 }],
    byName: { a: { port: 80 } },
  });
});
