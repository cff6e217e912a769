import { isFields } from "../json.ts";

/** Keywords whose values are data, and not schemas. */
const DATA = new Set(["const", "default", "enum", "examples"]);
/** Keywords whose keys are names, and not keywords. */
const NAMED = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"]);

/**
 * A copy that JavaScript can check. Servers in other languages send patterns that only their own engine reads,
 * which are left for them to enforce, and null for keywords that they did not set.
 */
export function usableSchema(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(usableSchema);
  if (!isFields(schema)) return schema;
  const copy = new Map<string, unknown>();
  for (const [keyword, value] of Object.entries(schema)) {
    if (DATA.has(keyword)) copy.set(keyword, value);
    else if (NAMED.has(keyword) && isFields(value)) {
      copy.set(keyword, Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, usableSchema(inner)])));
    } else if (value !== null) copy.set(keyword, usableSchema(value));
  }
  if (typeof schema.pattern === "string" && !isPattern(schema.pattern)) copy.delete("pattern");
  if (isFields(schema.patternProperties) && !Object.keys(schema.patternProperties).every(isPattern)) {
    copy.delete("patternProperties");
    copy.delete("additionalProperties");
  }
  // OpenAPI's way to allow null, which servers made from such documents keep.
  if (schema.nullable === true && typeof schema.type === "string") copy.set("type", [schema.type, "null"]);
  return Object.fromEntries(copy);
}

function isPattern(source: string): boolean {
  try {
    new RegExp(source, "u");
    return true;
  } catch {
    return false;
  }
}
