// All that a script, a tool or a stored record supplies passes through here before a person sees it.

/** What moves the cursor, starts an escape sequence or reorders text. */
const ACTIVE = /[[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]--[\n\t]]/gv;
/** Also what takes no room, and so could hide from someone who approves. */
const ACTIVE_OR_INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gv;

function spell(character: string): string {
  return character
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");
}

/** Keeps line breaks and tabs. */
export function escapeText(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(ACTIVE, spell);
}

/** Gives one line in which every character can be seen. */
export function escapeLine(text: string): string {
  return text.replace(ACTIVE_OR_INVISIBLE, (character) => (character === "\n" ? "\\n" : spell(character)));
}

/** JSON that parses to the same value as `JSON.stringify`'s would. */
export function toJson(value: unknown, indent?: number): string {
  return escapeText(JSON.stringify(value ?? null, null, indent));
}

/** Indented JSON in which every character can be seen. */
export function toVisibleJson(value: unknown): string {
  return toJson(value, 2).split("\n").map(escapeLine).join("\n");
}

/** One word of a command for a POSIX shell. */
export function shellQuote(word: string): string {
  return escapeLine(/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
}
