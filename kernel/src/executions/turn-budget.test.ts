import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { TurnBudget } from "./turn-budget.ts";

test("a full turn admits only single calls, and the next turn starts afresh", async () => {
  const budget = new TurnBudget();
  expect([40, 40, 2, 1].map((calls) => budget.admits(calls))).toEqual([true, true, false, true]);
  await nextTurn();
  expect([1000, 2].map((calls) => budget.admits(calls))).toEqual([true, false]);
});
