// Builds the package, if any source is newer than the last build. `--package` always builds, afresh and with types.
import { globSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, ".."));
const STAMP = "dist/.built";
const forPackage = process.argv.includes("--package");
const changedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const inputs = [
  "{protocol,sandbox,kernel,cli,plugins/*}/src/**/*.ts",
  "plugins/console/page/**/*.*",
  "{public,scripts}/*.ts",
  "package.json",
  "pnpm-lock.yaml",
];
const builtAt = changedAt("sandbox/dist/main.cjs") && changedAt(STAMP);

if (forPackage || globSync(inputs).some((file) => !file.endsWith(".test.ts") && changedAt(file) > builtAt)) {
  if (forPackage) for (const folder of ["dist", "sandbox/dist"]) rmSync(folder, { recursive: true, force: true });
  const { bundle } = await import("./bundles.ts");
  await bundle(forPackage);
  writeFileSync(STAMP, "");
}
