/** Scripts that put no spaces between words, or join particles to them. Overlapping pairs stand in for their words. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const RUN = new RegExp(`([${UNSPACED}]+)|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+`, "gv");
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

const STOP_WORDS = new Set(
  `a about after all also an and any are as at be by can could do does for from has have help how i if in into is it
  its me my need of on or our please should so some that the their them then there these this to us want was we what
  when where which who will with would you your`.split(/\s+/),
);

/** The words of a name, a description or a query. `GitHub` gives `git`, `hub` and `github`. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const [run, unspaced] of text.normalize("NFKC").matchAll(RUN)) {
    if (unspaced === undefined) {
      const parts = run.split(CAMEL_HUMP);
      for (const part of parts.length > 1 ? [...parts, run] : parts) words.push(part.toLowerCase());
    } else {
      const characters = [...run];
      if (characters.length === 1) words.push(run);
      for (let at = 1; at < characters.length; at++) words.push(`${characters[at - 1]}${characters[at]}`);
    }
  }
  return words;
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}
