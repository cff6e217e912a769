/** Both 1-based. Columns count UTF-16 code units, as V8's do. */
export type Position = { line: number; column: number };

/** Counts lines as an editor does. */
export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** Counts lines as V8 does: U+2028 and U+2029 end one too, even inside a string. */
export function offsetAt(code: string, { line, column }: Position): number | undefined {
  if (!Number.isInteger(line) || !Number.isInteger(column) || line < 1 || column < 1) return undefined;
  const lineBreak = /\r\n?|[\n\u2028\u2029]/g;
  for (let current = 1; current < line; current++) if (!lineBreak.test(code)) return undefined;
  const offset = lineBreak.lastIndex + column - 1;
  return offset <= (lineBreak.exec(code)?.index ?? code.length) ? offset : undefined;
}
