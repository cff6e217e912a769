import { hash, timingSafeEqual } from "node:crypto";
import type { Caller } from "../types.ts";
import type { TokenEntry } from "./options.ts";

/** Gives the caller that an `Authorization` header stands for: the same object each time for one token. */
export function authenticator(tokens: readonly TokenEntry[]): (header: string | undefined) => Caller | undefined {
  const known = tokens.map(({ token, principal = "local", sessionId }) => ({
    digest: hash("sha256", token, "buffer"),
    caller: { principal, sessionId: sessionId ?? `mcp-${hash("sha256", `session ${token}`).slice(0, 16)}` },
  }));
  return (header) => {
    // Digests have one length, and all are compared, so the time says nothing about any token.
    const given = hash("sha256", /^Bearer +(\S+)$/i.exec(header ?? "")?.[1] ?? "", "buffer");
    return known.filter(({ digest }) => timingSafeEqual(digest, given))[0]?.caller;
  };
}
