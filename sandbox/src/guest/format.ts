/** Text under construction. `room` is the characters left; below zero, something was cut and all work stops. */
type Sink = { text: string; room: number; ancestors: Set<object> };
type Bag = Record<string, unknown>;

/** What `console.log` prints. Text past `maxChars` is replaced by an ellipsis. Never throws. */
export function formatArguments(args: unknown[], maxChars: number): string {
  const sink = open(maxChars);
  const used = typeof args[0] === "string" && args.length > 1 ? substitute(sink, args[0], args) : 0;
  for (let index = used; index < args.length && sink.room >= 0; index++) {
    if (index > 0) write(sink, " ");
    plain(sink, args[index]);
  }
  return close(sink);
}

/** What `console.table` prints, as Markdown. Data without rows prints as in `console.log`. Never throws. */
export function formatTable(data: unknown, columns: string[] | undefined, maxChars: number): string {
  try {
    if (typeof data !== "object" || data === null) return formatArguments([data], maxChars);
    const names = new Set(Array.isArray(columns) ? columns.slice(0, maxChars).map(String) : []);
    const rows: [unknown, unknown][] = [];
    // A cell takes at least three characters, which bounds the rows and columns that can show.
    for (const row of rowsOf(data)) {
      if (rows.length * (names.size + 1) * 3 > maxChars) break;
      rows.push(row);
      if (Array.isArray(columns) || !hasCells(row[1])) continue;
      for (const [name] of rowsOf(row[1])) if (names.add(String(name)).size > maxChars) break;
    }
    if (rows.length === 0) return formatArguments([data], maxChars);
    const values = rows.some(([, row]) => !hasCells(row));
    const header = ["(index)", ...names, ...(values ? ["Values"] : [])];
    const sink = open(maxChars);
    tableLine(sink, header);
    tableLine(sink, Array(header.length).fill("---"));
    for (const [index, row] of rows) {
      if (sink.room < 0) break;
      const cells = [...names].map((name) => (hasCells(row) && Object.hasOwn(row, name) ? row[name] : ""));
      tableLine(sink, [index, ...cells, ...(values ? [hasCells(row) ? "" : row] : [])]);
    }
    return close(sink);
  } catch {
    return formatArguments([data], maxChars);
  }
}

function hasCells(row: unknown): row is Bag {
  return Array.isArray(row) || tagOf(row) === "Object";
}

function* rowsOf(data: object): Generator<[unknown, unknown]> {
  let index = 0;
  if (data instanceof Map) yield* data;
  else if (isList(data) || data instanceof Set) for (const item of data) yield [index++, item];
  else for (const key of Object.keys(data)) yield [key, (data as Bag)[key]];
}

function tableLine(sink: Sink, cells: unknown[]): void {
  write(sink, sink.text ? "\n|" : "|");
  for (const cell of cells) {
    if (sink.room < 0) return;
    write(sink, ` ${formatArguments([cell], sink.room).replaceAll("|", "\\|").replace(/\r?\n/g, "\\n")} |`);
  }
}

function open(maxChars: number): Sink {
  return { text: "", room: maxChars, ancestors: new Set() };
}

function write(sink: Sink, text: string): void {
  if (sink.room < 0) return;
  sink.text += text.length > sink.room ? text.slice(0, sink.room) : text;
  sink.room -= text.length;
}

