import { type Fields, isFields } from "../document/fields.ts";

/** How a script gives a file. Bytes cross from a script as base64, so a `Uint8Array` fits wherever that does. */
export type Upload = string | { base64?: string; text?: string; filename?: string; contentType?: string };

const text = { type: "string" };
const named = (content: string): Fields => ({
  type: "object",
  properties: { [content]: text, filename: text, contentType: text },
  required: [content],
  additionalProperties: false,
});

export const UPLOAD: Fields = {
  title: "Upload",
  anyOf: [{ type: "string", description: "The bytes, in base64." }, named("base64"), named("text")],
};

export function isUpload(value: unknown): value is Upload {
  return typeof value === "string" || (isFields(value) && typeof (value.base64 ?? value.text) === "string");
}
