import { expect, test } from "vitest";
import { Check } from "./check.ts";
import { Id } from "./requests.ts";

const isId = (value) => new Check(Id).problem(value, "id") === undefined;

test("an id is any text that the store gives back unchanged", () => {
  expect(["a", "ada@example.test", "a b.*>", "😀", "x".repeat(512)].filter((id) => !isId(id))).toEqual([]);
  expect(["", "a\0b", "a\ud800", "x".repeat(513), 7].filter(isId)).toEqual([]);
});
