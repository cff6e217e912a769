import { createRequire } from "node:module";

export type Matcher = (toolName: string) => boolean;

/** Matches a name against any of the globs. The library is loaded only if there are some. */
export function matcher(globs: readonly string[] = []): Matcher {
  if (globs.length === 0) return () => false;
  const picomatch = createRequire(import.meta.url)("picomatch") as typeof import("picomatch");
  const match = picomatch([...globs], { dot: true });
  return (name) => match(name);
}
