// Finds the server entries in the options and in the files that they name.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { PosternError, validated } from "@postern/kernel";
import { describeJsonError, messageOf } from "@postern/protocol";
import { type JSONVisitor, parse, printParseErrorCode, visit } from "jsonc-parser";
import { type Fields, isFields } from "../json.ts";
import { type Options, ServerEntry } from "./options.ts";

export interface Declared {
  readonly name: string;
  readonly entry: ServerEntry;
  /** Its `${workspaceFolder}`. */
  readonly folder: string;
}

/** Told of each file that holds commands or credentials. */
export type Protect = (path: string) => void;

/** The servers that are not disabled. Throws `invalid_config` for a file or an entry that cannot be read. */
export function declaredServers(options: Options, protect: Protect): Declared[] {
  const base = locate(".", options.workspaceFolder);
  const declared = new Map<string, Declared>();
  const add = (document: unknown, label: string, folder: string): void => {
    for (const [name, value] of Object.entries(serversIn(document, label))) {
      const entry = checkedEntry(value, `${label}: ${JSON.stringify(name)}`);
      if (entry === undefined) declared.delete(name);
      else declared.set(name, { name, entry, folder });
    }
  };
  for (const file of [options.file ?? []].flat()) {
    const path = locate(base, file);
    protect(path);
    add(parseDocument(readText(path), path), path, projectOf(path) ?? base);
  }
  const { servers = {} } = options;
  add(typeof servers === "string" ? parseDocument(servers, "mcp servers") : servers, "mcp servers", base);
  return [...declared.values()].filter(({ name, entry }) => options.filter?.(name, entry) ?? true);
}

export function locate(folder: string, path: string): string {
  return resolve(folder, path.replace(/^~(?=$|[\\/])/, homedir));
}

export function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    // PowerShell's `>` writes UTF-16.
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    const cause = error instanceof TypeError ? "it is not UTF-8. Save it as UTF-8." : messageOf(error);
    throw new PosternError("invalid_config", `Cannot read ${path}: ${cause}`);
  }
}

/** The project that a host's file belongs to, if its place says so. */
function projectOf(path: string): string | undefined {
  const folder = dirname(path);
  if (basename(path) === ".mcp.json") return folder;
  const isHostFolder = [".vscode", ".cursor"].includes(basename(folder));
  return isHostFolder && dirname(folder) !== homedir() ? dirname(folder) : undefined;
}

/** An error gives the place and never the text, which may be a credential. */
function parseDocument(text: string, label: string): unknown {
  const json = text.replace(/^\uFEFF/, "");
  const options = { allowTrailingComma: true };
  const onError: JSONVisitor["onError"] = (error, offset, length, line, column) => {
    const place = `${label}:${line + 1}:${column + 1}`;
    const problem = describeJsonError(printParseErrorCode(error), json.slice(offset, offset + length));
    throw new PosternError("invalid_config", `${place} is not valid JSON: ${problem}.`);
  };
  visit(json, { onError }, options);
  return parse(json, [], options);
}

function serversIn(document: unknown, label: string): Fields {
  if (!isFields(document)) throw new PosternError("invalid_config", `${label} must be an object of servers.`);
  // A server may itself be named "servers" or "mcp".
  const [mcpServers, servers, settings] = [document.mcpServers, document.servers, document.mcp].map((value) =>
    isFields(value) && addressOf(value) === undefined ? value : undefined,
  );
  if (mcpServers || servers) return { ...servers, ...mcpServers };
  if (isFields(settings?.servers)) return settings.servers;
  const values = Object.values(document);
  if (values.every(isFields) || values.some((value) => isFields(value) && addressOf(value))) return document;
  throw new PosternError("invalid_config", `${label} lists no servers. Put them under "mcpServers".`);
}

function checkedEntry(value: unknown, label: string): ServerEntry | undefined {
  if (isFields(value) && (value.disabled === true || value.enabled === false)) return undefined;
  // Some hosts write null for a setting that is not set.
  const given = isFields(value) ? Object.fromEntries(Object.entries(value).filter(([, it]) => it !== null)) : value;
  const entry = validated(ServerEntry, given, label, "invalid_config");
  if (addressOf(entry) === undefined)
    throw new PosternError("invalid_config", `${label} needs a "command" or a "url".`);
  return entry;
}

function addressOf(entry: Fields): unknown {
  return [entry.command, entry.url, entry.serverUrl, entry.httpUrl].find((it) => typeof it === "string" && it !== "");
}
