// From an entry as it was written to all that is needed to reach its server.
import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { parseEnv } from "node:util";
import { Secrets } from "../secrets.ts";
import { type Declared, locate, type Protect, readText } from "./files.ts";
import type { ServerEntry } from "./options.ts";
import { Variables } from "./variables.ts";

type Table = Record<string, string>;

export type Address =
  | { kind: "stdio"; command: string; args: string[]; cwd: string; env: Table }
  /** `either` is a URL with no `type`: Streamable HTTP, or else the older SSE. */
  | { kind: "http" | "sse" | "either"; url: URL; headers: Table };

export interface ServerConfig {
  readonly name: string;
  readonly address: Address;
  readonly trusted: boolean;
  readonly secrets: Secrets;
  /** The names in `includeTools`, `excludeTools` and `disabledTools`. */
  readonly namedTools: readonly string[];
  offers(toolName: string): boolean;
}

/** Throws, with a message for the user, if something that the entry refers to is missing on this machine. */
export function resolveServer({ name, entry, folder }: Declared, protect: Protect): ServerConfig {
  const variables = new Variables(folder);
  let fromFile: Table = {};
  if (entry.envFile) {
    const path = locate(folder, variables.expand(entry.envFile, "envFile"));
    protect(path);
    // Node drops a lone CR, which would join the lines.
    fromFile = parseEnv(readText(path).replace(/\r\n?/g, "\n")) as Table;
    variables.define(fromFile);
  }
  const kind = kindOf(entry);
  const address =
    kind === "stdio" ? localAddress(entry, variables, folder, fromFile) : remoteAddress(kind, entry, variables);
  const given =
    address.kind === "stdio"
      ? Object.values(address.env)
      : [...Object.values(address.headers), ...address.url.searchParams.values()];
  // A folder such as ${HOME} in an argument is no credential, and errors about files must stay readable.
  const secrets = new Secrets([...given, ...[...variables.used].filter((value) => !isAbsolute(value))]);
  const included = entry.includeTools && new Set(entry.includeTools);
  const excluded = new Set([...(entry.excludeTools ?? []), ...(entry.disabledTools ?? [])]);
  const offers = (tool: string): boolean => !excluded.has(tool) && (included?.has(tool) ?? true);
  const namedTools = [...excluded.union(included ?? new Set<string>())];
  return { name, address, trusted: entry.trusted === true, secrets, namedTools, offers };
}

function kindOf({ type, command }: ServerEntry): Address["kind"] {
  if (type === undefined) return command ? "stdio" : "either";
  if (type === "stdio" || type === "local") return "stdio";
  if (type === "sse") return "sse";
  if (/^(streamable[-_]?)?http$/i.test(type)) return "http";
  throw new Error(`its type is ${JSON.stringify(type)}. Postern speaks "stdio", "http" and "sse".`);
}

function localAddress(entry: ServerEntry, variables: Variables, folder: string, fromFile: Table): Address {
  if (!entry.command) throw new Error('its type is "stdio", but it has no "command".');
  const cwd = locate(folder, variables.expand(entry.cwd ?? ".", "cwd"));
  // Node would report this as a missing command.
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`its cwd, ${cwd}, is not a folder.`);
  return {
    kind: "stdio",
    command: variables.expand(entry.command, "command"),
    args: (entry.args ?? []).map((arg, index) => variables.expand(String(arg), `args[${index}]`)),
    cwd,
    env: { ...fromFile, ...expandTable(entry.env, "env", variables) },
  };
}

function remoteAddress(kind: "http" | "sse" | "either", entry: ServerEntry, variables: Variables): Address {
  const url = URL.parse(variables.expand(entry.httpUrl || entry.url || entry.serverUrl || "", "url"));
  if (url === null || !/^https?:$/.test(url.protocol)) throw new Error('its "url" must be an http or https URL.');
  if (url.username || url.password) throw new Error('its "url" holds credentials. Send them in "headers".');
  return { kind, url, headers: expandTable(entry.headers, "headers", variables) };
}

function expandTable(table: ServerEntry["env"], field: string, variables: Variables): Table {
  const entries = Object.entries(table ?? {}).filter(([, value]) => value !== null);
  return Object.fromEntries(entries.map(([key, value]) => [key, variables.expand(String(value), `${field}.${key}`)]));
}
