import { withPattern } from "@postern/protocol/patterns";
import type { Document } from "../document/document.ts";
import { type Fields, fieldsOf, isFields, listOf } from "../document/fields.ts";
import { UPLOAD } from "./file.ts";
import { admitLong } from "./integers.ts";
import { isBinary, isLong, plainKeywords } from "./keywords.ts";
import { flaggedNames, listsHeir, type Source } from "./lineage.ts";

/** A multipart request differs from another in that its binary strings are files. */
export type Use = "request" | "multipart" | "response";

export const DEFS = "#/$defs/";
const ONE_SCHEMA = ["items", "additionalProperties", "propertyNames", "contains"];
/** Left out if they hold a `$ref`: one that is read as "anything" would turn them against valid input. */
const CONDITIONS = [["not"], ["if", "then", "else"]];

/** The schemas met so far in one definition. A YAML alias repeats an object, or puts it inside itself. */
type Met = Set<Fields>;

/** Turns a document's schemas into JSON Schema for one use. Each `$ref` becomes a definition, converted once. */
export class Schemas {
  readonly #document: Document;
  readonly #use: Use;
  /** By `$ref`, or by the object for one that an alias repeats. */
  readonly #names = new Map<string | Fields, string>();
  readonly #sources = new Map<string, unknown>();
  readonly #definitions = new Map<string, Fields>();
  readonly #open = new Set<string>();
  /** The `$ref` of each definition that was not found, and so admits anything. */
  readonly missing = new Map<string, string>();

  constructor(document: Document, use: Use) {
    this.#document = document;
    this.#use = use;
  }

  convert(schema: unknown): Fields {
    return this.#convert(schema, new Set());
  }

  definition(name: string): Fields {
    const known = this.#definitions.get(name);
    if (known) return known;
    const definition = this.convert(this.#sources.get(name));
    this.#open.add(name);
    this.#cutLoops(definition);
    this.#open.delete(name);
    this.#definitions.set(name, definition);
    return definition;
  }

  /** The definition that a converted schema refers to, if any. */
  target({ $ref }: Fields): Fields | undefined {
    return typeof $ref === "string" ? this.definition($ref.slice(DEFS.length)) : undefined;
  }

  #convert(schema: unknown, met: Met, exempt: ReadonlySet<string> = new Set()): Fields {
    if (!isFields(schema)) return schema === false ? { not: {} } : {};
    if (met.has(schema)) return { $ref: this.#refer(schema) };
    const result = plainKeywords(schema);
    if (this.#use === "multipart" && isBinary(schema)) return { description: result.description, allOf: [UPLOAD] };
    const inner = (value: unknown, names?: ReadonlySet<string>): Fields => {
      met.add(schema);
      return this.#convert(value, met, names);
    };
    const each = (map: Fields): Fields =>
      Object.fromEntries(Object.entries(map).map(([name, value]) => [name, inner(value)]));

    // A property that travels only the other way is not required in this one.
    const flag = this.#use === "response" ? "writeOnly" : "readOnly";
    const oneWay = schema.required || schema.allOf ? flaggedNames(schema, flag, this.#source).union(exempt) : exempt;
    const required = listOf(schema.required).filter((name) => typeof name === "string" && !oneWay.has(name));
    if (required.length > 0) result.required = [...new Set(required)];
    if (isFields(schema.properties)) result.properties = each(schema.properties);
    for (const keyword of ONE_SCHEMA) {
      const value = schema[keyword];
      if (isFields(value)) result[keyword] = inner(value);
      else if (typeof value === "boolean") result[keyword] = value;
    }
    // Keys are not matched, for the same reason as in `withPattern`: any key may have any of the patterns' values.
    const byPattern = Object.values(fieldsOf(schema.patternProperties)).map((value) => inner(value));
    if (byPattern.length > 0)
      result.additionalProperties = { anyOf: [...byPattern, result.additionalProperties ?? true] };
    // A parent that does not list its heirs stands for them too, with their fields.
    if (this.#use !== "response" && schema.discriminator && !schema.oneOf && !schema.anyOf) {
      result.additionalProperties ??= true;
    }
    const tuple = listOf(schema.prefixItems ?? schema.items);
    if (tuple.length > 0) result.prefixItems = tuple.map((item) => inner(item));
    for (const keywords of CONDITIONS) {
      const parts = keywords.filter((it) => isFields(schema[it])).map((it) => [it, inner(schema[it])]);
      if (parts.length > 0 && !JSON.stringify(parts).includes(DEFS)) Object.assign(result, Object.fromEntries(parts));
    }

    const branches = (keyword: string): Fields[] => listOf(schema[keyword]).map((branch) => inner(branch, oneWay));
    // The branches of real documents' `oneOf` overlap, and their servers do not mind.
    const [anyOf, ...more] = [branches("anyOf"), branches("oneOf")].filter((list) => list.length > 0);
    const parents = listOf(schema.allOf).map((branch) => {
      const parent = this.#source(fieldsOf(branch));
      const { oneOf: _, anyOf: __, ...common } = parent;
      const isHeir = listsHeir(parent, schema, this.#source);
      return isHeir ? { $ref: this.#refer(common) } : inner(branch, oneWay);
    });
    const allOf = [...parents, ...more.map((list) => ({ anyOf: list }))];
    if (typeof schema.pattern === "string" && this.#use !== "response")
      allOf.push(withPattern({}, schema.pattern) as Fields);
    if (anyOf) result.anyOf = anyOf;
    if (allOf.length > 0) result.allOf = allOf;
    if (this.#use !== "response" && isLong(schema)) admitLong(result);
    if (typeof schema.$ref === "string") result.$ref = this.#refer(schema.$ref);
    if (schema.nullable !== true || !(result.$ref || result.allOf || result.anyOf || "const" in result)) return result;
    const { description, ...rest } = result;
    return { description, anyOf: [rest, { type: "null" }] };
  }

  #refer(key: string | Fields): string {
    let name = this.#names.get(key);
    if (name === undefined) {
      const stem = typeof key === "string" ? stemOf(key) : "Shared";
      name = stem;
      for (let count = 2; this.#sources.has(name); count++) name = `${stem}${count}`;
      const source = typeof key === "string" ? this.#document.find(key) : key;
      if (source === undefined) this.missing.set(name, `${key}`);
      this.#names.set(key, name);
      this.#sources.set(name, source);
    }
    return DEFS + name;
  }

  readonly #source: Source = ({ $ref }) =>
    fieldsOf(typeof $ref === "string" && this.#sources.get(this.#refer($ref).slice(DEFS.length)));

  /** Drops a `$ref` that comes back to an open definition for the same value, since checking it would never end. */
  #cutLoops(schema: Fields): void {
    if (typeof schema.$ref === "string" && this.#open.has(schema.$ref.slice(DEFS.length))) delete schema.$ref;
    this.target(schema);
    for (const branch of [...listOf(schema.allOf), ...listOf(schema.anyOf)]) this.#cutLoops(fieldsOf(branch));
  }
}

function stemOf(ref: string): string {
  const last = ref.split(/[/#]/).findLast(Boolean) ?? "";
  return last.replace(/\.(ya?ml|json)$/, "").replace(/[^A-Za-z0-9]+/g, "_") || "Root";
}
