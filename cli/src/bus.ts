import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Role } from "@postern/nats";
import { type BusOptions, type Client, connect } from "@postern/nats/client";
import { type ConfigFlags, loadConfig } from "./config/load.ts";
import { decodeText } from "./decode.ts";
import { UsageError } from "./exit.ts";

export interface BusFlags extends ConfigFlags {
  /** A URL, or "local" for the server that `postern serve --nats local` runs on the data folder. */
  nats?: string;
  natsPrefix?: string;
  natsCreds?: string;
}

export function localServerFolder(dataDir: string): string {
  if (dataDir === ":memory:") throw new UsageError("--nats local keeps its server in the data folder, and needs one.");
  return join(dataDir, "nats");
}

/** Credentials that the URL lacks come from the variables that the `nats` command reads, where `ps` cannot see them. */
export function busOptions(servers: string, { natsPrefix: prefix, natsCreds }: BusFlags): BusOptions {
  const variable = (name: string): string | undefined => process.env[`NATS_${name}`] || undefined;
  const [caFile, certFile, keyFile, nkeyFile] = ["CA", "CERT", "KEY", "NKEY"].map(variable);
  const secrets = {
    user: variable("USER"),
    pass: variable("PASSWORD"),
    token: variable("TOKEN"),
    creds: variable("CREDS"),
    nkey: nkeyFile && readSeed(nkeyFile),
  };
  return {
    servers,
    prefix,
    ...(natsCreds === undefined ? !servers.includes("@") && secrets : { creds: natsCreds }),
    ...((caFile ?? certFile) && { tls: { caFile, certFile, keyFile } }),
  };
}

function readSeed(file: string): string {
  const seed = decodeText(readFileSync(file), file).trim();
  if (/^S[A-Z2-7]+$/.test(seed)) return seed;
  throw new UsageError(`NATS_NKEY names ${file}, which must hold only an nkey's seed: one word that starts with SU.`);
}

/** The role counts only for the local server. On any other, it is that of the credentials. */
export async function loginAs(role: Role, flags: BusFlags): Promise<BusOptions> {
  if (flags.nats !== "local") return busOptions(flags.nats ?? "", flags);
  return { servers: await localLogin(flags, role), prefix: flags.natsPrefix };
}

export async function withClient<T>(flags: BusFlags, role: Role, use: (client: Client) => Promise<T>): Promise<T> {
  const client = await connect(await loginAs(role, flags));
  try {
    return await use(client);
  } finally {
    await client.close();
  }
}

async function localLogin(flags: BusFlags, role: Role): Promise<string> {
  const { dataDir } = (await loadConfig(flags, { plugins: false })).options;
  const url = (await import("@postern/nats")).localUrl(localServerFolder(dataDir), role);
  if (url !== undefined) return url;
  throw new UsageError(`No local NATS server has run on ${dataDir}. Start one with: postern serve --nats local`);
}
