import { freezeDeep } from "@postern/protocol";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { exceedsBytes } from "./json.ts";

test("freezing reaches objects inside arrays", () => {
  const value = freezeDeep({ list: [{ n: null }] });
  expect([value, value.list, value.list[0]].every(Object.isFrozen)).toBe(true);
});

test("a text exceeds a limit by its size in UTF-8", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "€", "😀", "\ud800") });
  await fc.assert(
    fc.property(text, fc.nat(30), (value, max) => exceedsBytes(value, max) === Buffer.byteLength(value) > max),
    { seed: 25, numRuns: 1000 },
  );
});
