import { type CallIdentity, PosternError, Type, validated } from "@postern/kernel";
import type { Spec } from "./document/document.ts";
import { baseOf } from "./operations/routes.ts";

/** A text, the environment variable that holds one, or a login for Basic authentication. */
export type SecretValue = string | { env: string } | { username: string; password: string };
/** A function is asked before each request, so it can refresh a token or choose one by principal. */
export type Secret = SecretValue | ((call: CallIdentity) => SecretValue | Promise<SecretValue>);

export interface OpenApiOptions {
  /** The namespace's id, and the start of each tool's name. */
  id: string;
  /** A parsed document, a file's path or URL, or the document's text. */
  spec: Spec;
  /** Takes the place of all the document's `servers`, path included. */
  baseUrl?: string | URL;
  /** The script's global. Left out: the id in PascalCase. */
  globalName?: string;
  /** Shown to the model in place of the document's title. */
  description?: string;
  /** Sent with every request. */
  headers?: Record<string, Secret>;
  /** By the name of a security scheme, and sent where the document asks for it. */
  credentials?: Record<string, Secret>;
  /** Other origins to which a redirect is followed, without credentials. */
  redirectOrigins?: readonly string[];
  /** After decompression. 10 MiB when left out, whose base64 fits the kernel's `maxValueBytes`. */
  maxResponseBytes?: number;
}

const closed = { additionalProperties: false };
const secret = Type.Union([
  Type.String(),
  Type.Object({ env: Type.String() }, closed),
  Type.Object({ username: Type.String(), password: Type.String() }, closed),
  { type: "function" },
]);
const schema = Type.Object(
  {
    id: Type.String({ pattern: "^[A-Za-z][\\w-]{0,39}$" }),
    spec: { type: ["string", "object"] },
    baseUrl: Type.Optional({ type: ["string", "object"] }),
    globalName: Type.Optional(Type.String()),
    description: Type.Optional(Type.String()),
    headers: Type.Optional(Type.Record(Type.String({ pattern: "^[\\w!#$%&'*+.^`|~-]+$" }), secret, closed)),
    credentials: Type.Optional(Type.Record(Type.String(), secret)),
    redirectOrigins: Type.Array(Type.String(), { default: [] }),
    maxResponseBytes: Type.Integer({ minimum: 1, default: 10 * 1024 * 1024 }),
  },
  closed,
);

export interface Checked {
  baseUrl: string | undefined;
  redirectOrigins: Set<string>;
  maxResponseBytes: number;
}

export function checkOptions(options: OpenApiOptions): Checked {
  const { baseUrl, redirectOrigins, maxResponseBytes } = validated(
    schema,
    options,
    "openapi: options",
    "invalid_config",
  );
  return {
    baseUrl: baseUrl === undefined ? undefined : plainUrl(`${baseUrl}`, "baseUrl"),
    redirectOrigins: new Set(redirectOrigins.map((it) => new URL(plainUrl(it, "redirectOrigins")).origin)),
    maxResponseBytes,
  };
}

function plainUrl(text: string, option: string): string {
  const url = baseOf(text);
  if (url !== undefined) return url;
  const rule = "must be an http or https URL with no login or query. Those belong in headers or credentials";
  throw new PosternError("invalid_config", `openapi: options.${option} ${rule}.`);
}
