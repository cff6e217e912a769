import { expect, test } from "vitest";
import { closest, didYouMean } from "./spelling.ts";

const names = ["getOrder", "getOrders", "shop_refund", "id"];

test.each([
  ["getOrdr", "getOrder"],
  ["GET_ORDERS", "getOrders"],
  ["refund", "shop_refund"],
  ["launchRocket", undefined],
  ["to", undefined],
  ["", undefined],
])("the name closest to %j is %j", (name, expected) => {
  expect(closest(name, names)).toBe(expected);
});

test("a suggestion is worded only when it differs from the name", () => {
  expect(["getOrdr", "getOrder", "zzz"].map((name) => didYouMean(name, names, "Try ", "."))).toEqual([
    "Try `getOrder`.",
    "",
    "",
  ]);
});
