import { expect, test } from "vitest";
import { matchingLines } from "./matching-lines.ts";

const inChunks = (text: string, length: number) => text.match(new RegExp(`.{1,${length}}`, "gs")) ?? [];

test.each([1, 3, 7, 100])("finds the same lines in chunks of %i", async (length) => {
  const chunks = inChunks("needle needle\r\n\r\nhay\nİİ NEEDLE\nlast needle", length);
  expect(await Array.fromAsync(matchingLines(chunks, "Needle", true))).toEqual([
    { line: 1, text: "needle needle" },
    { line: 4, text: "İİ NEEDLE" },
    { line: 5, text: "last needle" },
  ]);
});

test("a very long line matches once, across chunks, and is shown around the match", async () => {
  const text = `\n${"x".repeat(19_996)}needle${"x".repeat(20_000)}needle\nneedle`;
  const matches = await Array.fromAsync(matchingLines(inChunks(text, 10_000), "needle", false));
  expect(matches).toEqual([
    { line: 2, text: expect.stringMatching(/^…x{100}needlex{294}…$/) },
    { line: 3, text: "needle" },
  ]);
});
