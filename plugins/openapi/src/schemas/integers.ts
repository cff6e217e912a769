// A response gives an integer beyond 2⁵³ as a string, so a request takes one back in that form.
import { Type } from "@postern/kernel";
import { type Fields, fieldsOf, isFields, listOf } from "../document/fields.ts";
import { hasType } from "./keywords.ts";
import type { Schemas } from "./schemas.ts";
import { possibilities } from "./shape.ts";

const DIGITS = "-?[1-9]\\d{15,19}";
const LONG_DIGITS = new RegExp(`^${DIGITS}$`);
const QUOTED_DIGITS = new RegExp(`"${DIGITS}"`);

const LONG = Type.Refine(
  {},
  (value: unknown) => typeof value !== "string" || LONG_DIGITS.test(value),
  () => "must be an integer, and a string only if it is too large for a number",
) as Fields;

/** Lets a converted integer schema take such a string too. */
export function admitLong(schema: Fields): void {
  schema.type = [schema.type, "string"].flat();
  schema.allOf = [...listOf(schema.allOf), LONG];
}

/** The value as JSON, in which those strings are the numbers that they stand for. */
export function jsonWithLongs(value: unknown, schema: unknown, schemas: Schemas): string {
  const json = JSON.stringify(value);
  return QUOTED_DIGITS.test(json) ? JSON.stringify(withLongs(value, [schema], schemas)) : json;
}

function withLongs(value: unknown, candidates: readonly unknown[], schemas: Schemas): unknown {
  const isLong = typeof value === "string" && LONG_DIGITS.test(value);
  if (!isLong && typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => withLongs(item, candidates, schemas));
  const parts = [...new Set(candidates.flatMap((it) => possibilities(fieldsOf(it), schemas)))];
  if (isFields(value)) {
    const schemasOf = (key: string): unknown[] =>
      parts.flatMap((it) => fieldsOf(it.properties)[key] ?? it.additionalProperties ?? []);
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, withLongs(it, schemasOf(key), schemas)]));
  }
  const mayBeText = parts.some((it) => hasType(it, "string") && !listOf(it.allOf).includes(LONG));
  return isLong && parts.includes(LONG) && !mayBeText ? (JSON as RawJson).rawJSON(value) : value;
}

type RawJson = JSON & { rawJSON(text: string): unknown };
