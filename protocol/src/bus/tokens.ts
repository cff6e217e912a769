import { hash } from "node:crypto";

/** Two such tokens, with a reply subject, fit in the server's default `max_control_line`. */
const MAX_TOKEN_LENGTH = 512;
const UNSAFE = /[^A-Za-z0-9_-]+/g;

/**
 * An id as one subject token. Each UTF-8 byte outside `A-Z a-z 0-9 _ -` becomes `%XX`. If that gives more than 512
 * characters, the token is `~` and the SHA-256 of the id, in lower-case hex.
 */
export function encodeToken(id: string): string {
  const token = id.replace(UNSAFE, (text) => Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&"));
  return token.length > MAX_TOKEN_LENGTH ? `~${hash("sha256", id)}` : token;
}

/** Undefined for a hashed token, and for any spelling but `encodeToken`'s, which could slip past a deny rule. */
export function decodeToken(token: string): string | undefined {
  try {
    const id = decodeURIComponent(token);
    return id !== "" && encodeToken(id) === token ? id : undefined;
  } catch {
    return undefined;
  }
}
