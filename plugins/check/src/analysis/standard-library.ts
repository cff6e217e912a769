// The build puts the finished text in place of this file, so the checker reads none of these.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { resolve } = createRequire(import.meta.url);
const names = new Set(["es2025"]);
const texts: string[] = [];
for (const name of names) {
  const text = readFileSync(resolve(`typescript-6/lib/lib.${name}.d.ts`), "utf8");
  for (const [, other] of text.matchAll(/<reference lib="(.+?)"/g)) names.add(other as string);
  // A file that is a module cannot be joined to the others.
  if (!/^export \{\}/m.test(text)) texts.unshift(text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, ""));
}

/** The declarations of the language itself, without comments. */
export const standardLibrary: string = texts.join("\n").replace(/\s*\n\s*/g, "\n");
