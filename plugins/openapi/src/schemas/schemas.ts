import type { Document } from "../document/document.ts";
import { type Fields, fieldsOf, isFields, listOf } from "../document/fields.ts";
import { UPLOAD } from "./file.ts";
import { isBinary, isPattern, plainKeywords } from "./keywords.ts";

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
    const definition = this.#definitions.get(name) ?? this.convert(this.#sources.get(name));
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

    const oneWay = schema.required || schema.allOf ? this.#oneWayNames(schema).union(exempt) : exempt;
    const required = listOf(schema.required).filter((name) => typeof name === "string" && !oneWay.has(name));
    if (required.length > 0) result.required = [...new Set(required)];
    if (isFields(schema.properties)) result.properties = each(schema.properties);
    for (const keyword of ONE_SCHEMA) {
      const value = schema[keyword];
      if (isFields(value)) result[keyword] = inner(value);
      else if (typeof value === "boolean") result[keyword] = value;
    }
    if (isFields(schema.patternProperties)) {
      if (Object.keys(schema.patternProperties).every(isPattern))
        result.patternProperties = each(schema.patternProperties);
      else delete result.additionalProperties;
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
    const allOf = [...branches("allOf"), ...more.map((list) => ({ anyOf: list }))];
    if (anyOf) result.anyOf = anyOf;
    if (allOf.length > 0) result.allOf = allOf;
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

  #source({ $ref }: Fields): Fields {
    return fieldsOf(typeof $ref === "string" && this.#sources.get(this.#refer($ref).slice(DEFS.length)));
  }

  /** The properties, its `allOf`'s included, that travel only the other way, and so are not required in this one. */
  #oneWayNames(schema: Fields): Set<string> {
    const flag = this.#use === "response" ? "writeOnly" : "readOnly";
    const names = new Set<string>();
    const parts = new Set([schema]);
    for (const part of parts) {
      for (const [name, value] of Object.entries(fieldsOf(part.properties))) {
        const property = fieldsOf(value);
        const places = [property, ...listOf(property.allOf).map(fieldsOf)];
        if (places.some((place) => place[flag] === true || this.#source(place)[flag] === true)) names.add(name);
      }
      if (part.$ref) parts.add(this.#source(part));
      for (const branch of listOf(part.allOf)) parts.add(fieldsOf(branch));
    }
    return names;
  }
}

function stemOf(ref: string): string {
  const last = ref.split(/[/#]/).findLast(Boolean) ?? "";
  return last.replace(/\.(ya?ml|json)$/, "").replace(/[^A-Za-z0-9]+/g, "_") || "Root";
}
