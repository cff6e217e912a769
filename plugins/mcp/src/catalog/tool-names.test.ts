import * as fc from "fast-check";
import { expect, test } from "vitest";
import { spellingsOf } from "./spellings.ts";
import { prefixOf, toolName } from "./tool-names.ts";

const name = fc.oneof(
  fc.string({ unit: fc.constantFrom("a", "B", "_", "-", ".", " ", "é"), maxLength: 4 }),
  fc.constantFrom("then", "then_", "__proto__", "constructor", "x".repeat(130), `${"x".repeat(130)}y`),
);
const names = fc.uniqueArray(name, { maxLength: 12 });

test("plain names are kept, and others get a fixed suffix", () => {
  expect(toolName(prefixOf("git-hub"), "list_issues")).toBe("mcp__git-hub__list_issues");
  expect(toolName(prefixOf("My Server"), "get item")).toMatchInlineSnapshot(
    `"mcp__My_Server.1b0f22b4ed__get_item.0d6b2fba1d"`,
  );
});

test("names are valid, distinct, and under no other server's prefix", () => {
  fc.assert(
    fc.property(names, names, (servers, tools) => {
      const prefixes = servers.map(prefixOf);
      const all = prefixes.flatMap((prefix) => tools.map((tool) => toolName(prefix, tool)));
      expect(new Set(all).size).toBe(all.length);
      for (const it of all) {
        expect(it).toMatch(/^[\w.-]{1,128}$/);
        expect(prefixes.filter((prefix) => it.startsWith(prefix))).toHaveLength(1);
      }
    }),
  );
});

test("a tool cannot take the changed name of another", () => {
  const changed = toolName("", "get item");
  expect(toolName("", changed)).not.toBe(changed);
});

test("every name has a key of its own, whatever the order", () => {
  fc.assert(
    fc.property(names, (given) => {
      const spellings = spellingsOf(given);
      const keys = [...spellings.values()].flat();
      expect(spellingsOf(given.toReversed())).toEqual(spellings);
      expect(new Set(keys).size).toBe(keys.length);
      expect(given.filter((it) => spellings.get(it).length === 0)).toEqual([]);
      expect(keys.filter((key) => ["then", "__proto__", "constructor"].includes(key))).toEqual([]);
    }),
  );
});
