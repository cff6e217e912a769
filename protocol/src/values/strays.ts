/** What word processors, web pages and old editors leave in code. A parser's own message shows none of them well. */
const STRAYS: [pattern: RegExp, advice: string][] = [
  [/[\p{Zs}--[ ]]/v, "a non-breaking or other special space. Replace it with a plain one"],
  [/[‘’‚“”„]/, "a curly quote. Replace it with a straight one"],
  [/[‐-―−]/, "a typographic dash. Replace it with -"],
  [/\p{Cf}/u, "an invisible character. Remove it"],
  [/\0/, "a NUL, as in UTF-16 without a byte order mark. Save the file as UTF-8"],
  [/\cZ/, "a Ctrl-Z, which DOS tools put at the end of a file. Remove it"],
];

/** Such as "U+201C is a curly quote. Replace it with a straight one", or nothing for an ordinary character. */
export function describeStray(character = ""): string | undefined {
  const advice = STRAYS.find(([pattern]) => pattern.test(character))?.[1];
  return advice && `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")} is ${advice}`;
}
