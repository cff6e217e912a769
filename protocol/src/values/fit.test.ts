import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fit, jsonBytes, utf8Bytes } from "./fit.ts";

const seeded = { seed: 20, numRuns: 1000 };
const size = (value) => Buffer.byteLength(JSON.stringify(value));
const text = fc.string({ unit: fc.constantFrom("a", "é", "€", "😀", '"', "\n", "\0"), maxLength: 150, size: "max" });
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.constantFrom(null, true, 7, -1.2345678901234567e-100)),
    fc.array(tie("json"), { maxLength: 8 }),
    fc.dictionary(fc.oneof(fc.string(), text), tie("json"), { maxKeys: 8 }),
  ),
}));
const cap = fc.integer({ min: 64, max: 1500 });

test("sizes are those of the JSON text in UTF-8, and past the cap only known to be past it", async () => {
  await fc.assert(
    fc.property(text, json, cap, (string, value, max) => {
      expect(utf8Bytes(string)).toBe(Buffer.byteLength(string));
      expect(Math.min(jsonBytes(value, max), max + 1)).toBe(Math.min(size(value), max + 1));
    }),
    seeded,
  );
});

test("what comes out is valid Unicode within the cap", async () => {
  await fc.assert(
    fc.property(json, cap, (value, max) => {
      const kept = fit(value, max);
      expect(size(kept)).toBeLessThanOrEqual(max);
      expect(JSON.stringify(kept)).not.toMatch(/\\ud[89a-f]/);
    }),
    seeded,
  );
});

test("a value that fits is returned itself, and one that does not is marked, in its own shape", async () => {
  await fc.assert(
    fc.property(json, cap, (value, max) => {
      const before = JSON.stringify(value);
      const kept = fit(value, max);
      expect(kept === value).toBe(size(value) <= max);
      expect(JSON.stringify(kept).includes("…")).toBe(kept !== value);
      expect([typeof kept, Array.isArray(kept)]).toEqual([typeof value, Array.isArray(value)]);
      expect(JSON.stringify(value)).toBe(before);
    }),
    seeded,
  );
});

test("a cut string and a cut array keep their start, and count the rest", () => {
  const [, start, dropped] = /^(x+)… \[truncated (\d+) chars\]$/.exec(fit("x".repeat(500), 100));
  expect(start.length + Number(dropped)).toBe(500);
  const kept = fit([...Array(500).keys()], 100);
  const whole = kept.length - 1;
  expect(kept).toEqual([...Array(whole).keys(), `… [truncated ${500 - whole} items]`]);
});

test("small fields outlive the large ones before them", () => {
  const value = { rows: Array(999).fill("row"), log: "x".repeat(9999), total: 999 };
  expect(fit(value, 500)).toEqual({
    rows: expect.arrayContaining(["row"]),
    log: expect.stringMatching(/^x/),
    total: 999,
  });
});

test.each([
  ["string", "é".repeat(5000)],
  ["list", [...Array(5000).keys()]],
  ["list with a long first item", ["x".repeat(1500), ...Array(5000).keys()]],
  ["object", Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`k${index}`, index]))],
])("a %s that is cut twice counts all that is missing", (_, value) => {
  expect(fit(fit(value, 2000), 300)).toEqual(fit(value, 300));
});
