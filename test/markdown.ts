// The README and the manual, parsed.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";

const ROOT = join(import.meta.dirname, "..");

export const PAGES = ["README.md", ...globSync("docs/*.md", { cwd: ROOT }).sort()];

/** A page's tokens of the given types, at any depth, in order. */
export function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), "utf8")), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}
