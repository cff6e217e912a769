import { expect, test } from "vitest";
import { redact, spellingsOf } from "./redaction.ts";

const secret = 'a/b+c "d"!';

test.each([
  secret,
  'a/b+c \\"d\\"!',
  'a\\/b+c \\"d\\"!',
  "a/b+c &quot;d&quot;!",
  "a%2Fb%2Bc%20%22d%22!",
  "a%2fb%2bc%20%22d%22%21",
  "a/b%2Bc%20%22d%22%21",
  "a%2Fb%2Bc+%22d%22%21",
  "a/b+c%20%22d%22!",
  "YS9iK2MgImQiIQ",
])("a credential spelt %s is replaced", (spelling) => {
  expect(redact(`<${spelling}>`, spellingsOf([secret]))).toBe("<[redacted]>");
});

test("a credential that holds another is replaced whole, however long it is", () => {
  const long = "sesame".repeat(10_000);
  expect(redact(`${long} sesame`, spellingsOf(["", "sesame", long]))).toBe("[redacted] [redacted]");
});
