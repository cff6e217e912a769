/** What word processors, web pages and old editors leave in code. A parser's own message shows none of them well. */
const STRAYS: [pattern: RegExp, advice: string][] = [
  [/[\p{Zs}--[ ]]/v, "a non-breaking or other special space. Replace it with a plain one"],
  [/[‘’‚“”„]/, "a curly quote. Replace it with a straight one"],
  [/[‐-―−]/, "a typographic dash. Replace it with -"],
  [/\p{Cf}/u, "an invisible character. Remove it"],
  [/\0/, "a NUL, as in UTF-16 without a byte order mark. Save the file as UTF-8"],
  [/\cZ/, "a Ctrl-Z, which DOS tools put at the end of a file. Remove it"],
];

export const BACKSLASH_ADVICE = "A backslash starts an escape. In a Windows path, write / or two backslashes";

/** Such as "U+201C is a curly quote. Replace it with a straight one", or nothing for an ordinary character. */
export function describeStray(character = ""): string | undefined {
  const advice = STRAYS.find(([pattern]) => pattern.test(character))?.[1];
  return advice && `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")} is ${advice}`;
}

/** Explains an error of jsonc-parser, from its code's name and its token. Never quotes the token, which may be a secret. */
export function describeJsonError(code: string, token: string): string {
  if (code === "InvalidEscapeCharacter" || code === "InvalidUnicode") return BACKSLASH_ADVICE;
  const stray = code === "InvalidSymbol" && [...token].map(describeStray).find(Boolean);
  return stray || code.replace(/\B[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
