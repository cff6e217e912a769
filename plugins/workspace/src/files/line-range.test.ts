import { expect, test } from "vitest";
import { takeLines } from "./line-range.ts";

test.each([
  ["a\nb\nc", 2, 2, 99, { content: "b\n", nextLine: 3 }],
  ["a\nb\nc", 2, 9, 99, { content: "b\nc" }],
  ["a\nb\n", 1, 2, 99, { content: "a\nb\n" }],
  ["a\r\nb\r\n", 2, 2, 99, { content: "b\r\n" }],
  ["a\nb\n", 5, 9, 99, { content: "" }],
  ["é\né\n", 1, 9, 5, { content: "é\n", nextLine: 2 }],
])("%j from %i to %i in %i bytes, however it is chunked", async (text, startLine, endLine, maxBytes, expected) => {
  expect(await takeLines([text], { startLine, endLine, maxBytes })).toEqual(expected);
  expect(await takeLines([...text], { startLine, endLine, maxBytes })).toEqual(expected);
});
