import { Type } from "@postern/kernel";
import { RE2JS } from "re2js";

/** A schema that checks a pattern in linear time. On the host's own RegExp, a script's text could stall the host. */
export function patternSchema(pattern: string): object {
  let matcher: RE2JS | null | undefined;
  const check = (value: unknown): boolean => {
    if (typeof value !== "string") return true;
    if (matcher === undefined) matcher = compile(pattern);
    return matcher?.matcher(value).find() ?? true;
  };
  return Type.Refine({}, check, () => `must match the pattern ${pattern}`);
}

/** Null for one that needs backtracking, or that is of another language's dialect and might be misread. */
function compile(pattern: string): RE2JS | null {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(new RegExp(pattern, "u").source));
  } catch {
    return null;
  }
}
