import { redact, spellingsOf } from "@postern/protocol/redaction";
import { isFields } from "../document/fields.ts";

/** A shorter one would match ordinary text. */
const MIN_CHARS = 4;
/** Functions may give a new token for each call, so only the latest are remembered. */
const MAX_PASSING = 256;

/** Takes credentials out of what a server sends back. */
export class Secrets {
  readonly #lasting = new Set<string>();
  readonly #passing = new Set<string>();
  #spellings: string[] = [];

  add(secret: string, lasts: boolean): void {
    if (secret.length < MIN_CHARS || this.#lasting.has(secret)) return;
    const known = this.#passing.delete(secret);
    (lasts ? this.#lasting : this.#passing).add(secret);
    if (known) return;
    if (this.#passing.size > MAX_PASSING) this.#passing.delete(this.#passing.values().next().value as string);
    this.#spellings = spellingsOf([...this.#lasting, ...this.#passing]);
  }

  scrub(text: string): string {
    return redact(text, this.#spellings);
  }

  scrubBytes(bytes: Buffer): Buffer {
    if (this.#spellings.length === 0) return bytes;
    const inBytes = this.#spellings.flatMap((it) => [...new Set([Buffer.from(it).toString("latin1"), it])]);
    return Buffer.from(redact(bytes.toString("latin1"), inBytes), "latin1");
  }

  scrubValue(value: unknown): unknown {
    if (this.#spellings.length === 0) return value;
    const json = JSON.stringify(value);
    const found = this.#spellings.filter((it) => json.includes(JSON.stringify(it).slice(1, -1)));
    const visit = (it: unknown): unknown => {
      if (Array.isArray(it)) return it.map(visit);
      if (isFields(it)) return Object.fromEntries(Object.entries(it).map(([k, v]) => [redact(k, found), visit(v)]));
      const scrubbed = redact(`${it}`, found);
      return scrubbed === `${it}` ? it : scrubbed;
    };
    return found.length > 0 ? visit(value) : value;
  }
}
