import {
  type Authenticator,
  type ConnectionOptions,
  credsAuthenticator,
  nkeyAuthenticator,
  type TlsOptions,
} from "@nats-io/transport-node";
import { messageOf, PosternError } from "@postern/protocol";
import { assertPem, readCreds } from "./key-files.ts";

export interface BusOptions {
  /** Such as "nats://host:4222". A URL may hold `user:password@` or `token@`, and `tls://` demands TLS. */
  servers: string | readonly string[];
  /** What subjects start with. "postern" when left out. */
  prefix?: string | undefined;
  user?: string | undefined;
  pass?: string | undefined;
  token?: string | undefined;
  /** An nkey's seed. */
  nkey?: string | undefined;
  /** The path of a `.creds` file. It is read again at each connection. */
  creds?: string | undefined;
  authenticator?: Authenticator | Authenticator[] | undefined;
  tls?: (TlsOptions & { handshakeFirst?: boolean; rejectUnauthorized?: boolean }) | undefined;
  inboxPrefix?: string | undefined;
}

/** Options for the NATS client. Its `servers` hold no credentials, so they can be shown. */
export type Login = ConnectionOptions & { servers: string[] };

export function loginFrom(options: BusOptions): Login {
  const urls = [options.servers ?? []]
    .flat()
    .flatMap((text) => `${text}`.split(","))
    .map(parseUrl);
  if (urls.length === 0) throw invalid('servers is required, such as "nats://127.0.0.1:4222".');
  const { user, pass, token, inboxPrefix } = options;
  const tls = options.tls ?? (urls.some(({ protocol }) => protocol === "tls:") ? {} : undefined);
  for (const name of ["caFile", "certFile", "keyFile"] as const) {
    const path = tls?.[name];
    if (path) assertUsable(`tls.${name}`, () => assertPem(path));
  }
  const given = { user, pass, token, tls, inboxPrefix, authenticator: authenticators(options) };
  return {
    servers: urls.map(({ hostname, port }) => `${hostname}:${port || 4222}`),
    noAsyncTraces: true,
    timeout: 2000,
    pingInterval: 10_000,
    ...(user === undefined && token === undefined && credentialsIn(urls)),
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  };
}

export function hasCredentials({ user, token, authenticator, tls }: Login): boolean {
  return Boolean(user || token || authenticator || tls?.cert || tls?.certFile);
}

function parseUrl(text: string, index: number): URL {
  const url = URL.parse(text.includes("://") ? text.trim() : `nats://${text.trim()}`);
  if (url?.hostname && ["nats:", "tls:"].includes(url.protocol)) return url;
  // The text may hold a password.
  throw invalid(`Server ${index + 1} is not a URL like nats://host:4222 or tls://host:4222.`);
}

function credentialsIn(urls: URL[]): Pick<Login, "user" | "pass" | "token"> {
  const [url, ...others] = urls.filter(({ username }) => username !== "");
  if (url === undefined) return {};
  if (others.some(({ username, password }) => username !== url.username || password !== url.password)) {
    throw invalid("The servers' URLs hold different credentials. One login is used for all of them.");
  }
  try {
    const [user, pass] = [url.username, url.password].map(decodeURIComponent);
    return pass ? { user, pass } : { token: user };
  } catch {
    throw invalid("A % in the credentials of a URL must be written %25.");
  }
}

function authenticators({ authenticator, nkey, creds }: BusOptions): Authenticator[] | undefined {
  const keys: [name: string, Authenticator][] = [];
  if (nkey !== undefined) keys.push(["nkey", nkeyAuthenticator(Buffer.from(`${nkey}`.trim()))]);
  if (creds !== undefined) keys.push(["creds", credsAuthenticator(() => readCreds(creds))]);
  for (const [name, sign] of keys) assertUsable(name, () => sign("trial"));
  const all = [authenticator ?? [], keys.map(([, sign]) => sign)].flat();
  return all.length > 0 ? all : undefined;
}

function assertUsable(option: string, trial: () => unknown): void {
  try {
    trial();
  } catch (error) {
    throw invalid(`${option} cannot be used: ${messageOf(error)}.`);
  }
}

function invalid(message: string): PosternError {
  return new PosternError("invalid_config", `NATS: ${message}`);
}
