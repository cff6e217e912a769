// Tools whose schemas are Standard Schemas, as Zod's are.
import { formatPath } from "@postern/protocol";
import type { ToolDefinition } from "./types.ts";

type Issue = { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] };

interface StandardSchema {
  "~standard": {
    validate(value: unknown): unknown;
    jsonSchema?: Record<"input" | "output", (options: { target: string }) => object>;
  };
}

export function isStandard(schema: unknown): schema is StandardSchema {
  return Object(schema) === schema && "~standard" in (schema as object);
}

/**
 * The same tool with JSON Schemas, for its declarations. The library checks the input itself, since refinements have
 * no JSON Schema, and the tool gets what the library makes of it, with defaults and transforms applied.
 */
export function withJsonSchemas(definition: ToolDefinition): ToolDefinition {
  const { input, output, needsApproval } = definition;
  const converted = isStandard(output) ? { ...definition, output: jsonSchemaOf(output, "output") } : definition;
  if (!isStandard(input)) return converted;

  const parse = (value: unknown): Promise<unknown> => parseStandard(input, value, "input");
  return {
    ...converted,
    input: jsonSchemaOf(input, "input"),
    check: (value, call) => parse(value).then((parsed) => definition.check?.(parsed, call)),
    needsApproval: needsApproval && (async (value, call) => definition.needsApproval?.(await parse(value), call)),
    execute: async (value, call) => definition.execute(await parse(value), call),
  };
}

/** What the library makes of the value. Throws, naming each wrong field from `label` on. */
export async function parseStandard(schema: StandardSchema, value: unknown, label: string): Promise<unknown> {
  const result = (await schema["~standard"].validate(value)) as { value?: unknown; issues?: readonly Issue[] };
  if (result.issues === undefined) return result.value;
  throw new Error(
    result.issues
      .slice(0, 4)
      .map((issue) => describeIssue(issue, label))
      .join("; "),
  );
}

function jsonSchemaOf({ "~standard": { jsonSchema } }: StandardSchema, side: "input" | "output"): object {
  if (jsonSchema === undefined)
    throw new Error(`its ${side} schema's library gives no JSON Schema. Zod does from 4.2 on`);
  // The copy leaves out the library's own hidden fields.
  return { ...jsonSchema[side]({ target: "draft-2020-12" }) };
}

function describeIssue({ message, path = [] }: Issue, label: string): string {
  const keys = path.map((part) => (typeof part === "object" ? part.key : part));
  return `${formatPath(
    label,
    keys.map((key) => (typeof key === "number" ? key : String(key))),
  )}: ${message}`;
}
