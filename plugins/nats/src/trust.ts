import { BlockList, isIP } from "node:net";
import type { ServerInfo } from "@nats-io/transport-node";
import { hasCredentials, type Login } from "./wire/login.ts";

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

/** No name but `localhost` counts, because what a name resolves to can change. */
export function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[(.*)\]$/, "$1");
  const family = isIP(bare);
  return family === 0 ? bare.toLowerCase() === "localhost" : LOOPBACK.check(bare, family === 4 ? "ipv4" : "ipv6");
}

type Greeting = Pick<ServerInfo, "auth_required" | "tls_verify">;

/** A server that lets us in without credentials lets anyone in, whatever its greeting says. */
export function authenticates(login: Login, greeting: Greeting | undefined): boolean {
  return hasCredentials(login) && (greeting === undefined || Boolean(greeting.auth_required || greeting.tls_verify));
}

/** Why the server at `host:port` must not be used. Without its greeting, only what is known before dialling. */
export function distrust(server: string, login: Login, greeting?: Greeting): string | undefined {
  if (isLoopback(server.slice(0, server.lastIndexOf(":"))) || authenticates(login, greeting)) return undefined;
  const problem = greeting === undefined ? "no credentials are given for it" : "it does not ask who connects";
  const advice = "Anyone who reaches it could run and approve scripts. Turn on authentication, and pass credentials.";
  return `The NATS server ${server} is not on loopback, and ${problem}. ${advice}`;
}
