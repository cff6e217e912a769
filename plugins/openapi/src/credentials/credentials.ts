import type { CallIdentity } from "@postern/kernel";
import type { Document } from "../document/document.ts";
import { type Fields, fieldsOf, isFields, listOf, textOf } from "../document/fields.ts";
import { HEADER_VALUE } from "../http/request.ts";
import { slotOf } from "../operations/parameters.ts";
import type { Route } from "../operations/routes.ts";
import type { OpenApiOptions, Secret, SecretValue } from "../options.ts";
import { Secrets } from "./secrets.ts";

/** Headers whose values are no secret, and would garble answers if they were taken out of them. */
const PLAIN_HEADER = /^(accept(-.+)?|content-type|user-agent|prefer)$|(^|-)(version|beta)$/i;

export interface Credential {
  /** The option that gave it. */
  label: string;
  place: "header" | "query" | "cookie";
  name: string;
  /** The word before it in an Authorization header. */
  scheme?: string;
  secret: Secret;
}

export interface Presented extends Pick<Credential, "place" | "name"> {
  value: string;
}

/** What the host adds to requests. */
export class Credentials {
  readonly secrets = new Secrets();
  /** The headers, query parameters and cookies that are the host's to set. */
  readonly slots: ReadonlySet<string>;
  readonly #document: Document;
  readonly #headers: Credential[];
  readonly #schemes: Map<string, Credential>;

  constructor(document: Document, { headers = {}, credentials = {} }: OpenApiOptions) {
    this.#document = document;
    this.#headers = Object.entries(headers).map(([name, secret]) => {
      return { label: `headers.${name}`, place: "header", name, secret };
    });
    this.#schemes = new Map(Object.entries(credentials).map(([name, it]) => [name, forScheme(document, name, it)]));
    const all = [...this.#headers, ...this.#schemes.values()];
    this.slots = new Set(all.map(({ place, name }) => slotOf(place, name)));
    // A fixed value is checked now, and known even to operations that do not send it.
    for (const credential of all)
      if (typeof credential.secret !== "function") this.#shown(credential, credential.secret);
  }

  /** The headers, and the first of the operation's security requirements that can be met, or else be met in part. */
  neededBy({ operation, pathItem }: Route): Credential[] {
    const { security = this.#document.root.security } = operation;
    if (!Array.isArray(security)) return [...this.#schemes.values(), ...this.#headers];
    const requirements = security.map((it) => Object.keys(fieldsOf(it)).map((name) => this.#schemes.get(name)));
    const possible = requirements.filter((it) => it.some(Boolean));
    const chosen = possible.find((it) => it.every(Boolean)) ?? possible[0] ?? [];
    // Documents also declare a key as a parameter, which the script can then no longer give.
    const declared = [...listOf(pathItem.parameters), ...listOf(operation.parameters)]
      .map((it) => this.#document.follow(it))
      .map((it) => slotOf(`${it.in}`, `${it.name}`));
    const asParameters = [...this.#schemes.values()].filter(({ place, name }) =>
      declared.includes(slotOf(place, name)),
    );
    return [...new Set([...asParameters, ...chosen.filter((it) => it !== undefined), ...this.#headers])];
  }

  present(
    needed: readonly Credential[],
    { principal, sessionId, runId, executionId, callId }: CallIdentity,
  ): Promise<Presented[]> {
    return Promise.all(
      needed.map(async (credential) => {
        const { place, name, label, secret } = credential;
        let given: SecretValue;
        try {
          given =
            typeof secret === "function" ? await secret({ principal, sessionId, runId, executionId, callId }) : secret;
        } catch {
          throw new Error(`The function for ${label} threw. Its message is withheld, as it may hold a credential.`);
        }
        return { place, name, value: this.#shown(credential, given) };
      }),
    );
  }

  /** The text to send, all of whose secret parts are known from then on. */
  #shown({ label, place, name, scheme, secret }: Credential, given: SecretValue): string {
    const { env, username, password } = fieldsOf(given);
    const isLogin = typeof username === "string" && typeof password === "string";
    let text = isLogin ? `${username}:${password}` : textOf(isFields(given) ? process.env[`${env}`] : given);
    if (text === "") throw new Error(`${label} has no value${env === undefined ? "" : `: ${env} is not set`}`);
    if (isLogin || (scheme === "Basic" && text.includes(":"))) text = `Basic ${Buffer.from(text).toString("base64")}`;
    else if (scheme && !text.toLowerCase().startsWith(`${scheme.toLowerCase()} `)) text = `${scheme} ${text}`;
    if (place !== "query" && !HEADER_VALUE.test(text)) throw new Error(`${label} must be one line of Latin-1 text`);
    if (!label.startsWith("headers.") || !PLAIN_HEADER.test(name)) {
      for (const part of secretParts(name, text.toWellFormed())) this.secrets.add(part, typeof secret !== "function");
    }
    return text;
  }
}

function secretParts(name: string, text: string): string[] {
  if (name.toLowerCase() === "cookie") return text.split(";").map((pair) => pair.replace(/^[^=]*=/, "").trim());
  const [, word, token] = /^([A-Za-z-]+) +(\S+)$/.exec(text) ?? [];
  if (token === undefined) return [text];
  if (word?.toLowerCase() !== "basic") return [text, token];
  // Some services take the key as the user's name, with an empty or a token password.
  const login = Buffer.from(token, "base64").toString();
  const [user = "", password = ""] = login.split(/:(.*)/s);
  return [text, token, login, password.length > 1 ? password : user];
}

function forScheme(document: Document, schemeName: string, secret: Secret): Credential {
  const label = `credentials.${schemeName}`;
  const declared: Fields = fieldsOf(fieldsOf(document.root.components).securitySchemes);
  if (!Object.hasOwn(declared, schemeName)) {
    throw new Error(`${label} is none of its security schemes (${Object.keys(declared).join(", ") || "it has none"})`);
  }
  const { type, in: place, name, scheme } = document.follow(declared[schemeName]);
  if (type === "apiKey" && (place === "header" || place === "query" || place === "cookie")) {
    return { label, secret, place, name: textOf(name) };
  }
  const word = type === "oauth2" || type === "openIdConnect" ? "bearer" : textOf(scheme).toLowerCase();
  if (word === "" || word === "digest") throw new Error(`${label} is of a kind that is not supported. Use headers`);
  const capitalized = word.charAt(0).toUpperCase() + word.slice(1);
  return { label, secret, place: "header", name: "authorization", scheme: capitalized };
}
