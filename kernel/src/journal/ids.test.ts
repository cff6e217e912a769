import { expect, test } from "vitest";
import { callIndexOf, parentOf } from "./ids.ts";

test("a call's id leads to its execution and its run, even if the run's id has dots", () => {
  expect(parentOf("v1.2.abc.7")).toBe("v1.2.abc");
  expect(parentOf(parentOf("v1.2.abc.7"))).toBe("v1.2");
  expect(callIndexOf("v1.2.abc.7")).toBe(6);
});

test.each(["run.1.0", "run.1.07", "run.1.1e1", "run.1.-1", "run.1.", "run.1.length"])("%s names no call", (id) => {
  expect(callIndexOf(id)).toBe(-1);
});
