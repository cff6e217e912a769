/** The names that JSON Schema has for the kinds of JSON value. */
export const JSON_TYPES: readonly unknown[] = ["string", "number", "integer", "boolean", "object", "array", "null"];

/**
 * A reviver for `JSON.parse`. What a number cannot hold stays the string that it was written as, since a rounded id
 * may be another record's.
 */
export function keepDigits(_: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  if (typeof value !== "number") return value;
  return (/^-?\d+$/.test(source) ? Number.isSafeInteger(value) : Number.isFinite(value)) ? value : source;
}
