import { fit, type Json } from "@postern/protocol";
import { resolveReference } from "../declarations/references.ts";

export const PREVIEW_BYTES = 1024;
const REDACTED = "[redacted]";
const CREDENTIAL_KEY =
  /pass(word|wd|phrase)|secret|(api|access|private|signing)[-_ ]?key|authorization|credential|cookie|token$/i;
/** Text without any of these has no credential key, and so needs no walk. */
const MAY_HOLD_CREDENTIAL = /pass|secret|key|authorization|credential|cookie|token|\\u/i;
/** A shorter secret would match ordinary text. It is still redacted where its field stands. */
const MIN_SCRUBBED_CHARS = 4;
const MAX_REMEMBERED = 64;
const WHOLE_VALUE = "\0";

/** The names of the fields that a schema marks secret. They are redacted at any depth. */
export type SecretNames = ReadonlySet<string>;
export const NO_NAMES: SecretNames = new Set();

type Node = Record<string, unknown>;

export function secretNames(root: object | undefined): SecretNames {
  if (root === undefined || !/secret|writeOnly|password/.test(JSON.stringify(root))) return NO_NAMES;
  const isSecret = (schema: unknown, seen = new Set<unknown>()): boolean => {
    if (typeof schema !== "object" || schema === null || seen.has(schema)) return false;
    seen.add(schema);
    const node = schema as Node;
    if (node.secret === true || node["x-secret"] === true || node.writeOnly === true) return true;
    if (node.format === "password") return true;
    const target = typeof node.$ref === "string" ? resolveReference(root, node.$ref, node) : undefined;
    const inner = [node.anyOf, node.oneOf, node.allOf, node.items, node.prefixItems, node.additionalProperties];
    return [target, ...inner.flat(), ...Object.values(node.patternProperties ?? {})].some((it) => isSecret(it, seen));
  };
  const names = new Set<string>(isSecret(root) ? [WHOLE_VALUE] : []);
  JSON.stringify(root, (key, value: unknown) => {
    if (key !== "properties" || typeof value !== "object" || value === null) return value;
    for (const [name, schema] of Object.entries(value)) if (isSecret(schema)) names.add(name);
    return value;
  });
  return names;
}

/** Keeps secrets out of events and logs. It remembers what it redacted, so that a later echo of it is caught too. */
export class Secrets {
  #known: string[] = [];

  /** A bounded preview, as JSON text, of a value whose JSON text is at hand. */
  preview(value: Json, text: string, names: SecretNames): string {
    const short =
      text.length <= PREVIEW_BYTES / 3 || Buffer.byteLength(text.slice(0, PREVIEW_BYTES + 1)) <= PREVIEW_BYTES;
    const echoes = this.#known.some((secret) => text.includes(JSON.stringify(secret).slice(1, -1)));
    const suspect = (it: string): boolean => echoes || names.size > 0 || MAY_HOLD_CREDENTIAL.test(it);
    if (short && !suspect(text)) return text;
    // Cutting first is cheaper, but could leave half a secret that no longer matches.
    const source = echoes || names.size > 0 || text.length < 64 * PREVIEW_BYTES ? value : fit(value, PREVIEW_BYTES);
    const clean = source !== value || suspect(text) ? this.redact(source, names) : source;
    return JSON.stringify(fit(clean, PREVIEW_BYTES));
  }

  /** Remembers the secrets in a value that was previewed before a restart. */
  learn(text: string, names: SecretNames): void {
    if (names.size > 0 || MAY_HOLD_CREDENTIAL.test(text)) this.redact(JSON.parse(text), names);
  }

  redact(value: Json, names: SecretNames): Json {
    const hidden = names.has(WHOLE_VALUE) ? this.#hide(value) : this.#map(value, names, (text) => text);
    return this.#known.length === 0 ? hidden : this.#map(hidden, NO_NAMES, (text) => this.scrub(text));
  }

  scrub(text: string): string {
    return this.#known.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
  }

  #map(value: Json, names: SecretNames, onText: (text: string) => string): Json {
    if (typeof value === "string") return onText(value);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.#map(item, names, onText));
    const entries = Object.entries(value).map(([key, field]) => [
      key,
      names.has(key) || CREDENTIAL_KEY.test(key) ? this.#hide(field) : this.#map(field, names, onText),
    ]);
    return Object.fromEntries(entries);
  }

  #hide(value: Json): Json {
    if (typeof value === "object" && value !== null) {
      for (const inner of Object.values(value)) this.#hide(inner);
    } else if (typeof value === "string" || typeof value === "number") {
      const secret = `${value}`;
      const isNew = secret.length >= MIN_SCRUBBED_CHARS && !REDACTED.includes(secret) && !this.#known.includes(secret);
      if (isNew)
        this.#known = [secret, ...this.#known.slice(0, MAX_REMEMBERED - 1)].sort((a, b) => b.length - a.length);
    }
    return REDACTED;
  }
}
