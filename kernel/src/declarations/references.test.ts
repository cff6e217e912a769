import Type from "typebox";
import { describe, expect, it } from "vitest";
import { danglingReference, resolveReference } from "./references.ts";

describe("resolveReference", () => {
  const target = { type: "string" };

  it.each([
    ["#/$defs/a~1b~0c%20d", { $defs: { "a/b~c d": target } }],
    ["#/definitions/100%", { definitions: { "100%": target } }],
    ["#/anyOf/1", { anyOf: [{}, target] }],
    ["https://example.com/s#/$defs/a", { $id: "https://example.com/s", $defs: { a: target } }],
  ])("follows the pointer %s", (ref, root) => {
    expect(resolveReference(root, ref)).toBe(target);
  });

  it("finds the root, boolean schemas, ids and anchors", () => {
    const root = { $defs: { no: false, a: { $id: "A" }, b: { $anchor: "b" }, c: { $id: "#c" } } };
    const found = ["#", "#/$defs/no", "A", "#b", "#c"].map((ref) => resolveReference(root, ref));
    expect(found).toEqual([root, ...Object.values(root.$defs)]);
  });

  it.each(["#/$defs/Gone", "#/constructor", "#/__proto__", "#/type", "#gone", "Gone", "https://example.com/s"])(
    "finds nothing for %s",
    (ref) => expect(resolveReference({ type: "object" }, ref)).toBeUndefined(),
  );

  it("gives each of two Type.Cyclic schemas its own definition of a shared name", () => {
    const [a, b] = [Type.String(), Type.Number()].map((value) => Type.Cyclic({ N: Type.Object({ value }) }, "N"));
    const root = { properties: { a, b } };
    expect(resolveReference(root, "N", a)).toBe(a?.$defs.N);
    expect(resolveReference(root, "N", b)).toBe(b?.$defs.N);
  });
});

describe("danglingReference", () => {
  const gone = { $ref: "#/$defs/Gone" };

  it("reports the first one, wherever a schema can stand", () => {
    expect(danglingReference({ properties: { a: { items: [gone] }, b: { $ref: "#/later" } } })).toBe(gone.$ref);
    expect(danglingReference({ properties: { default: gone } })).toBe(gone.$ref);
    expect(danglingReference({ $ref: "#/components/A", components: { A: { not: gone } } })).toBe(gone.$ref);
  });

  it("ignores data, and properties that are named $ref", () => {
    const root = {
      properties: { $ref: { type: "string" } },
      const: gone,
      default: gone,
      examples: [gone],
      enum: [gone],
    };
    expect(danglingReference(root)).toBeUndefined();
  });

  it("accepts pointers that are relative to a nested $id", () => {
    expect(danglingReference({ items: { $id: "inner", $ref: "#/$defs/a", $defs: { a: {} } } })).toBeUndefined();
  });
});
