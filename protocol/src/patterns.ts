import { RE2JS } from "re2js";
import { Type } from "typebox";

/**
 * The schema, with a check of the pattern in linear time. On the host's own RegExp, a script's text could stall the
 * host. A pattern that cannot be checked so admits any text.
 */
export function withPattern(schema: object, pattern: string): object {
  let compiled: RE2JS | null | undefined;
  const check = (value: unknown): boolean => {
    if (typeof value !== "string") return true;
    if (compiled === undefined) compiled = compile(pattern);
    return compiled?.test(value) ?? true;
  };
  return Type.Refine(schema, check, () => `must match the pattern ${pattern}`);
}

/** Null for one that needs backtracking, or that is of another language's dialect and might be misread. */
function compile(pattern: string): RE2JS | null {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(new RegExp(pattern, "u").source));
  } catch {
    return null;
  }
}
