import { isFields } from "@postern/protocol/values";
import { resolveReference, type SchemaObject } from "./references.ts";

/** A description that is reached through a `$ref` is repeated at every use, so it is cut. */
const maxBorrowedChars = 300;
const maxFactChars = 80;

/** What a type cannot say about a value: its description, then its format, range and default in brackets. */
export function noteOf(schema: unknown, root: object): string {
  let description = "";
  let prefix = "";
  let borrowed = false;
  const facts = new Set<string>();
  let current = schema;
  for (let depth = 0; depth < 4 && isFields(current); depth++) {
    if (!description && typeof current.description === "string") {
      const cut = borrowed && current.description.length > maxBorrowedChars;
      description = cut ? `${current.description.slice(0, maxBorrowedChars).toWellFormed()}…` : current.description;
    }
    for (const fact of factsOf(current)) if (fact && fact.length <= maxFactChars) facts.add(prefix + fact);
    if (typeof current.$ref === "string") {
      borrowed = true;
      current = resolveReference(root, current.$ref, current);
    } else if (isFields(current.items) && !current.prefixItems) {
      prefix = "each ";
      current = current.items;
    } else {
      current = soleBranch(current.anyOf ?? current.oneOf ?? current.allOf);
    }
  }
  return `${description.trim()}${facts.size > 0 ? ` (${[...facts].join(", ")})` : ""}`.trim();
}

/** The one branch that is not `null`. Its note belongs to the field rather than to the branch. */
export function soleBranch(branches: unknown): unknown {
  const others = Array.isArray(branches) ? branches.filter((branch) => branch?.type !== "null") : [];
  return others.length === 1 ? others[0] : undefined;
}

function factsOf(schema: SchemaObject): (string | false)[] {
  const { format, pattern } = schema;
  const isTuple = Array.isArray(schema.prefixItems ?? schema.items);
  const keyPatterns = Object.keys(schema.patternProperties ?? {}).filter((keys) => !/^\^\(?\.\*\)?\$$/.test(keys));
  return [
    schema.deprecated === true && "deprecated",
    [schema.type].flat().includes("integer") && !schema.enum && !("const" in schema) && "integer",
    typeof format === "string" ? format : typeof pattern === "string" && `matches ${pattern}`,
    range(schema.minimum, schema.maximum, ""),
    typeof schema.exclusiveMinimum === "number" && `>${schema.exclusiveMinimum}`,
    typeof schema.exclusiveMaximum === "number" && `<${schema.exclusiveMaximum}`,
    schema.exclusiveMinimum === true && `not ${schema.minimum}`,
    schema.exclusiveMaximum === true && `not ${schema.maximum}`,
    typeof schema.multipleOf === "number" && `multiple of ${schema.multipleOf}`,
    range(schema.minLength || undefined, schema.maxLength, " chars"),
    !isTuple && range(schema.minItems || undefined, schema.maxItems, " items"),
    schema.uniqueItems === true && "unique",
    range(schema.minProperties || undefined, schema.maxProperties, " keys"),
    keyPatterns.length > 0 && `keys match ${keyPatterns.join(" or ")}`,
    schema.default != null && typeof schema.default !== "bigint" && `default ${JSON.stringify(schema.default)}`,
  ];
}

function range(min: unknown, max: unknown, unit: string): string | false {
  // Some generators bound every integer by the safe range, which says nothing.
  const stated = (bound: unknown) => typeof bound === "number" && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  if (stated(min) && stated(max)) return min === max ? `exactly ${min}${unit}` : `${min}..${max}${unit}`;
  return stated(min) ? `>=${min}${unit}` : stated(max) && `<=${max}${unit}`;
}
