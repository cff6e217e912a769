import { pathError } from "../errors.ts";

/** A whole-segment `**`, a class, an escape, or one character. */
const TOKEN = /(?<=^|[/{,])\*\*(?:\/|(?=$|[},]))|\[[!^]?[^\]/]+\]|\\.|./gsu;

/**
 * Translates a glob (`*`, `**`, `?`, `[a-z]`, `{a,b}`, `\`) into an unanchored regular expression of proportional size.
 * Glob libraries emit lookarounds or expand braces; this does neither, so RE2 can run it in linear time.
 */
export function globSource(glob: string): string {
  let source = "";
  let openBraces = 0;
  for (const [token] of glob.matchAll(TOKEN)) {
    if (token === "{") {
      openBraces += 1;
      source += "(?:";
    } else if (token === "}" && openBraces > 0) {
      openBraces -= 1;
      source += ")";
    } else {
      source += token === "," && openBraces > 0 ? "|" : tokenSource(token);
    }
  }
  if (openBraces > 0) throw pathError(glob, 'is not a valid glob: a "{" is not closed');
  try {
    new RegExp(source, "u");
  } catch {
    throw pathError(glob, "is not a valid glob: a range in brackets is out of order");
  }
  return source;
}

function tokenSource(token: string): string {
  if (token === "**/") return "(?:.*/)?";
  if (token === "**") return ".*";
  if (token === "*") return "[^/]*";
  if (token === "?") return "[^/]";
  if (token.length === 1) return escaped(token);
  if (token.startsWith("\\")) return escaped(token.slice(1));
  if (!token.startsWith("[")) return token;
  const negated = /^\[[!^][^\]]/.test(token);
  const members = escaped(token.slice(negated ? 2 : 1, -1)).replace(/^-|-$/g, "\\-");
  return negated ? `[^${members}/]` : `[${members}]`;
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
