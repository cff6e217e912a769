import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stringifyInPieces } from "./deliveries.ts";

function split(value, maxChars = 1e9) {
  const pieces = [];
  return { ...stringifyInPieces(value, maxChars, (piece) => pieces.push(piece)), pieces };
}

test("the text is that of JSON.stringify, and the pieces and the rest make up the value", () => {
  const list = fc
    .tuple(
      fc.array(fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }), { minLength: 1 }),
      fc.integer({ min: 256, max: 3000 }),
    )
    .map(([items, length]) => Array.from({ length }, (_, at) => items[at % items.length]));
  const name = fc.oneof(fc.string(), fc.constantFrom("__proto__", "0", ""));
  const wrapped = fc.tuple(name, list, fc.jsonValue({ maxDepth: 1 })).map(([key, items, other]) => {
    return Object.fromEntries([
      ["first.", other],
      [key, items],
      ["last.", [1]],
    ]);
  });
  fc.assert(
    fc.property(fc.oneof(list, wrapped), (value) => {
      const { text, bytes, rest, pieces } = split(value);
      expect(text).toBe(JSON.stringify(value));
      expect(bytes).toBe(Buffer.byteLength(text));
      const [around, field] = JSON.parse(`[${rest}]`);
      const items = pieces.flatMap((piece) => JSON.parse(piece));
      expect(JSON.stringify(field === null ? items : { ...around, [field]: items })).toBe(text);
    }),
    { seed: 5, numRuns: 60 },
  );
});

test("a short list, a huge item and a list past the limit are left to the delivery", () => {
  const many = Array.from({ length: 5000 }, () => "x".repeat(100));
  expect(split([1, 2, 3])).toEqual({ text: "[1,2,3]", pieces: [] });
  for (const [value, maxChars] of [
    [[...many, "x".repeat(300_000), ...many], 1e9],
    [many, 200_000],
  ]) {
    const { text, rest, pieces } = split(value, maxChars);
    expect([text, rest]).toEqual([JSON.stringify(value), undefined]);
    expect(pieces.join("").length).toBeLessThan(Math.min(maxChars, 600_000));
  }
});
