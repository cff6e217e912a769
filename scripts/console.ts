// The console's page: one script, one style sheet, and the files that are served as they are.
import { copyFileSync, globSync, readFileSync, writeFileSync } from "node:fs";
import type { InlineConfig } from "tsdown";

const PAGE = "plugins/console/page";
const OUT = "dist/page";

export function consoleBundles(common: InlineConfig): InlineConfig[] {
  return [
    {
      ...common,
      entry: { page: `${PAGE}/main.tsx` },
      outDir: OUT,
      tsconfig: `${PAGE}/tsconfig.json`,
      platform: "browser",
      target: "es2024",
      minify: true,
      deps: { onlyBundle: false, alwaysBundle: [/./] },
      hooks: { "build:done": copyStaticFiles },
    },
  ];
}

function copyStaticFiles(): void {
  for (const file of ["index.html", "icon.svg"]) copyFileSync(`${PAGE}/${file}`, `${OUT}/${file}`);
  const sheets = globSync(`${PAGE}/styles/*.css`).sort();
  writeFileSync(`${OUT}/page.css`, sheets.map((file) => readFileSync(file, "utf8")).join("\n"));
}
