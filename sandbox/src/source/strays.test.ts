import { expect, test } from "vitest";
import { refusalOf, run } from "./run.test-support.ts";

test.each([
  ["return “a”", "U+201C is a curly quote", 1, 8],
  ["return 2 – 1", "U+2013 is a typographic dash", 1, 10],
  ["1;\n\u200breturn 1", "U+200B is an invisible character", 2, 1],
  ["return 1\r\n\x1a", "U+001A is a Ctrl-Z", 2, 1],
  ["r\0e\0", "UTF-16", 1, 2],
])("%j is refused with the character's name and place", (source, cause, line, column) => {
  expect(refusalOf(source)).toEqual({ code: "syntax_error", message: expect.stringContaining(cause), line, column });
});

test("non-breaking spaces and tabs are spaces, and strings keep what they hold", async () => {
  expect(await run('\u00a0\tconst\u00a0a = "“–\u00a0”";\r\n\treturn\u00a0a')).toBe("“–\u00a0”");
});
