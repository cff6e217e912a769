import { Type } from "@postern/kernel";

export function pathSchema(description: string): Type.TString {
  return Type.String({ maxLength: 1024, description });
}

/** A misspelt field is an error: ignored, it would change the answer silently. */
export const closed = { additionalProperties: false };
