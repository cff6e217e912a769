import type { StateOverride, URLRecord } from "whatwg-url";
import { attach, URLSearchParams, usv } from "./search-params.ts";
import { parser } from "./url-parser.ts";

/** The URL Standard's API over whatwg-url's parser. */
export class URL {
  #record: URLRecord;
  #params: URLSearchParams | undefined;
  /** The query is serialized when it is next read, so that many appends take linear time. */
  #paramsChanged = false;

  static {
    Object.defineProperty(URL, "name", { value: "URL" });
    Object.defineProperty(URL.prototype, Symbol.toStringTag, { value: "URL", configurable: true });
  }

  constructor(url: unknown, base?: unknown) {
    this.#record = parseOrThrow(url, base);
  }

  static canParse(url: unknown, base?: unknown): boolean {
    return parse(url, base) !== null;
  }

  static parse(url: unknown, base?: unknown): URL | null {
    return URL.canParse(url, base) ? new URL(url, base) : null;
  }

  get href(): string {
    return parser().serializeURL(this.#current());
  }
  set href(value: unknown) {
    this.#record = parseOrThrow(value);
    this.#resetParams();
  }

  get origin(): string {
    return parser().serializeURLOrigin(this.#record);
  }

  get protocol(): string {
    return `${this.#record.scheme}:`;
  }
  set protocol(value: unknown) {
    this.#update(`${value}:`, "scheme start");
  }

  get username(): string {
    return this.#record.username;
  }
  set username(value: unknown) {
    if (!parser().cannotHaveAUsernamePasswordPort(this.#record)) parser().setTheUsername(this.#record, usv(value));
  }

  get password(): string {
    return this.#record.password;
  }
  set password(value: unknown) {
    if (!parser().cannotHaveAUsernamePasswordPort(this.#record)) parser().setThePassword(this.#record, usv(value));
  }

  get host(): string {
    return this.#record.port === null ? this.hostname : `${this.hostname}:${this.port}`;
  }
  set host(value: unknown) {
    if (!parser().hasAnOpaquePath(this.#record)) this.#update(value, "host");
  }

  get hostname(): string {
    return this.#record.host === null ? "" : parser().serializeHost(this.#record.host);
  }
  set hostname(value: unknown) {
    if (!parser().hasAnOpaquePath(this.#record)) this.#update(value, "hostname");
  }

  get port(): string {
    return `${this.#record.port ?? ""}`;
  }
  set port(value: unknown) {
    if (parser().cannotHaveAUsernamePasswordPort(this.#record)) return;
    if (usv(value) === "") this.#record.port = null;
    else this.#update(value, "port");
  }

  get pathname(): string {
    return parser().serializePath(this.#record);
  }
  set pathname(value: unknown) {
    if (parser().hasAnOpaquePath(this.#record)) return;
    this.#record.path = [];
    this.#update(value, "path start");
  }

  get search(): string {
    const { query } = this.#current();
    return query ? `?${query}` : "";
  }
  set search(value: unknown) {
    const text = usv(value);
    this.#record.query = text === "" ? null : "";
    if (text !== "") this.#update(text.replace(/^\?/, ""), "query");
    this.#resetParams();
  }

  get searchParams(): URLSearchParams {
    if (!this.#params) {
      this.#params = new URLSearchParams();
      this.#resetParams();
    }
    return this.#params;
  }

  get hash(): string {
    return this.#record.fragment ? `#${this.#record.fragment}` : "";
  }
  set hash(value: unknown) {
    const text = usv(value);
    this.#record.fragment = text === "" ? null : "";
    if (text !== "") this.#update(text.replace(/^#/, ""), "fragment");
  }

  toString(): string {
    return this.href;
  }

  toJSON(): string {
    return this.href;
  }

  #update(value: unknown, stateOverride: StateOverride): void {
    parser().basicURLParse(usv(value), { url: this.#record, stateOverride });
  }

  #current(): URLRecord {
    if (this.#paramsChanged) this.#record.query = this.#params?.toString() || null;
    this.#paramsChanged = false;
    return this.#record;
  }

  #resetParams(): void {
    this.#paramsChanged = false;
    if (!this.#params) return;
    attach(this.#params, this.#record.query ?? "", () => {
      this.#paramsChanged = true;
    });
  }
}

function parse(url: unknown, base: unknown): URLRecord | null {
  const baseURL = base === undefined ? undefined : parser().basicURLParse(usv(base));
  return baseURL === null ? null : parser().basicURLParse(usv(url), { baseURL });
}

function parseOrThrow(url: unknown, base?: unknown): URLRecord {
  const record = parse(url, base);
  if (record) return record;
  const against = base === undefined ? "" : ` (base ${usv(base).slice(0, 200)})`;
  throw Object.assign(new TypeError(`Invalid URL: ${usv(url).slice(0, 200)}${against}`), { code: "ERR_INVALID_URL" });
}
