import { type Pair, parseForm, serializeForm } from "./form-encoding.ts";

/** Gives `params` the pairs of a URL's query, and has it report later changes. Not reachable from scripts. */
export let attach: (params: URLSearchParams, query: string, onChange: () => void) => void;

/** Web IDL's conversion to `USVString`. */
export function usv(value: unknown): string {
  return `${value}`.toWellFormed();
}

/** Stands in for whatwg-url's class, whose `append`, `set` and `delete` take quadratic time on long queries. */
export class URLSearchParams {
  #pairs: Pair[];
  #onChange: (() => void) | undefined;

  static {
    attach = (params, query, onChange) => {
      params.#pairs = parseForm(query);
      params.#onChange = onChange;
    };
    Object.defineProperty(URLSearchParams, "name", { value: "URLSearchParams" });
    Object.defineProperty(URLSearchParams.prototype, Symbol.toStringTag, {
      value: "URLSearchParams",
      configurable: true,
    });
  }

  constructor(init: unknown = "") {
    if (typeof init !== "object" || init === null) this.#pairs = parseForm(usv(init).replace(/^\?/, ""));
    else if (Symbol.iterator in init) this.#pairs = Array.from(init as Iterable<unknown>, toPair);
    else this.#pairs = Object.entries(init).map(toPair);
  }

  get size(): number {
    return this.#pairs.length;
  }

  append(name: unknown, value: unknown): void {
    this.#pairs.push([usv(name), usv(value)]);
    this.#onChange?.();
  }

  delete(name: unknown, value?: unknown): void {
    const matches = matcher(name, value);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#onChange?.();
  }

  get(name: unknown): string | null {
    return this.#pairs.find(matcher(name))?.[1] ?? null;
  }

  getAll(name: unknown): string[] {
    return this.#pairs.filter(matcher(name)).map(([, value]) => value);
  }

  has(name: unknown, value?: unknown): boolean {
    return this.#pairs.some(matcher(name, value));
  }

  set(name: unknown, value: unknown): void {
    const added: Pair = [usv(name), usv(value)];
    const first = this.#pairs.find(([key]) => key === added[0]);
    if (first) {
      first[1] = added[1];
      this.#pairs = this.#pairs.filter((pair) => pair === first || pair[0] !== added[0]);
    } else {
      this.#pairs.push(added);
    }
    this.#onChange?.();
  }

  sort(): void {
    this.#pairs.sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0));
    this.#onChange?.();
  }

  forEach(visit: (value: string, name: string, params: URLSearchParams) => void, thisArg?: unknown): void {
    for (const [name, value] of this) visit.call(thisArg, value, name, this);
  }

  /** Live, as the standard asks: it sees changes that are made while it runs. */
  *entries(): Generator<Pair> {
    for (let index = 0; index < this.#pairs.length; index++) yield [...(this.#pairs[index] as Pair)];
  }

  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }

  *values(): Generator<string> {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator](): Generator<Pair> {
    return this.entries();
  }

  toString(): string {
    return serializeForm(this.#pairs);
  }
}

function toPair(entry: unknown): Pair {
  const items = typeof entry === "object" && entry !== null ? [...(entry as Iterable<unknown>)] : [];
  if (items.length !== 2) throw new TypeError("Each query pair must be an iterable [name, value] tuple.");
  return [usv(items[0]), usv(items[1])];
}

function matcher(name: unknown, value?: unknown): (pair: Pair) => boolean {
  const wantedName = usv(name);
  const wantedValue = value === undefined ? undefined : usv(value);
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}
