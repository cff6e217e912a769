// A tool's input is one object: the parameters, and beside them the body's fields, or else the body as one field.
import type { Fields } from "../document/fields.ts";
import type { Body } from "./body.ts";
import type { Parameter } from "./parameters.ts";

export interface Input {
  schema: Fields;
  /** What the schema's type cannot say. */
  note?: string;
  /** The body in a valid input. Undefined if none is to be sent. */
  bodyIn(input: Fields): unknown;
}

export function inputOf(parameters: readonly Parameter[], body: Body | undefined): Input {
  const keys = new Set(parameters.map(({ key }) => key));
  const schemaWith = (fields: [string, Fields][], requiredFields: string[], rest?: unknown): Fields => {
    const required = [...parameters.filter((it) => it.required).map(({ key }) => key), ...requiredFields];
    return {
      type: "object",
      properties: Object.fromEntries([...parameters.map(({ key, schema }) => [key, schema]), ...fields]),
      ...(required.length > 0 && { required }),
      // Closed, so that a misspelt parameter is an error and does not slip into the body.
      additionalProperties: rest || false,
    };
  };
  if (body === undefined) return { schema: schemaWith([], []), bodyIn: () => undefined };

  // A read-only field that repeats a parameter, as `id` often does, is not sent, and so does not collide.
  const fields = [...(body.shape?.properties ?? [])].filter(([name, { readOnly }]) => !(readOnly && keys.has(name)));
  if (body.shape === undefined || fields.some(([name]) => keys.has(name))) {
    let key = "body";
    while (keys.has(key)) key = `request_${key}`;
    return { schema: schemaWith([[key, body.schema]], body.required ? [key] : []), bodyIn: (input) => input[key] };
  }

  const required = [...body.shape.required];
  const input: Input = {
    schema: schemaWith(fields, body.required ? required : [], body.shape.rest),
    bodyIn(given) {
      const entries = Object.entries(given).filter(([key]) => !keys.has(key));
      return entries.length > 0 || body.required ? Object.fromEntries(entries) : undefined;
    },
  };
  if (!body.required && required.length > 0) {
    input.schema.dependentRequired = Object.fromEntries(fields.map(([name]) => [name, required]));
    input.note = `A body needs: ${required.join(", ")}.`;
  }
  return input;
}
