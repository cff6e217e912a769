import { PlatformError } from "./errors.ts";

export interface Address {
  /** `ws:` or `wss:`. */
  socket: URL;
  /** The same place under `http:` or `https:`. The gateway's other paths lie beside it. */
  http: URL;
}

/** A `ws:` URL with a path, or any that ends in `/ws`, is the socket's own. Others are the base that it lies under. */
export function addressOf(url: string | URL): Address {
  const given = URL.parse(`${url}`.trim());
  // The text is not repeated, since it may hold a secret.
  if (given === null || !/^(http|ws)s?:$/.test(given.protocol) || given.username !== "" || given.password !== "") {
    const example = "http://127.0.0.1:7678 or wss://example.com/ws";
    throw new PlatformError("PLATFORM_INVALID_INPUT", `url must be like ${example}, with no credentials in it.`);
  }
  const path = given.pathname.replace(/\/$/, "");
  if (path.endsWith("/ws")) given.pathname = path;
  else if (path === "" || given.protocol.startsWith("http")) given.pathname = `${path}/ws`;
  given.hash = "";
  return { socket: new URL(given.href.replace(/^http/, "ws")), http: new URL(given.href.replace(/^ws/, "http")) };
}

/** The gateway gives a path from its own root, which a proxy may have put under a prefix. */
export function fileUrl({ http }: Address, path: string, userId: string): string {
  const url = new URL(`.${path}`, http);
  url.searchParams.set("user", userId);
  return url.href;
}
