/** The names that JSON Schema has for the kinds of JSON value. */
export const JSON_TYPES: readonly unknown[] = ["string", "number", "integer", "boolean", "object", "array", "null"];

/** The start of a number with 16 digits, or with 3 in its exponent. No other can be too large. */
const MAY_BE_TOO_LARGE = /(?:^|[\s:,[])-?(?:\d{16}|[\d.]+e\+?\d{3})/i;

/**
 * `JSON.parse`, except that what a number cannot hold stays the string that it was written as, since a rounded id may
 * be another record's.
 */
export function parseKeepingDigits(text: string): unknown {
  // A reviver makes parsing several times slower.
  return JSON.parse(text, MAY_BE_TOO_LARGE.test(text) ? keepDigits : undefined);
}

function keepDigits(_: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  if (typeof value !== "number") return value;
  return (/^-?\d+$/.test(source) ? Number.isSafeInteger(value) : Number.isFinite(value)) ? value : source;
}
