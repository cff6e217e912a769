export type Range = { start: number; end: number };

/** Text derived from other text. */
export type Derived = {
  text: string;
  /** The offset in the original text, or undefined for text that was added. */
  origin(offset: number): number | undefined;
};

export type Edit = Range & { text: string; rank: number; leadsIn?: true };

// The order of edits that start at one offset.
const CLOSE = 0;
const TERMINATE = 1;
const OPEN = 2;
const REPLACE = 3;

export const close = (at: number, text: string): Edit => ({ start: at, end: at, text, rank: CLOSE });
export const terminate = (at: number): Edit => ({ start: at, end: at, text: ";", rank: TERMINATE });
export const open = (at: number, text: string): Edit => ({ start: at, end: at, text, rank: OPEN });
/** Like `open`, for text at which V8 may report an error of what follows it. */
export const leadIn = (at: number, text: string): Edit => ({ ...open(at, text), leadsIn: true });
/** The default is a space, which keeps the neighbouring tokens apart. */
export const replace = (start: number, end: number, text = " "): Edit => ({ start, end, text, rank: REPLACE });

/** List edits outermost first, so that `open` and `close` pairs nest. An edit inside a replaced range is dropped. */
export function applyEdits(original: string, edits: readonly Edit[]): Derived {
  const ordered = edits
    .map((edit, index) => ({ edit, order: edit.rank === CLOSE ? -index : index }))
    .sort((a, b) => a.edit.start - b.edit.start || a.edit.rank - b.edit.rank || a.order - b.order);
  const kept: (Range & { from: number })[] = [];
  let text = "";
  let cursor = 0;
  const keepUntil = (end: number): void => {
    if (end > cursor) kept.push({ start: text.length, end: text.length + end - cursor, from: cursor });
    text += original.slice(cursor, end);
  };
  for (const { edit } of ordered) {
    if (edit.start < cursor) continue;
    keepUntil(edit.start);
    if (edit.leadsIn) kept.push({ start: text.length, end: text.length + 1, from: edit.start });
    text += edit.text;
    cursor = edit.end;
  }
  keepUntil(original.length);

  const origin = (offset: number): number | undefined => {
    const piece = kept.findLast(({ start }) => start <= offset);
    // The end of the text has a position too: it is where an unfinished script is reported.
    if (!piece || (offset >= piece.end && !(offset === piece.end && offset === text.length))) return undefined;
    return piece.from + offset - piece.start;
  };
  return { text, origin };
}

/** Maps `second`, which was derived from `first.text`, all the way back. */
export function chain(first: Derived, second: Derived): Derived {
  const origin = (offset: number): number | undefined => {
    const between = second.origin(offset);
    return between === undefined ? undefined : first.origin(between);
  };
  return { text: second.text, origin };
}
