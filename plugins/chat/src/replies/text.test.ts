import { expect, test } from "vitest";
import { ReplyText } from "./text.ts";

test("blanks that open a turn are held until it says something, and dropped if it never does", () => {
  const text = new ReplyText();
  const given = (step: number, ...pieces: string[]) => pieces.map((piece) => text.add(step, piece)?.text);
  expect(given(1, " ", "\n", " a", " ", "", "b")).toEqual([undefined, undefined, " \n a", " ", undefined, "b"]);
  expect(given(2, "\n", " ")).toEqual([undefined, undefined]);
  expect(given(3, "\t", "c")).toEqual([undefined, "\n\n\tc"]);
  expect(text.sent).toBe(" \n a b\n\n\tc");
});
