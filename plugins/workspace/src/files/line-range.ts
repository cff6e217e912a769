export interface LineRange {
  /** From 1. */
  startLine: number;
  /** Inclusive. */
  endLine: number;
  /** Of the content, as UTF-8. */
  maxBytes: number;
}

/** Takes as many whole lines of the range as fit. `nextLine` is the first line left, if the text goes on. */
export async function takeLines(
  chunks: AsyncIterable<string> | Iterable<string>,
  { startLine, endLine, maxBytes }: LineRange,
): Promise<{ content: string; nextLine?: number }> {
  let content = "";
  let unfinished = "";
  let bytes = 0;
  let line = 1;
  for await (const chunk of chunks) {
    for (let from = 0; from < chunk.length;) {
      if (line > endLine) return { content, nextLine: line };
      const newline = chunk.indexOf("\n", from);
      const to = newline === -1 ? chunk.length : newline + 1;
      if (line >= startLine) {
        const piece = chunk.slice(from, to);
        bytes += Buffer.byteLength(piece);
        if (bytes > maxBytes) return { content, nextLine: line };
        unfinished += piece;
      }
      if (newline !== -1) {
        content += unfinished;
        unfinished = "";
        line += 1;
      }
      from = to;
    }
  }
  return { content: content + unfinished };
}
