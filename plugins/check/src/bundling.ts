// How the checker is built. Only the build imports this file.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import type { InlineConfig } from "tsdown";
import { standardLibrary } from "./analysis/standard-library.ts";

const require = createRequire(import.meta.url);
const COMPILER = `check-typescript-${require("typescript-6/package.json").version}`;

/** The checker's process, and the compiler that it loads, which is slow to minify and so is built once. */
export function checkBundles(common: InlineConfig): InlineConfig[] {
  const inPlace = {
    name: "compiler-in-place",
    load(id: string): string | undefined {
      if (id.endsWith("standard-library.ts"))
        return `export const standardLibrary = ${JSON.stringify(standardLibrary)};`;
      if (!/[\\/]typescript\.js$/.test(id)) return undefined;
      return `import { createRequire } from "node:module";
        export default createRequire(import.meta.url)("./${COMPILER}.cjs");`;
    },
  };
  const worker: InlineConfig = {
    ...common,
    entry: { "check-worker": "plugins/check/src/worker.ts" },
    fixedExtension: false,
    deps: { onlyBundle: false, alwaysBundle: [/./] },
    plugins: [inPlace, common.plugins],
    treeshake: { moduleSideEffects: false },
  };
  if (existsSync(`dist/${COMPILER}.cjs`)) return [worker];
  const entry = { [COMPILER]: require.resolve("typescript-6") };
  return [worker, { ...common, entry, format: "cjs", minify: true, deps: { onlyBundle: false } }];
}
