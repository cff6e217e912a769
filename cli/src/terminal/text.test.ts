import { escapeLine, escapeText, toJson, toVisibleJson } from "@postern/protocol";
import { expect, test } from "vitest";
import { codeFrame } from "./code-frame.ts";

test("text keeps its lines, tabs and emoji, and loses its power over the terminal", () => {
  expect(escapeText("a\r\n\tb 👩‍🔬")).toBe("a\n\tb 👩‍🔬");
  expect(escapeText("\x1b]0;x\x07\b\x7f\u2066")).toBe(String.raw`\u001b]0;x\u0007\u0008\u007f\u2066`);
});

test("a line cannot start another or hide characters", () => {
  expect(escapeLine("a\nb\u200d\u{e0041}")).toBe(String.raw`a\nb\u200d\udb40\udc41`);
});

test("escaped JSON parses to the same value", () => {
  const value = { "k\u202e": ["\\\x9b", "\r\n\u2028", "\u{e0041}\ud800"] };
  expect(JSON.parse(toJson(value))).toEqual(value);
  expect(JSON.parse(toVisibleJson(value))).toEqual(value);
});

test("the caret stays under its character after tabs, escapes and a long line", () => {
  for (const before of ["\t\t", '"\x1b" + ', "x + ".repeat(500)]) {
    const [, line, caret] = codeFrame(`one\r\n${before}HERE\r\n`, 2, before.length + 1).split("\n");
    expect(caret?.indexOf("^")).toBe(line?.indexOf("HERE"));
    expect(line?.length).toBeLessThan(130);
  }
});

test("there is no frame for a line that the source lacks", () => {
  expect(codeFrame("one", 5, 1)).toBe("");
});
