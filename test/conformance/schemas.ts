// What the tests of real catalogs do with their schemas.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { tempFolder } from "../kit.ts";

const root = join(import.meta.dirname, "../..");
const FORMATS = {
  ipv4: "127.0.0.1",
  uri: "http://127.0.0.1/",
  date: "2020-01-02",
  "date-time": "2020-01-02T03:04:05Z",
};
const TEXTS = ["a", "1", "2020-01-02", "2020-01-02 03:04:05", "#000000", "a/b", "AS1", `0x${"0".repeat(40)}`];
/** A text of this length is also a file's bytes. */
const BASE64_CHARS = 4;

/** A small value that fits the schema. */
export function sample(schema, top = schema) {
  if ("const" in schema || schema.enum) return schema.enum?.[0] ?? schema.const;
  const { $ref, anyOf, oneOf, allOf = [], ...rest } = schema;
  const target = $ref
    ?.split("/")
    .slice(1)
    .reduce((at, key) => at[key], top);
  const parts = [target, (anyOf ?? oneOf)?.[0], ...allOf].filter(Boolean);
  if (parts.length > 0) return sample(parts.reduce(merged, rest), top);
  // A registered schema tells its pattern in its description.
  const pattern = schema.pattern ?? /^Pattern: (.*)$/m.exec(schema.description ?? "")?.[1];
  switch ([schema.type ?? (schema.properties && "object")].flat()[0]) {
    case "object":
      return Object.fromEntries(
        (schema.required ?? []).map((key) => [key, sample(schema.properties?.[key] ?? {}, top)]),
      );
    case "array":
      return Array.from({ length: schema.minItems ?? 0 }, () => sample(schema.items ?? {}, top));
    case "integer":
    case "number":
      return schema.minimum ?? (schema.exclusiveMinimum ?? 0) + 1;
    case "boolean":
      return true;
    case "null":
      return null;
    default:
      if (pattern) return TEXTS.find((text) => new RegExp(pattern).test(text));
      return (
        FORMATS[schema.format] ??
        "a".repeat(Math.min(Math.max(schema.minLength ?? 0, BASE64_CHARS), schema.maxLength ?? Infinity))
      );
  }
}

function merged(a, b) {
  const both = { ...a, ...b };
  if (a.properties && b.properties) both.properties = { ...a.properties, ...b.properties };
  for (const key of ["required", "allOf"]) if (a[key] && b[key]) both[key] = [...a[key], ...b[key]];
  if (a.$ref && b.$ref) both.allOf = [...(both.allOf ?? []), { $ref: a.$ref }];
  return both;
}

export function expectToCompile(declarations) {
  const folder = tempFolder();
  writeFileSync(join(folder, "tools.ts"), declarations);
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--target", "esnext", "tools.ts"];
  expect(spawnSync(process.execPath, tsc, { cwd: folder, encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
}
