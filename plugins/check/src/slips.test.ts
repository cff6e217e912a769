import { expect, test } from "vitest";
import { slipFor } from "./slips.ts";

test.each([
  ["totl", "total"],
  ["totall", "total"],
  ["toatl", "total"],
  ["stetus", "status"],
  ["orderId", "order_id"],
  ["ID", "id"],
])("%s is a slip for %s", (written, meant) => {
  expect(slipFor(written, ["other", meant])).toBe(meant);
});

test.each([
  ["total", "total"],
  ["subtotal", "total"],
  ["address3", "address2"],
  ["rate", "date"],
  ["data", "date"],
  ["stats", "state"],
  ["ids", "id"],
  ["_id", "id"],
])("%s may be meant, beside %s", (written, other) => {
  expect(slipFor(written, [other])).toBeUndefined();
});
