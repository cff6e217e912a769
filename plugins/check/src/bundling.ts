// How the checker is built. Only the build imports this file.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { InlineConfig } from "tsdown";

const require = createRequire(import.meta.url);
const { version } = require("typescript/package.json") as { version: string };
const COMPILER = `check-typescript-${version}`;

/** The checker's process, and the compiler that it loads, which is slow to minify and so is built once. */
export function checkBundles(common: InlineConfig): InlineConfig[] {
  const worker: InlineConfig = {
    ...common,
    entry: { "check-worker": "plugins/check/src/worker.ts" },
    fixedExtension: false,
    deps: { onlyBundle: false, alwaysBundle: [/./] },
    define: { COMPILER_FILE: JSON.stringify(`${COMPILER}.cjs`), STANDARD_LIBRARY: JSON.stringify(standardLibrary()) },
  };
  if (existsSync(`dist/${COMPILER}.cjs`)) return [worker];
  const entry = { [COMPILER]: require.resolve("typescript") };
  return [worker, { ...common, entry, format: "cjs", minify: true, deps: { onlyBundle: false } }];
}

/** The declarations of the language itself as one text, without comments. */
function standardLibrary(): string {
  const names = new Set(["es2025"]);
  const texts: string[] = [];
  for (const name of names) {
    const text = readFileSync(join(dirname(require.resolve("typescript")), `lib.${name}.d.ts`), "utf8");
    for (const [, other] of text.matchAll(/<reference lib="(.+?)"/g)) names.add(other as string);
    // A file that is a module cannot be joined to the others.
    if (!/^export \{\}/m.test(text)) texts.unshift(text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, ""));
  }
  return texts.join("\n").replace(/\s*\n\s*/g, "\n");
}
