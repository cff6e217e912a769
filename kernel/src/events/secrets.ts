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
const MAX_SEARCHED_CHARS = 64 * 1024;
const SCRUB_MARGIN_BYTES = 16 * 1024;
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
  /** The latest of each kind. Tokens are kept apart, since paging makes many that would crowd out a password. */
  #known: Record<"tokens" | "others", Set<string>> | undefined;

  readonly #concealed: readonly string[];

  constructor(concealed: readonly string[] = []) {
    this.#concealed = concealed;
  }

  /** A bounded preview, as JSON text, of a value whose JSON text is at hand. */
  preview(value: Json, text: string, names: SecretNames): string {
    // Only what could show is searched for credentials, since a search of a megabyte takes longer than sending it.
    if (names.size === 0 && text.length > MAX_SEARCHED_CHARS) {
      return JSON.stringify(this.redact(fit(value, 4 * PREVIEW_BYTES), names));
    }
    if (names.size > 0 || MAY_HOLD_CREDENTIAL.test(text)) return JSON.stringify(this.redact(value, names));
    if (text.length <= PREVIEW_BYTES / 3 && this.#echoedIn(text).length === 0) return text;
    return JSON.stringify(this.#scrubbed(value, PREVIEW_BYTES));
  }

  /** Remembers the secrets in a value that was previewed before a restart. */
  learn(text: string, names: SecretNames): void {
    if (names.size > 0 || MAY_HOLD_CREDENTIAL.test(text)) this.hide(JSON.parse(text), names);
  }

  redact(value: Json, names: SecretNames, maxBytes = PREVIEW_BYTES): Json {
    return this.#scrubbed(this.hide(value, names), maxBytes);
  }

  /** Replaces secret fields, and leaves the rest whole. */
  hide(value: Json, names: SecretNames): Json {
    if (names.has(WHOLE_VALUE)) return this.#remember(value, "others");
    if (typeof value !== "object" || value === null) return value;
    const fields = value as Record<string, Json>;
    let result = fields;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const field = fields[key] as Json;
      const isSecret = typeof key === "string" && (names.has(key) || CREDENTIAL_KEY.test(key));
      const kind = isSecret && !names.has(key) && /token$/i.test(key) ? "tokens" : "others";
      const hidden = isSecret ? this.#remember(field, kind) : this.hide(field, names);
      if (hidden === field) continue;
      if (result === fields) result = (Array.isArray(value) ? [...value] : { ...fields }) as Record<string, Json>;
      result[key] = hidden;
    }
    return result;
  }

  scrub(text: string): string {
    return this.#echoedIn(JSON.stringify(text)).reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
  }

  /** It is cut widely first, to bound the work, and exactly last, so that no cut leaves half a secret. */
  #scrubbed(value: Json, maxBytes: number): Json {
    if (this.#known === undefined && this.#concealed.length === 0) return fit(value, maxBytes);
    const text = JSON.stringify(fit(value, maxBytes + SCRUB_MARGIN_BYTES));
    const echoed = this.#echoedIn(text);
    const scrub = (_: string, it: unknown): unknown =>
      typeof it === "string" ? echoed.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), it) : it;
    return fit(JSON.parse(text, echoed.length > 0 ? scrub : undefined), maxBytes);
  }

  /** The secrets that a JSON text holds, longest first. */
  #echoedIn(json: string): string[] {
    if (this.#known === undefined && this.#concealed.length === 0) return [];
    return (
      [...this.#concealed, ...(this.#known?.others ?? []), ...(this.#known?.tokens ?? [])]
        // A script may have put one into JSON text of its own, escapes and all.
        .flatMap((secret) => (/["\\\n]/.test(secret) ? [secret, JSON.stringify(secret).slice(1, -1)] : secret))
        .filter((secret) => secret.length >= MIN_SCRUBBED_CHARS && json.includes(JSON.stringify(secret).slice(1, -1)))
        .sort((a, b) => b.length - a.length)
    );
  }

  #remember(value: Json, kind: "tokens" | "others"): Json {
    if (typeof value === "object" && value !== null) {
      for (const inner of Object.values(value)) this.#remember(inner, kind);
    } else if (typeof value === "string" || typeof value === "number") {
      const secret = `${value}`.slice(0, SCRUB_MARGIN_BYTES / 4);
      if (secret.length < MIN_SCRUBBED_CHARS || REDACTED.includes(secret)) return REDACTED;
      this.#known ??= { tokens: new Set(), others: new Set() };
      const known = this.#known[kind].add(secret);
      if (known.size > MAX_REMEMBERED) known.delete(known.values().next().value as string);
    }
    return REDACTED;
  }
}
