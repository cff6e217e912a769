import { expect, test } from "vitest";
import { sharedMsFor } from "./sharing.ts";

const deliveryOf = (...sizes) => ({
  at: 0,
  settled: sizes.map((size, index) => ({ index, ok: 1, text: "1".repeat(size) })),
});

test.each([
  ["return 1", true],
  ["for (const id of ids) await Shop.get({ id })", true],
  ["for (let n = 0; n < 1e6; n++) total += n", false],
  ["return new URL(await Shop.link()).host", false],
])("the first slice of %s shares a thread: %s", (source, shares) => {
  expect(sharedMsFor(source, undefined) > 0).toBe(shares);
});

test("a later slice shares one unless its results are large together", () => {
  expect(sharedMsFor("for (;;);", deliveryOf(200_000))).toBeGreaterThan(0);
  expect(sharedMsFor("", deliveryOf(200_000, 200_000))).toBe(0);
});
