// The keywords of one schema that hold no further schema, as JSON Schema 2020-12 has them.
import { JSON_TYPES } from "@postern/protocol";
import { type Fields, listOf, prose, textOf } from "../document/fields.ts";

const NUMBERS = `minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems
  minProperties maxProperties minContains maxContains`.split(/\s+/);
const FLAGS = ["uniqueItems", "readOnly", "writeOnly", "deprecated", "x-secret"];
const EXCLUSIVE = Object.entries({ exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" });

/** What is malformed or unknown is left out, so that the server is the judge of it. */
export function plainKeywords(schema: Fields): Fields {
  const result: Fields = {};
  const values = listOf(schema.enum).length > 0 && isPlain(schema.enum) ? listOf(schema.enum) : [];
  const types = typesOf(schema);
  // An unquoted `enum: [1.0, 2]` of `type: string` would admit nothing, and either keyword may be the wrong one.
  const agree = types.length === 0 || values.every((value) => fits(value, types));
  if (agree && types.length > 0) result.type = types.length === 1 ? types[0] : types;
  if (agree && values.length > 0) result.enum = [...new Set(schema.nullable === true ? [...values, null] : values)];
  if (isPlain(schema.const)) result.const = schema.const;
  if (isPlain(schema.default)) result.default = schema.default;
  if (typeof schema.title === "string") result.title = schema.title;

  for (const keyword of NUMBERS) {
    const value = Number(
      textOf(schema[keyword]) || (typeof schema[keyword] === "number" ? schema[keyword] : undefined),
    );
    if (Number.isFinite(value)) result[keyword] = value;
  }
  for (const keyword of FLAGS) if (schema[keyword] === true) result[keyword] = true;
  if (typeof schema.multipleOf === "number" && schema.multipleOf > 0) result.multipleOf = schema.multipleOf;
  for (const [exclusive, inclusive] of EXCLUSIVE) {
    if (schema[exclusive] !== true || !(inclusive in result)) continue;
    result[exclusive] = result[inclusive];
    delete result[inclusive];
  }

  // Servers take more than a format allows, such as a UUID without dashes, so a format is told and not checked.
  const { format, pattern } = schema;
  const notes = [schema.description];
  if (!agree) notes.push(`Type: ${types.join(" or ")}. Values: ${values.join(", ")}.`);
  if (format === "password") result.format = format;
  else if (typeof format === "string" && !/^(u?int\d*|float|double)$/.test(format)) notes.push(`Format: ${format}.`);
  if (typeof pattern === "string") notes.push(`Pattern: ${pattern}`);
  const description = prose(...notes);
  if (description !== "") result.description = description;
  return result;
}

export function isBinary({ type, format, contentMediaType, contentEncoding }: Fields): boolean {
  if (format === "binary" || type === "file") return true;
  return typeof contentMediaType === "string" && contentEncoding === undefined && !/json/.test(contentMediaType);
}

export function isLong(schema: Fields): boolean {
  const isInteger = typesOf(schema).includes("integer") && !hasType(schema, "string");
  return isInteger && /^u?int64$/.test(textOf(schema.format)) && schema.enum === undefined;
}

export function hasType(schema: Fields, type: string): boolean {
  return [schema.type].flat().includes(type);
}

function typesOf(schema: Fields): unknown[] {
  // In YAML, `type: [string, null]` holds a null and not its name.
  const types = Array.isArray(schema.type) ? schema.type.map((type) => type ?? "null") : [schema.type];
  if (!types.every((type) => JSON_TYPES.includes(type))) return [];
  return [...new Set(schema.nullable === true ? [...types, "null"] : types)];
}

function fits(value: unknown, types: unknown[]): boolean {
  if (Array.isArray(value)) return types.includes("array");
  return value === null || types.includes(typeof value) || (Number.isInteger(value) && types.includes("integer"));
}

/** A scalar or a list of scalars. Anything deeper could hold a YAML alias of itself. */
function isPlain(value: unknown): boolean {
  const isScalar = (it: unknown): boolean =>
    it === null || typeof it === "string" || typeof it === "boolean" || Number.isFinite(it);
  return isScalar(value) || (Array.isArray(value) && value.every(isScalar));
}
