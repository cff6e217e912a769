import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatPath, isUnserializable, normalize } from "./normalize.ts";

const seeded = { seed: 21, numRuns: 500 };
const convert = (value) => normalize(value, "value");

test("JSON is returned itself", async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), (value) => void expect(convert(value)).toBe(value)),
    seeded,
  );
});

test("anything becomes JSON or is refused, and is left as it was", async () => {
  const kinds = { withBigInt: true, withBoxedValues: true, withDate: true, withMap: true, withSet: true };
  await fc.assert(
    fc.property(fc.anything({ ...kinds, withTypedArray: true, withNullPrototype: true }), (value) => {
      const before = fc.stringify(value);
      let json: unknown;
      try {
        json = convert(value);
      } catch (error) {
        return void expect(isUnserializable(error)).toBe(true);
      }
      expect(convert(json)).toBe(json);
      expect(JSON.stringify(json)).toBeTypeOf("string");
      expect(fc.stringify(value)).toBe(before);
    }),
    seeded,
  );
});

const twice = { n: 1 };

test.each([
  ["undefined", undefined, null],
  ["holes and non-finite numbers", Object.assign(Array(2), { 1: 1 / 0 }), [null, null]],
  ["an undefined field", { gone: undefined }, {}],
  ["a Map", new Map([[1, new Set([2n])]]), { 1: ["2"] }],
  ["an invalid Date", new Date(Number.NaN), null],
  ["a Buffer, without the rest of its pool", Buffer.from("..abc").subarray(2), "YWJj"],
  ["part of a buffer", new DataView(Uint8Array.of(0, 1, 2, 3).buffer, 1, 2), "AQI="],
  ["wide numbers", Float32Array.of(0.5), [0.5]],
  ["an Error", Object.assign(new TypeError("no"), { token: "x" }), { name: "TypeError", message: "no" }],
  ["toJSON", { toJSON: () => new Set([1]) }, [1]],
  ["one object twice", [twice, twice], [{ n: 1 }, { n: 1 }]],
])("converts %s", (_, value, expected) => {
  expect(convert(value)).toStrictEqual(expected);
});

test("a __proto__ key stays a field when its value is converted", () => {
  expect(JSON.stringify(convert(new Map([["__proto__", new Set([1])]])))).toBe('{"__proto__":[1]}');
});

test.each([
  [{ list: [0, () => {}] }, /^value\.list\[1\] is a function/],
  [new Map([["unit price", Promise.resolve()]]), /^value\["unit price"\] is a promise/],
  [new Map([[{}, 1]]), /object as a key/],
  [new Map().set(1, "a").set("1", "b"), /two keys/],
  [[new WeakSet()], /^value\[0\] .*WeakSet/],
  [[new Uint8Array(1)].filter(({ buffer }) => buffer.transfer()), /^value\[0\] has no bytes/],
  [new (class Vault {})(), /Vault/],
  [JSON.parse(`${"[".repeat(999)}${"]".repeat(999)}`), /levels deep/],
])("refuses what has no JSON form (%#), with its path", (value, message) => {
  expect(() => convert(value)).toThrow(message);
});

test("a path reads as a script would write it", () => {
  expect(formatPath("input", ["items", 2, "unit price", "2"])).toBe('input.items[2]["unit price"]["2"]');
});
