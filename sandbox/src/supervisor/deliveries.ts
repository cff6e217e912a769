// What a script is told between two slices, and its text on the socket.
import { randomUUID } from "node:crypto";
import { isFields, type Json } from "@postern/protocol";

export interface Outcomes {
  at: number;
  /** `ok` is as in a `Delivery`, and `text` is the value or the error as JSON. */
  settled: { index: number; ok: 0 | 1 | 2; text: string }[];
}

/** A result whose longest list the guest has been sent already. */
export interface SentAhead {
  index: number;
  /** The end of its entry in a `Delivery`: the value without the list, and the field that the list goes in. */
  rest: string;
}

export interface ResultText {
  text: string;
  /** Given for a text that was put together from pieces, where counting them later would mean copying it. */
  bytes?: number | undefined;
}

const MIN_LIST_ITEMS = 256;
const FIRST_PIECE_ITEMS = 32;
/** Both sides allocate a string of this size cheaply, which they do not past 128 KiB. */
const PIECE_CHARS = 48 * 1024;
/** The guest parses a piece on a thread that other scripts share. */
const MAX_PIECE_CHARS = 256 * 1024;
const LIST_MARK = randomUUID();

export function deliveryText({ at, settled }: Outcomes, ahead?: SentAhead): string {
  let delivery = `[${at}`;
  for (const { index, ok, text } of settled) {
    delivery += ok === 1 && index === ahead?.index ? `,[${index},3,${ahead.rest}]` : `,[${index},${ok},${text}]`;
  }
  return `${delivery}]`;
}

/**
 * Gives what `JSON.stringify` would. If the value is a long list, or has one as a field, the list goes to `send` piece
 * by piece, so that the guest parses one while the next is written. `rest` is given if all of it went, in `maxChars`.
 */
export function stringifyInPieces(
  value: Json,
  maxChars: number,
  send: (piece: string, isFirst: boolean) => void,
): ResultText & { rest?: string } {
  const field = isFields(value) ? longestField(value) : undefined;
  const list = field === undefined ? value : (value as Record<string, Json>)[field];
  if (!Array.isArray(list) || list.length < MIN_LIST_ITEMS) return { text: JSON.stringify(value) };
  const around = JSON.stringify(field === undefined ? LIST_MARK : { ...(value as object), [field]: LIST_MARK });
  const [before, after] = around.split(`"${LIST_MARK}"`);
  let items = "";
  let bytes = Buffer.byteLength(`${before}]${after}`);
  let sending = true;
  for (let at = 0, count = FIRST_PIECE_ITEMS; at < list.length;) {
    const piece = JSON.stringify(list.slice(at, at + count));
    items += `${at === 0 ? "" : ","}${piece.slice(1, -1)}`;
    bytes += Buffer.byteLength(piece) - 1;
    sending &&= piece.length <= MAX_PIECE_CHARS && items.length <= maxChars;
    if (sending) send(piece, at === 0);
    at += count;
    count = Math.ceil((count * PIECE_CHARS) / piece.length);
  }
  const text = `${before}[${items}]${after}`;
  return sending ? { text, bytes, rest: `${before}null${after},${JSON.stringify(field ?? null)}` } : { text, bytes };
}

function longestField(fields: Record<string, unknown>): string | undefined {
  let longest: string | undefined;
  let length = MIN_LIST_ITEMS - 1;
  for (const name in fields) {
    const field = fields[name];
    if (!Array.isArray(field) || field.length <= length) continue;
    longest = name;
    length = field.length;
  }
  return longest;
}
