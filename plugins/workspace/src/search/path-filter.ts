import { pathError } from "../errors.ts";
import { globSource } from "../paths/glob.ts";

/** Compiles a script's glob to run in linear time. One without a slash is matched against the file's name alone. */
export async function pathFilter(glob: string, ignoreCase: boolean): Promise<(path: string) => boolean> {
  if (/^(?:\.\.\/|\/|!)/.test(glob)) {
    throw pathError(glob, 'is not a supported glob: it cannot start with "/", "../" or "!"');
  }
  const source = globSource(glob.replace(/^\.\//, ""));
  const { RE2JS } = await import("re2js");
  const pattern = RE2JS.compile(source, RE2JS.DOTALL | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
  const nameOnly = !glob.includes("/");
  // Not `testExact`, whose cache of states a crafted glob grows to hundreds of megabytes.
  return (path) => pattern.matcher(nameOnly ? path.slice(path.lastIndexOf("/") + 1) : path).matches();
}
