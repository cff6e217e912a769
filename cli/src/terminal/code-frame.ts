import { escapeText } from "@postern/protocol";

const CONTEXT_LINES = 2;
const WIDTH = 120;

/** The lines around a position, with a caret under it. Both count from 1. Empty if there is no such line. */
export function codeFrame(source: string, line: number, column?: number): string {
  const lines = source.split(/\r\n|[\n\r\u2028\u2029]/);
  if (lines[line - 1] === undefined) return "";
  while (lines.length > line && lines.at(-1) === "") lines.pop();
  const last = Math.min(lines.length, line + CONTEXT_LINES);
  const gutter = String(last).length;
  // A position far to the right scrolls the frame sideways.
  const start = column !== undefined && column > WIDTH ? column - WIDTH / 2 : 0;
  const show = (text: string, end: number) =>
    (start > 0 ? "…" : "") + escapeText(text.slice(start, end).toWellFormed()).replaceAll("\t", "  ");

  const frame: string[] = [];
  for (let number = Math.max(1, line - CONTEXT_LINES); number <= last; number++) {
    const text = lines[number - 1] ?? "";
    const shown = show(text, start + WIDTH) + (text.length > start + WIDTH ? "…" : "");
    frame.push(`${number === line ? ">" : " "} ${String(number).padStart(gutter)} | ${shown}`.trimEnd());
    if (number === line && column !== undefined) {
      frame.push(`  ${" ".repeat(gutter)} | ${" ".repeat(show(text, column - 1).length)}^`);
    }
  }
  return frame.join("\n");
}
