import { PosternError, type Static, Type, validated } from "@postern/kernel";
import type { CommonOptions } from "../types.ts";

export const DEFAULT_PORT = 7878;

export interface TokenEntry {
  /** At least 16 characters. Make it random. */
  token: string;
  /** "local" when left out. */
  principal?: string;
  /** When left out, each token has a session of its own. */
  sessionId?: string;
}

export interface HttpOptions extends CommonOptions {
  tokens: readonly TokenEntry[];
  /** 7878 when left out, and 0 for any free port. */
  port?: number | undefined;
  /** The address to listen on. "127.0.0.1" when left out. */
  host?: string | undefined;
  /** Names that clients may have in `Host`, besides loopback's and `host`. No ports. */
  allowedHosts?: readonly string[] | undefined;
  /** Names of the sites whose requests are accepted, besides loopback's. No schemes or ports. */
  allowedOrigins?: readonly string[] | undefined;
  /** 2 MiB when left out. */
  maxBodyBytes?: number | undefined;
  onListening?: ((url: string) => void) | undefined;
}

const strict = { additionalProperties: false };
const id = Type.Optional(Type.String({ minLength: 1, maxLength: 256, pattern: "^\\P{C}*$" }));
const hostnames = Type.Array(Type.String({ pattern: "^([\\w.-]+|\\[[\\da-fA-F:.]+\\])$" }), { default: [] });
const callback = Type.Optional({ type: "function" });
const Token = Type.Object({ token: Type.String(), principal: id, sessionId: id }, strict);
const Options = Type.Object(
  {
    tokens: Type.Array(Token, { minItems: 1 }),
    port: Type.Integer({ minimum: 0, maximum: 65_535, default: DEFAULT_PORT }),
    host: Type.String({ minLength: 1, default: "127.0.0.1" }),
    allowedHosts: hostnames,
    allowedOrigins: hostnames,
    // Room for the largest script by default, were every character escaped.
    maxBodyBytes: Type.Integer({ minimum: 1024, default: 2 * 1024 * 1024 }),
    commandLine: callback,
    onListening: callback,
  },
  strict,
);

export type Settings = Omit<Static<typeof Options>, "commandLine" | "onListening">;

/** Throws `invalid_config`. No message quotes a token. */
export function settingsFrom(options: HttpOptions): Settings {
  const settings = validated(Options, options, "mcpServer: options", "invalid_config") as Settings;
  const seen = new Set<string>();
  for (const [index, { token }] of settings.tokens.entries()) {
    const refuse = (problem: string): never => {
      throw new PosternError("invalid_config", `mcpServer: options.tokens[${index}].token ${problem}.`);
    };
    if (!/^[!-~]{16,}$/.test(token)) refuse("must have at least 16 ASCII characters, and no spaces");
    if (seen.has(token)) refuse("repeats an earlier one");
    seen.add(token);
  }
  return settings;
}
