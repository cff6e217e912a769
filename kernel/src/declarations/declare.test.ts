import Type from "typebox";
import { describe, expect, it } from "vitest";
import { declare, type Member, signature, type ToolShape } from "./declare.ts";

const string = { type: "string" };
const object = (properties: object) => ({ type: "object", properties, required: Object.keys(properties) });
const tool = (name: string, input: object, output?: object): ToolShape => ({
  ...{ name, input, output },
  ...{ description: "", effect: "read" },
});
const sign = (input: object, withComments = true) =>
  signature("f", { kind: "method", tool: tool("f", input), positional: false }, withComments);
const large = (field: string) => object(Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [field + n, string])));

describe("declare", () => {
  it("lays out namespaces, constants, scopes and tools", () => {
    const refund: ToolShape = {
      ...tool("shop-refund", object({ id: string })),
      description: "Refund.",
      effect: "write",
    };
    const parameters = [{ name: "id", schema: string }];
    const members = new Map<string, Member>([
      ["byId", { kind: "method", tool: refund, positional: true, parameters, description: "By id." }],
      ["currency", { kind: "constant", value: "EUR" }],
      ["raw", { kind: "scope", members: new Map([["any", { kind: "method", tool: refund, positional: true }]]) }],
    ]);
    expect(declare([{ id: "shop", globalName: "Shop", description: "Orders.", members }], [refund])).toBe(
      `/** Orders. */
declare const Shop: {
  /** [write] By id. */
  byId(id: string): Promise<any>;
  readonly currency: "EUR";
  raw: {
    /** [write] Refund. */
    any(...args: unknown[]): Promise<any>;
  };
};
declare const tools: {
  /** [write] Refund. */
  "shop-refund"(input: { id: string }): Promise<any>;
};
`,
    );
    expect(declare([], [])).toBe("");
  });

  it("names a large schema once, however many copies of it there are", () => {
    const list = object({ found: { type: "array", items: large("field") } });
    const text = declare([], [tool("list", {}, list), tool("shop_get_order", {}, large("field"))]);
    expect(text.match(/field1/g)).toHaveLength(1);
    expect(text).toContain("Promise<Order>");
    expect(text).toContain("found: Order[]");
  });

  it("shares a recursive type between tools", () => {
    const folder = () => Type.Cyclic({ Folder: Type.Object({ sub: Type.Array(Type.Ref("Folder")) }) }, "Folder");
    const text = declare([], [tool("a", folder()), tool("b", object({ folder: folder() }), folder())]);
    expect(text.match(/^type .*/gm)).toEqual(["type Folder = { sub: Folder[] };"]);
  });

  it("keeps alias names apart from each other and from built-in types", () => {
    const titled = ["Item", "Item", "Promise", "string"].map((title, n) => ({ ...large(`field${n}`), title }));
    const text = declare(
      [],
      titled.map((schema, n) => tool(`t${n}`, object({ schema }), schema)),
    );
    expect(text.match(/(?<=^type )\w+/gm)?.sort()).toEqual(["Item", "Item2", "PromiseShape", "StringShape"]);
  });
});

describe("signature", () => {
  it("mentions descriptions, ranges and defaults only when asked", () => {
    const n = { type: "integer", description: "Page */\nsize.", minimum: 1, maximum: 9, default: 5 };
    expect(sign({ properties: { n } })).toBe(
      "f(input?: { /** Page *\\/ size. (integer, 1..9, default 5) */ n?: number }): Promise<any>",
    );
    expect(sign({ properties: { n } }, false)).toBe("f(input?: { n?: number }): Promise<any>");
  });

  it("is followed by its aliases, and reads a dangling reference as unknown", () => {
    expect(sign({ title: "tree", ...object({ next: { $ref: "#" }, gone: { $ref: "#/$defs/Gone" } }) })).toBe(
      "f(input: Tree): Promise<any>\ntype Tree = { next: Tree; gone: unknown };",
    );
  });

  it.each<[string, (next: object) => object]>([
    ["objects", (next) => object({ left: next, right: { ...next } })],
    ["unions", (next) => ({ anyOf: [next, { items: next }] })],
    ["intersections", (next) => ({ allOf: [next, object({ next })] })],
  ])("stays linear on a DAG of %s", (_, level) => {
    const levels = Array.from({ length: 100 }, (_, n) => [`D${n}`, level({ $ref: `#/$defs/D${n + 1}` })]);
    const text = sign({ $ref: "#/$defs/D0", $defs: { ...Object.fromEntries(levels), D100: string } });
    expect(text).toContain("string");
    expect(text.length).toBeLessThan(6000);
  });

  it("survives nesting deeper than the call stack", () => {
    let schema: object = string;
    for (let depth = 0; depth < 20_000; depth++) schema = object({ a: schema });
    expect(sign(schema)).toContain("a: unknown");
  });
});
