import { applyEdits, type Derived, type Edit, type Range, replace } from "./edits.ts";
import { endsInsideLiteral } from "./parse.ts";

type Block = Range & { language: string };
type Fence = Range & { marker: string; info: string };

const FENCE_LINE = /^[ \t\uFEFF]*(`{3,}|~{3,})(.*)/gm;
const SCRIPT_LANGUAGE = /^(?:[cm]?[jt]sx?|javascript|typescript|ecmascript|node(?:js)?)\b/i;

/** The code in a submission: without Markdown fences, the prose around them, or a shebang. */
export function unfence(source: string): Derived {
  const edits: Edit[] = [];
  let cursor = 0;
  for (const { start, end } of codeRanges(source)) {
    const code = source.slice(start, end);
    const from = start + (/^\s*#!.*/.exec(code)?.[0].length ?? 0);
    if (from > cursor) edits.push(replace(cursor, from, cursor === 0 ? "" : "\n;"));
    cursor = Math.max(from, start + code.trimEnd().length);
  }
  if (cursor < source.length) edits.push(replace(cursor, source.length, ""));
  return applyEdits(source, edits);
}

function codeRanges(source: string): Range[] {
  const whole = [{ start: 0, end: source.length }];
  if (!source.includes("```") && !source.includes("~~~")) return whole;
  const fences = [...source.matchAll(FENCE_LINE)].map(({ 0: line, 1: marker = "", 2: info = "", index }): Fence => {
    return { start: index, end: index + line.length, marker, info };
  });
  // That the whole text parses proves nothing: a fenced script is also a valid chain of tagged templates.
  const [first] = fences;
  if (!first || endsInsideLiteral(source.slice(0, first.start))) return whole;

  const blocks = readBlocks(source, fences).filter(({ start, end }) => source.slice(start, end).trim() !== "");
  // What is left is an empty block, or a closing fence that was never opened.
  if (blocks.length === 0) return [{ start: 0, end: fences.length === 1 ? first.start : 0 }];
  const tagged = blocks.filter(({ language }) => SCRIPT_LANGUAGE.test(language));
  if (tagged.length > 0) return tagged;
  const untagged = blocks.filter(({ language }) => language === "");
  return untagged.length > 0 ? untagged : blocks.slice(0, 1);
}

function readBlocks(source: string, fences: readonly Fence[]): Block[] {
  const blocks: Block[] = [];
  let opening: Fence | undefined;
  for (const fence of fences) {
    if (!opening) {
      if (fence.info.includes(fence.marker)) blocks.push(oneLineBlock(fence));
      else opening = fence;
    } else if (fence.marker.startsWith(opening.marker)) {
      const language = opening.info.trim();
      const quoted = fence !== fences.at(-1) && endsInsideLiteral(source.slice(opening.end, fence.start));
      if (quoted) continue;
      blocks.push({ start: opening.end, end: fence.start, language });
      opening = undefined;
    }
  }
  if (opening) {
    // The closing fence is missing, or shares the last line of code.
    const text = source.trimEnd();
    const end = text.length - (text.endsWith(opening.marker) ? opening.marker.length : 0);
    blocks.push({ start: opening.end, end, language: opening.info.trim() });
  }
  return blocks;
}

function oneLineBlock({ end, marker, info }: Fence): Block {
  const tag = SCRIPT_LANGUAGE.exec(info)?.[0] ?? "";
  const language = info[tag.length] === " " ? tag : "";
  const start = end - info.length;
  return { start: start + language.length, end: start + info.lastIndexOf(marker), language };
}
