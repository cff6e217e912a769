import { hash, randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { type PluginContext, PosternError } from "@postern/kernel";
import { TOKEN_PROTOCOL_PREFIX } from "@postern/protocol/chat";
import type { Settings } from "./options.ts";
import { Refusal } from "./refusal.ts";

const CONSOLE = "console";

/** Generated tokens are kept in the store, which no script reaches and all kernels of a cluster share. */
export async function loadTokens(
  { storage }: PluginContext,
  surfaces: readonly string[],
  { tokens, newTokens }: Settings,
): Promise<Record<string, string>> {
  const stray = Object.keys(tokens).find((id) => !surfaces.includes(id));
  if (stray !== undefined) {
    throw new PosternError(
      "invalid_config",
      `gateway.tokens.${stray} is of no surface. Add it to chat's \`surfaces\`.`,
    );
  }
  const tokenOf = async (id: string): Promise<unknown> => {
    if (Object.hasOwn(tokens, id)) return tokens[id];
    if (newTokens) await storage.delete(`token/${id}`);
    return storage.add(`token/${id}`, randomBytes(32).toString("base64url"));
  };
  return Object.fromEntries(await Promise.all(surfaces.map(async (id) => [id, await tokenOf(id)])));
}

/** Tokens are looked up by their digests, so the time that it takes says nothing about any of them. */
export class Keyring {
  readonly #holders: Map<string, string>;

  constructor(tokens: Record<string, string>) {
    this.#holders = new Map(Object.entries(tokens).map(([id, token]) => [hash("sha256", token), id]));
  }

  /** The id of the surface whose token the request has. The console's opens nothing of a surface's, nor the reverse. */
  holder({ headers }: IncomingMessage, wanted: "surface" | "console"): string {
    const offered = headers["sec-websocket-protocol"]?.split(",").map((name) => name.trim());
    const token =
      /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ??
      offered?.find((name) => name.startsWith(TOKEN_PROTOCOL_PREFIX))?.slice(TOKEN_PROTOCOL_PREFIX.length);
    const holder = this.#holders.get(hash("sha256", token ?? ""));
    if (holder === undefined) throw new Refusal(401, "Send a valid token, as Authorization: Bearer <token>.");
    if ((holder === CONSOLE) === (wanted === "console")) return holder;
    throw new Refusal(
      403,
      holder === CONSOLE ? "This takes a surface's token, not the console's." : "This takes the console's token.",
    );
  }
}
