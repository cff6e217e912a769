/** Up to this length, V8 finds a substring in linear time. */
export const MAX_TEXT_LENGTH = 250;
const EXCERPT_LENGTH = 400;
const CONTEXT_LENGTH = 100;
/** A longer line is searched piece by piece, with this much overlap. */
const LONG_LINE = 4096;

export interface LineMatch {
  line: number;
  text: string;
}

/** The lines that hold `text`, each once. Memory does not grow with the file or with its longest line. */
export async function* matchingLines(
  chunks: AsyncIterable<string> | Iterable<string>,
  text: string,
  ignoreCase: boolean,
): AsyncGenerator<LineMatch> {
  const fold = (value: string) => (ignoreCase ? value.toLowerCase() : value);
  const needle = fold(text);
  let firstLine = 1;
  let lastMatched = 0;
  let previous = "";
  for await (const block of blocksOf(chunks)) {
    // Counted one block late, since most files have only one.
    firstLine += countNewlines(previous);
    previous = block;
    if (!fold(block).includes(needle)) continue;
    for (const [index, content] of block.split("\n").entries()) {
      const column = fold(content).indexOf(needle);
      if (column === -1 || firstLine + index === lastMatched) continue;
      lastMatched = firstLine + index;
      yield { line: lastMatched, text: excerpt(content, column) };
    }
  }
}

/** Regroups chunks so that they end where a line does. */
async function* blocksOf(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of chunks) {
    const text = rest + chunk;
    const end = text.lastIndexOf("\n") + 1;
    const long = text.length - end > LONG_LINE;
    yield long ? text : text.slice(0, end);
    rest = text.slice(long ? -LONG_LINE : end);
  }
  if (rest !== "") yield rest;
}

function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count += 1;
  return count;
}

function excerpt(content: string, column: number): string {
  const line = content.endsWith("\r") ? content.slice(0, -1) : content;
  const from = line.length > EXCERPT_LENGTH ? Math.max(0, column - CONTEXT_LENGTH) : 0;
  const to = from + EXCERPT_LENGTH;
  // Copied, because a slice would keep its whole block in memory.
  return Buffer.from(`${from > 0 ? "…" : ""}${line.slice(from, to)}${to < line.length ? "…" : ""}`).toString();
}
