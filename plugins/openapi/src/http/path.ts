import { unescape as percentDecode } from "node:querystring";
import { PATH_VARIABLE } from "../operations/parameters.ts";

/** `.` or `..` as a whole part. A proxy may decode `%2F` and `%2E` before it routes, so those count too. */
const DOT_PART = /(^|[/\\])\.\.?($|[/\\;])/;

/**
 * The template with its variables filled in from percent-encoded texts, as a path and the pairs of any query that the
 * template has. Throws if a value would change which segments the path has.
 */
export function fillPath(template: string, texts: ReadonlyMap<string, string>): { path: string; pairs: string[] } {
  // Documents put a fragment on a path to give it a second operation of the same method.
  const [path = "", query = ""] = template.replace(/#.*/s, "").split("?");
  const fill = (part: string): string => part.replace(PATH_VARIABLE, (_, name: string) => texts.get(name) ?? "");
  const segments = path
    .replace(/^\//, "")
    .split("/")
    .map((segment) => {
      const filled = fill(segment);
      for (const [, name = ""] of segment.matchAll(PATH_VARIABLE)) {
        if (!texts.get(name)) throw new Error(`the path parameter "${name}" must not be empty.`);
        if (DOT_PART.test(percentDecode(percentDecode(filled)))) {
          throw new Error(`the path parameter "${name}" must not be "." or "..", or have such a part.`);
        }
      }
      return filled;
    });
  return { path: `/${segments.join("/")}`, pairs: query.split("&").filter(Boolean).map(fill) };
}
