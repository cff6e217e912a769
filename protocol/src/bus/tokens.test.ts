import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decodeToken, encodeToken } from "./tokens.ts";

test("any id becomes one plain token, and comes back", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "binary", minLength: 1, maxLength: 40 }), (id) => {
      expect(encodeToken(id)).toMatch(/^[\w%-]+$/);
      expect(decodeToken(encodeToken(id))).toBe(id);
    }),
    { seed: 11 },
  );
});

test("the documented examples hold", () => {
  expect(["chat-7", "a.b", "*", "50%", "zoë"].map(encodeToken)).toEqual([
    "chat-7",
    "a%2Eb",
    "%2A",
    "50%25",
    "zo%C3%AB",
  ]);
  expect(encodeToken(".".repeat(171))).toMatch(/^~[0-9a-f]{64}$/);
});

test("no second spelling of an id is accepted", () => {
  for (const token of ["%61", "a%2eb", "*", "ë", "%", "%FF", ""]) expect(decodeToken(token)).toBeUndefined();
});