function close(sink: Sink): string {
  return sink.room >= 0 ? sink.text : `${sink.text.replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Returns how many arguments it used, the template included. */
function substitute(sink: Sink, template: string, args: unknown[]): number {
  let used = 1;
  // "%%" and "%c" shrink, so the part of the template that can show is longer than the room.
  const parts = template.slice(0, (sink.room + args.length + 1) * 2).split(/(%[sdifoOjc%])/);
  for (let index = 0; index < parts.length && sink.room >= 0; index++) {
    const part = parts[index] as string;
    if (index % 2 === 1 && part === "%%") write(sink, "%");
    else if (index % 2 === 0 || used >= args.length) write(sink, part);
    else if (part === "%s") plain(sink, args[used++]);
    else if (part === "%c") used++;
    else if (/[dif]/.test(part)) inspect(sink, toNumber(args[used++], part));
    else inspect(sink, args[used++], part === "%j");
  }
  return used;
}

function toNumber(value: unknown, specifier: string): number | bigint {
  if (typeof value === "bigint") return value;
  if (typeof value === "symbol" || Object(value) === value) return Number.NaN;
  if (specifier === "%d") return Number(value);
  return specifier === "%i" ? Number.parseInt(`${value}`, 10) : Number.parseFloat(`${value}`);
}

function plain(sink: Sink, value: unknown): void {
  if (typeof value === "string") write(sink, value);
  else inspect(sink, value);
}

function inspect(sink: Sink, value: unknown, json = false): void {
  if (sink.room < 0) return;
  if (typeof value !== "object" || value === null) {
    write(sink, describe(value, sink.room, json));
  } else if (sink.ancestors.has(value) || sink.ancestors.size >= 200) {
    write(sink, sink.ancestors.has(value) ? "[Circular]" : "[Too deep]");
  } else {
    sink.ancestors.add(value);
    try {
      if (json) writeJson(sink, value);
      else writeObject(sink, value);
    } catch {
      write(sink, "[Unreadable]");
    }
    sink.ancestors.delete(value);
  }
}

function describe(value: unknown, room: number, json: boolean): string {
  if (typeof value === "string") {
    const quoted = JSON.stringify(value.slice(0, room + 1));
    return json || quoted.includes("'") ? quoted : `'${quoted.slice(1, -1).replaceAll('\\"', '"')}'`;
  }
  if (typeof value === "bigint") {
    // Decimal conversion is slower than linear, so a number that cannot fit is not converted.
    const fits = BigInt.asIntN(Math.min(room * 4 + 256, 2 ** 24), value) === value;
    return fits ? `${value}${json ? "" : "n"}` : "[Huge BigInt]";
  }
  if (json) return typeof value === "number" || typeof value === "boolean" ? JSON.stringify(value) : "null";
  if (typeof value !== "function") return Object.is(value, -0) ? "-0" : String(value);
  try {
    return value.name ? `[Function: ${value.name}]` : "[Function (anonymous)]";
  } catch {
    return "[Function]";
  }
}

function writeObject(sink: Sink, value: object): void {
  const tag = tagOf(value);
  const name = Object.getPrototypeOf(value)?.constructor?.name || "Object";
  const item = (entry: unknown) => inspect(sink, entry);
  const field = (key: string) => writeField(sink, value, key);
  if (isList(value)) {
    list(sink, Array.isArray(value) ? "[ " : `${tag}(${value.length}) [ `, value, item, " ]");
  } else if (value instanceof Set) {
    list(sink, `Set(${value.size}) { `, value, item, " }");
  } else if (value instanceof Map) {
    const entry = (pair: unknown[]) => list(sink, "", pair, item, "", " => ");
    list(sink, `Map(${value.size}) { `, value, entry, " }");
  } else if (value instanceof Error) {
    write(sink, value.message ? `${value.name}: ${value.message}` : `${value.name}`);
    const keys = new Set([...Object.keys(value), ...["cause", "errors"].filter((key) => Object.hasOwn(value, key))]);
    for (const key of ["name", "message", "stack"]) keys.delete(key);
    if (keys.size > 0) list(sink, " { ", keys, field, " }");
  } else if (tag === "Date") write(sink, (value as Date).toJSON() ?? "Invalid Date");
  else if (tag === "Promise") write(sink, "Promise { <not awaited> }");
  else if (tag === "RegExp") write(sink, `${value}`);
  else if (tag === "URL" || tag === "URLSearchParams") list(sink, `${tag} { `, [`${value}`], item, " }");
  else if (tag === "ArrayBuffer" || tag === "DataView") write(sink, `${tag}(${(value as ArrayBuffer).byteLength})`);
  else if (/^(String|Number|Boolean|BigInt)$/.test(tag)) list(sink, `[${tag}: `, [value.valueOf()], item, "]");
  else {
    const label = name === "Object" ? tag : name;
    list(sink, label === "Object" ? "{ " : `${label} { `, Object.keys(value), field, " }");
  }
}

/** A field of a getter that only makes a value on first use. */
export const HARMLESS_GETTER = "postern.harmless";

/** Other getters are named and not run, so that logging has no effects. */
function writeField(sink: Sink, owner: object, key: string): void {
  const property = Object.getOwnPropertyDescriptor(owner, key);
  write(sink, `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : describe(key, sink.room, false)}: `);
  if (property?.get && HARMLESS_GETTER in property.get) inspect(sink, property.get());
  else if (property?.get) write(sink, "[Getter]");
  else inspect(sink, property?.value);
}

function writeJson(sink: Sink, source: object): void {
  const value = typeof (source as Bag).toJSON === "function" ? (source as Date).toJSON() : source;
  const item = (entry: unknown) => inspect(sink, entry, true);
  if (value !== source) item(value);
  else if (isList(source)) list(sink, "[", source, item, "]", ",");
  else {
    const pairs = Object.entries(source).filter(([, entry]) => !/^(undefined|function|symbol)$/.test(typeof entry));
    list(sink, "{", pairs, (pair) => list(sink, "", pair, item, "", ":"), "}", ",");
  }
}

function list<T>(
  sink: Sink,
  start: string,
  items: Iterable<T>,
  each: (item: T) => void,
  end: string,
  gap = ", ",
): void {
  let empty = true;
  for (const item of items) {
    write(sink, empty ? start : gap);
    if (sink.room < 0) return;
    empty = false;
    each(item);
  }
  write(sink, empty ? start.trimEnd() + end.trimStart() : end);
}

function isList(value: object): value is Iterable<unknown> & { length: number } {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}
