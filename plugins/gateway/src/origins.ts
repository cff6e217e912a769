// Keeps out web pages of other sites, whether they call it directly or have rebound a name of theirs to this address.
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostOf, type Settings } from "./options.ts";
import { Refusal } from "./refusal.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const EVERY_ADDRESS = ["0.0.0.0", "::"];

/** Gives the request's URL. */
export function checkSource({ headers, url = "" }: IncomingMessage, settings: Settings): URL {
  const host = hostOf(headers.host ?? "");
  if (host === undefined || !isOwnName(host.hostname, settings)) {
    throw new Refusal(403, "This Host is not allowed. Add it to the gateway's allowedHosts.");
  }
  const { origin } = headers;
  // Behind a proxy that ends TLS, the gateway's own page has an https origin.
  const own = [host.origin, URL.parse(`https://${headers.host}`)?.origin];
  if (origin !== undefined && !own.includes(origin) && !settings.allowedOrigins.includes(origin)) {
    throw new Refusal(403, "This Origin is not allowed. Add it to the gateway's allowedOrigins.");
  }
  const target = url.startsWith("/") ? URL.parse(host.origin + url) : null;
  if (target === null) throw new Refusal(400, "The request's target is not a path.");
  return target;
}

/** An address cannot be rebound, so any will do for a gateway that listens on all. */
function isOwnName(hostname: string, { host, allowedHosts }: Settings): boolean {
  const bare = hostname.replace(/^\[|\]$/g, "");
  if (LOOPBACK.includes(hostname) || allowedHosts.includes(hostname) || bare === host.toLowerCase()) return true;
  return EVERY_ADDRESS.includes(host) && isIP(bare) !== 0;
}
