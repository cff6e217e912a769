import type { Json } from "./normalize.ts";

/** Room kept for the marker that ends a cut string, array or object. */
const MARKER_BYTES = 40;

export function utf8Bytes(text: string): number {
  let bytes = text.length;
  // In a fresh context no loop is optimized yet, while a pattern runs at full speed.
  if (!/[^ -~]/.test(text)) return bytes;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x80) bytes += unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  }
  return bytes;
}

/** The size of a value as JSON text. Counting stops past `cap`, so a huge value costs no more than a small one. */
export function jsonBytes(value: Json, cap: number): number {
  if (typeof value === "string") {
    if (value.length > cap) return cap + 1;
    return /[^ !#-[\]-~]/.test(value) ? utf8Bytes(JSON.stringify(value)) : value.length + 2;
  }
  if (typeof value !== "object" || value === null) return `${value}`.length;
  let bytes = 1;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && bytes <= cap; index++) {
      bytes += jsonBytes(value[index] as Json, cap - bytes) + 1;
    }
  } else {
    for (const key of Object.keys(value)) {
      if (bytes > cap) break;
      bytes += jsonBytes(key, cap - bytes) + jsonBytes(value[key] as Json, cap - bytes) + 2;
    }
  }
  return Math.max(bytes, 2);
}

/**
 * Returns `value` itself if its JSON text fits in `maxBytes` (at least 64), or else a shortened copy of the same
 * shape in which each cut is marked with "…". The mark of a second cut counts what the first left out too.
 */
export function fit(value: Json, maxBytes: number): Json {
  if (jsonBytes(value, maxBytes) <= maxBytes) return value;
  if (typeof value === "string") return cutString(value, maxBytes);
  if (maxBytes < MARKER_BYTES + 16) return "…";
  return Array.isArray(value) ? cutArray(value, maxBytes) : cutObject(value as Record<string, Json>, maxBytes);
}

/** The count in `mark`, or 0 if it is not the mark of a cut. */
function leftOut(mark: Json | undefined, unit: string): number {
  const found = typeof mark === "string" ? /^(?:… )?\[truncated ([1-9]\d{0,9}) (\w+)\]$/.exec(mark) : null;
  return found?.[2] === unit ? Number(found[1]) : 0;
}

function cutString(whole: string, maxBytes: number): string {
  let room = maxBytes - MARKER_BYTES;
  if (room <= 0) return "…";
  const tail = whole.slice(-MARKER_BYTES);
  const mark = tail.slice(tail.lastIndexOf("…"));
  const earlier = leftOut(mark, "chars");
  const text = earlier > 0 ? whole.slice(0, -mark.length) : whole;
  let end = 0;
  for (const character of text.slice(0, room + 1)) {
    room -= jsonBytes(character, 8) - 2;
    if (room < 0) break;
    end += character.length;
  }
  return `${text.slice(0, end)}… [truncated ${earlier + text.length - end} chars]`;
}

/** Keeps whole items from the start. Only a first item that is too large by itself is cut. */
function cutArray(items: Json[], maxBytes: number): Json[] {
  const kept: Json[] = [];
  let room = maxBytes - MARKER_BYTES;
  for (const item of items) {
    const bytes = jsonBytes(item, room) + 1;
    if (bytes > room) break;
    kept.push(item);
    room -= bytes;
  }
  if (kept.length === 0) kept.push(fit(items[0] as Json, room));
  // An earlier mark is the last item, and stands for at least one.
  const missing = items.length - kept.length + Math.max(leftOut(items[items.length - 1], "items") - 1, 0);
  if (kept.length < items.length) kept.push(`… [truncated ${missing} items]`);
  return kept;
}

/** Small fields stay whole wherever they stand (a total after a long list), and large ones share what is left. */
function cutObject(fields: Record<string, Json>, maxBytes: number): Json {
  const keys = Object.keys(fields);
  const share = Math.max(maxBytes / keys.length / 2, MARKER_BYTES * 2);
  const kept: [string, Json][] = [];
  const large: [string, Json][] = [];
  let room = maxBytes - MARKER_BYTES;
  let minimum = 0;
  for (const key of keys) {
    const entry: [string, Json] = [key, fields[key] as Json];
    const bytes = jsonBytes(entry[1], share);
    const cost = jsonBytes(key, room) + 2 + (bytes > share ? 0 : bytes);
    if (bytes > share) minimum += Math.min(MARKER_BYTES * 2, room / 2);
    if (cost + minimum > room) break;
    room -= cost;
    kept.push(entry);
    if (bytes > share) large.push(entry);
  }
  large.forEach((entry, index) => {
    entry[1] = fit(entry[1], Math.floor(room / (large.length - index)));
    room -= jsonBytes(entry[1], room);
  });
  const missing = keys.length - kept.length + Math.max(leftOut(fields["…"], "fields") - 1, 0);
  if (kept.length < keys.length) kept.push(["…", `[truncated ${missing} fields]`]);
  return Object.fromEntries(kept);
}
