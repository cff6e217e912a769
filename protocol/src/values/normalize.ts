export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Keeps every recursive reader of a value (validators, redaction, JSON.stringify) far from the end of its stack. */
const MAX_DEPTH = 256;

/** It has no class, which every script's context would have to make. */
export function isUnserializable(error: unknown): error is Error & { code: "unserializable" } {
  return error instanceof Error && (error as { code?: unknown }).code === "unserializable";
}

interface Walk {
  label: string;
  ancestors: object[];
  path: (string | number)[];
}

/**
 * Gives the JSON form of a value, or throws `unserializable` with the path, which starts at `label`.
 * Parts that are JSON already are returned as they are, not copied.
 */
export function normalize(value: unknown, label: string): Json {
  if (isScalar(value)) return value;
  return convert(value, { label, ancestors: [], path: [] }) ?? null;
}

/** `JSON.parse` for text from the sandbox: it also refuses what is nested too deeply to be read safely. */
export function parseUntrusted(text: string, label: string): Json {
  const value: Json = JSON.parse(text);
  return text.length <= MAX_DEPTH * 2 ? value : normalize(value, label);
}

/** Writes a path as a script would: `input.items[2]["unit price"]`. */
export function formatPath(root: string, path: readonly (string | number)[]): string {
  let text = root;
  for (const key of path) {
    if (typeof key === "number") text += `[${key}]`;
    else text += /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key.slice(0, 80))}]`;
  }
  return text;
}

function refuse(walk: Walk, problem: string): never {
  const error = new Error(`${formatPath(walk.label, walk.path.slice(0, 12))} ${problem}`);
  throw Object.assign(error, { code: "unserializable" });
}

function convert(value: unknown, walk: Walk): Json | undefined {
  switch (typeof value) {
    case "string":
    case "boolean":
    case "undefined":
      return value;
    case "number":
      return Number.isFinite(value) ? value : null;
    case "bigint":
      return `${value}`;
    case "object":
      break;
    default:
      refuse(walk, `is a ${typeof value}, which has no JSON form.`);
  }
  if (value === null) return null;
  const { ancestors } = walk;
  if (ancestors.includes(value)) refuse(walk, "is circular: it refers to an object that contains it.");
  if (ancestors.length >= MAX_DEPTH) refuse(walk, `is nested more than ${MAX_DEPTH} levels deep.`);
  ancestors.push(value);
  const result = convertObject(value, walk);
  ancestors.pop();
  return result;
}

function isScalar(value: unknown): value is string | number | boolean | null {
  // The difference is NaN for what is not finite, and costs less than a call where no code is optimized.
  if (typeof value === "number") return value - value === 0;
  return typeof value === "string" || typeof value === "boolean" || value === null;
}

function convertMember(value: unknown, key: string | number, walk: Walk): Json | undefined {
  walk.path.push(key);
  const result = convert(value, walk);
  walk.path.pop();
  return result;
}

function convertObject(value: object, walk: Walk): Json | undefined {
  if (Array.isArray(value)) return convertArray(value, walk);
  const { toJSON, then } = value as { toJSON?: unknown; then?: unknown };
  if (typeof then === "function") refuse(walk, "is a promise that was not awaited. Add await, or use Promise.all.");
  const prototype: unknown = Object.getPrototypeOf(value);
  if ((prototype === Object.prototype || prototype === null) && typeof toJSON !== "function") {
    return convertFields(value as Record<string, unknown>, walk);
  }
  if (ArrayBuffer.isView(value)) return convertView(value, walk);
  if (value instanceof Error) return { name: `${value.name}`, message: `${value.message}` };
  if (typeof toJSON === "function") return convert(toJSON.call(value), walk);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  switch (kind) {
    case "Map":
      return convertFields(mapFields(value as Map<unknown, unknown>, walk), walk);
    case "Set":
      return convertArray([...(value as Set<unknown>)], walk);
    case "ArrayBuffer":
      return base64Of(value as ArrayBuffer, walk);
    case "Number":
    case "String":
    case "Boolean":
    case "BigInt":
      return convert(value.valueOf(), walk);
    case "RegExp":
    case "URLSearchParams":
      return `${value}`;
  }
  if (Object.keys(value).length > 0) return convertFields({ ...value }, walk);
  const name = kind === "Object" ? value.constructor?.name : kind;
  if (name === "Object") return {};
  const hint = Symbol.iterator in value ? " Spread it into an array: [...it]." : "";
  return refuse(walk, `is an object (${name}) with no JSON form.${hint}`);
}

/** Bytes become base64. Wider typed arrays hold numbers, whose bytes would mean nothing to a reader. */
function convertView(view: ArrayBufferView, walk: Walk): Json {
  const { BYTES_PER_ELEMENT: width = 1 } = view as { BYTES_PER_ELEMENT?: number };
  if (width > 1) return convertArray(Array.from(view as Float64Array), walk);
  return base64Of(view.buffer as ArrayBuffer, walk, view);
}

function base64Of(buffer: ArrayBuffer, walk: Walk, view?: ArrayBufferView): string {
  if (buffer.detached) refuse(walk, "has no bytes any more: its buffer was transferred.");
  return new Uint8Array(buffer, view?.byteOffset, view?.byteLength).toBase64();
}

function convertArray(items: unknown[], walk: Walk): Json[] {
  let result = items;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (isScalar(item)) continue;
    const converted = convertMember(item, index, walk) ?? null;
    if (converted === item) continue;
    if (result === items) result = Array.from(items);
    result[index] = converted;
  }
  return result as Json[];
}

function convertFields(fields: Record<string, unknown>, walk: Walk): Json {
  let result = fields;
  // V8 reads the fields of a `for...in` by their place, however many shapes it meets.
  for (const key in fields) {
    const field = fields[key];
    if (isScalar(field) || !Object.hasOwn(fields, key)) continue;
    const converted = convertMember(field, key, walk);
    if (converted === field && field !== undefined) continue;
    if (result === fields) result = { ...fields };
    if (converted === undefined) delete result[key];
    else result[key] = converted;
  }
  return result as Json;
}

function mapFields(map: Map<unknown, unknown>, walk: Walk): Record<string, unknown> {
  const entries: [string, unknown][] = [];
  for (const [key, value] of map) {
    const name = convert(key, walk);
    if (typeof name === "object" && name !== null) refuse(walk, "is a Map with an object as a key. Use [...map].");
    entries.push([`${name}`, value]);
  }
  const fields = Object.fromEntries(entries);
  if (Object.keys(fields).length < map.size) refuse(walk, "is a Map in which two keys read the same. Use [...map].");
  return fields;
}
