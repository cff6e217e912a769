import { expect, test } from "vitest";
import { headerText, pairsOf, pathText, styleOf } from "./styles.ts";

const values = ["blue", ["blue", "black"], { R: 100, G: 200 }];

test.each([
  ["simple", false, "blue", "blue,black", "R,100,G,200"],
  ["simple", true, "blue", "blue,black", "R=100,G=200"],
  ["label", false, ".blue", ".blue,black", ".R,100,G,200"],
  ["label", true, ".blue", ".blue.black", ".R=100.G=200"],
  ["matrix", false, ";c=blue", ";c=blue,black", ";c=R,100,G,200"],
  ["matrix", true, ";c=blue", ";c=blue;c=black", ";R=100;G=200"],
])("a path takes the style %s with explode %s", (style, explode, ...expected) => {
  expect(values.map((value) => pathText("c", value, styleOf({ style, explode }, "path")))).toEqual(expected);
});

test.each([
  [undefined, undefined, "c=blue", "c=blue&c=black", "R=100&G=200"],
  ["form", false, "c=blue", "c=blue,black", "c=R,100,G,200"],
  ["spaceDelimited", undefined, "c=blue", "c=blue%20black", "c=R%20100%20G%20200"],
  ["pipeDelimited", undefined, "c=blue", "c=blue%7Cblack", "c=R%7C100%7CG%7C200"],
  ["deepObject", true, "c=blue", "c%5B0%5D=blue&c%5B1%5D=black", "c%5BR%5D=100&c%5BG%5D=200"],
])("a query takes the style %s with explode %s", (style, explode, ...expected) => {
  expect(values.map((value) => pairsOf("c", value, styleOf({ style, explode }, "query")).join("&"))).toEqual(expected);
});

test("a header is not percent-encoded", () => {
  expect(headerText(['W/"a b"', "50%"], styleOf({}, "header"))).toBe('W/"a b",50%');
});

test("allowReserved leaves no way to start another parameter", () => {
  expect(pairsOf("p", "a/b:c&d#e+f", styleOf({ allowReserved: true }, "query"))).toEqual(["p=a/b:c%26d%23e%2Bf"]);
});

test("false, zero and the empty string are sent, and an empty list is not", () => {
  const style = styleOf({ explode: false }, "query");
  expect([false, 0, "", []].flatMap((value) => pairsOf("p", value, style))).toEqual(["p=false", "p=0", "p="]);
});

test("a list in an exploded object repeats its key", () => {
  const pageable = { page: 1, size: null, sort: ["a,asc", "b"] };
  expect(pairsOf("pageable", pageable, styleOf({}, "query"))).toEqual(["page=1", "sort=a%2Casc", "sort=b"]);
});

test.each(["spaceDelimited", "pipeDelimited"])("an item that %s would split is refused", (style) => {
  expect(() => pairsOf("p", ["a b|c"], styleOf({ style }, "query"))).toThrow("separates them");
});
