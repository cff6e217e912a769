import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseLines } from "./plans.ts";

const LENGTH = 12;
const line = fc.integer({ min: 1, max: LENGTH });
const range = fc.tuple(line, line).map((ends) => ends.sort((a, b) => a - b));
const spell = ([first, last]) => (first === last ? `${first}` : `${first}-${last}`);

test("lines and ranges name exactly those lines, however they are separated", async () => {
  const gap = fc.constantFrom(",", ", ", " , ", " ", "\t", "\u00a0", "\r\n");
  const property = fc.property(fc.array(range, { minLength: 1 }), gap, (ranges, between) => {
    const all = Array.from({ length: LENGTH }, (_, index) => index);
    const named = all.filter((index) => ranges.some(([first, last]) => first <= index + 1 && index + 1 <= last));
    expect(new Set(parseLines(` ${ranges.map(spell).join(between)}\r\n`, LENGTH))).toEqual(new Set(named));
  });
  await fc.assert(property, { seed: 5 });
});

test("one part that names no line of the plan refuses the whole text", async () => {
  const wrong = fc.constantFrom("0", "13", "5-2", "1-13", "-1", "1-", "1.5", "1e1", "0x1", "2–4", "2 - 4", "all", "١");
  const property = fc.property(fc.array(range), wrong, fc.nat(), (ranges, part, at) => {
    const parts = ranges.map(spell).toSpliced(at % (ranges.length + 1), 0, part);
    expect(parseLines(parts.join(","), LENGTH)).toBeUndefined();
  });
  await fc.assert(property, { seed: 6 });
});
