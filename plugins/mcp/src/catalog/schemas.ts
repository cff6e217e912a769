import { JSON_TYPES } from "@postern/protocol";
import { withPattern } from "@postern/protocol/patterns";
import { type Fields, isFields, textOr } from "../json.ts";

/** Keywords whose values are data, and not schemas. */
const DATA = new Set(["const", "default", "enum", "examples"]);
/** Keywords whose keys are names, and not keywords. */
const NAMED = new Set(["properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"]);

/**
 * A copy that is safe to check on the host: no pattern in it reaches JavaScript's RegExp, on which a server's pattern
 * could run for ever. It also drops the nulls that some servers send for keywords which they did not set.
 */
export function usableSchema(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(usableSchema);
  if (!isFields(schema)) return schema;
  const entries = Object.entries(schema).flatMap(([keyword, value]): [string, unknown][] => {
    if (DATA.has(keyword)) return [[keyword, value]];
    // TypeBox's own keywords start with a tilde.
    if (value === null || keyword.startsWith("~")) return [];
    if (!NAMED.has(keyword) || !isFields(value)) return [[keyword, usableSchema(value)]];
    return [[keyword, Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, usableSchema(inner)]))]];
  });
  const { pattern, patternProperties, ...copy }: Fields = Object.fromEntries(entries);
  // A type that JSON has not, such as "any", is left for the server to enforce.
  if (![copy.type ?? []].flat().every((type) => JSON_TYPES.includes(type))) delete copy.type;
  // OpenAPI's way to allow null, which servers made from such documents keep.
  if (copy.nullable === true && typeof copy.type === "string") copy.type = [copy.type, "null"];
  // Any key may then have any of the patterns' values.
  if (isFields(patternProperties) && copy.additionalProperties !== undefined) {
    copy.additionalProperties = { anyOf: [...Object.values(patternProperties), copy.additionalProperties] };
  }
  if (typeof pattern !== "string") return copy;
  const description = `${textOr(copy.description, "")} Pattern: ${pattern}`.trimStart();
  return withPattern({ ...copy, description }, pattern);
}
