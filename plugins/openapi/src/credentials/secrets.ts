import { isFields } from "../document/fields.ts";
import { encode } from "../http/styles.ts";

const REDACTED = "[redacted]";
/** A shorter one would match ordinary text. */
const MIN_CHARS = 4;
/** Functions may give a new token for each call, so only the latest are remembered. */
const MAX_PASSING = 256;

/** Takes credentials out of what a server sends back. */
export class Secrets {
  readonly #lasting = new Set<string>();
  readonly #passing = new Set<string>();
  #pattern: RegExp | undefined;

  add(secret: string, lasts: boolean): void {
    if (secret.length < MIN_CHARS || this.#lasting.has(secret)) return;
    const known = this.#passing.delete(secret);
    (lasts ? this.#lasting : this.#passing).add(secret);
    if (known) return;
    if (this.#passing.size > MAX_PASSING) this.#passing.delete(this.#passing.values().next().value as string);
    const forms = new Set([...this.#lasting, ...this.#passing].flatMap(spellingsOf));
    const longestFirst = [...forms].sort((a, b) => b.length - a.length);
    this.#pattern = new RegExp(longestFirst.map(RegExp.escape).join("|"), "g");
  }

  scrub(text: string): string {
    return this.#pattern ? text.replace(this.#pattern, REDACTED) : text;
  }

  scrubBytes(bytes: Buffer): Buffer {
    return this.#pattern ? Buffer.from(this.scrub(bytes.toString("latin1")), "latin1") : bytes;
  }

  scrubValue(value: unknown): unknown {
    if (!this.#pattern || JSON.stringify(value).search(this.#pattern) === -1) return value;
    const visit = (it: unknown): unknown => {
      if (Array.isArray(it)) return it.map(visit);
      if (isFields(it)) return Object.fromEntries(Object.entries(it).map(([k, v]) => [this.scrub(k), visit(v)]));
      const scrubbed = this.scrub(`${it}`);
      return scrubbed === `${it}` ? it : scrubbed;
    };
    return visit(value);
  }
}

/** As it is, and as JSON, a URL, HTML and base64 have it. */
function spellingsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const inUrls = [encode(secret), encodeURIComponent(secret), new URLSearchParams({ "": secret }).toString().slice(1)];
  return [
    ...[secret, json, json.replaceAll("/", "\\/"), secret.replaceAll("&", "&amp;").replaceAll('"', "&quot;")],
    ...inUrls.flatMap((form) => [form, form.replace(/%../g, (code) => code.toLowerCase())]),
    Buffer.from(secret).toString("base64").replace(/=+$/, ""),
  ];
}
