import { format } from "node:util";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatArguments, formatTable } from "./format.ts";

const log = (...args: unknown[]) => formatArguments(args, 1000);

function dag(): unknown {
  let node: unknown = 1;
  for (let level = 0; level < 100; level++) node = [node, node];
  return node;
}

describe("formatArguments", () => {
  it.each<unknown[]>([
    ["text", 1, -0, 2n, null, undefined, Symbol("s")],
    ["%s=%d %i %f%% %c!", "a", "1.5", 2.9, "3.5x", "color: red", "extra"],
    ["%j %O %s %s", { a: [1, undefined], b: undefined, c: new Date(0) }, { a: 1 }, 1],
    ["100%%"],
    [{ a: "x\n", "b-c": ["it's", 'say "a"'], e: {}, f: [] }],
    [new Map([["a", new Set([1])]]), new Map(), new Date(0), new Date(Number.NaN), /a/g, Uint8Array.of(1, 2)],
    [function named() {}, new (class Point {})(), Object("s")],
  ])("prints as Node does: case %#", (...args) => {
    expect(log(...args)).toBe(format(...args));
  });

  it("shows deep data and shared values, and marks only cycles", () => {
    const shared = { c: { d: { e: 1 } } };
    const value: Record<string, unknown> = { a: shared, b: shared };
    value.self = value;
    expect(log(value)).toBe("{ a: { c: { d: { e: 1 } } }, b: { c: { d: { e: 1 } } }, self: [Circular] }");
  });

  it("prints errors without a stack, and promises and URLs by what they are", () => {
    expect(log(new TypeError("bad"))).toBe("TypeError: bad");
    expect(log(Object.assign(new Error("no"), { code: "denied" }))).toBe("Error: no { code: 'denied' }");
    expect(log(Promise.resolve(), new URL("a:b"))).toBe("Promise { <not awaited> } URL { 'a:b' }");
  });

  it("survives values that throw when they are read", () => {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    const getter = Object.defineProperty({}, "a", { enumerable: true, get: () => expect.unreachable() });
    expect(log("%d", proxy, [proxy], getter)).toBe("NaN [ [Unreadable] ] { a: [Getter] }");
    expect(formatTable(proxy, undefined, 100)).toBe("[Unreadable]");
  });

  it("stops at the limit, however large the value", () => {
    for (const value of [dag(), new Array(2 ** 32 - 1), new Uint8Array(1e7), "x".repeat(1e7)]) {
      for (const text of [log(value), log("%j", value), formatTable([{ value }, value], undefined, 1000)]) {
        expect(text).toMatch(/^.{1000}…$/s);
      }
    }
    expect(formatTable(new Array(2 ** 32 - 1), undefined, 1000)).toHaveLength(1001);
    expect(formatArguments(["a😀"], 2)).toBe("a…");
  });

  it("cuts any value to a prefix of its full text", async () => {
    const anything = fc.anything({ withMap: true, withSet: true, withDate: true, withTypedArray: true });
    const property = fc.property(fc.array(anything), fc.nat(60), (args, max) => {
      const full = formatArguments(args, 1e6);
      expect(formatArguments(args, max)).toBe(full.length > max ? `${full.slice(0, max)}…` : full);
      expect(formatTable(args, undefined, max).length).toBeLessThanOrEqual(max + 1);
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("formatTable", () => {
  it("gives each key a column, and escapes what would break a row", () => {
    expect(formatTable([{ a: 1, b: "x|\ny" }, { c: [1] }, 7], undefined, 1000).split("\n")).toEqual([
      "| (index) | a | b | c | Values |",
      "| --- | --- | --- | --- | --- |",
      "| 0 | 1 | x\\|\\ny |  |  |",
      "| 1 |  |  | [ 1 ] |  |",
      "| 2 |  |  |  | 7 |",
    ]);
  });

  it("keeps only the columns asked for", () => {
    expect(formatTable(new Map([["k", { a: 1, b: 2 }]]), ["b"], 1000)).toBe(
      "| (index) | b |\n| --- | --- |\n| k | 2 |",
    );
  });

  it("prints data without rows as console.log does", () => {
    expect([formatTable("text", undefined, 10), formatTable([], undefined, 10)]).toEqual(["text", "[]"]);
  });
});
