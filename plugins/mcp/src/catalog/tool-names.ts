// A tool's name in the kernel follows from its server's name and its own, and from nothing else.
import { hash } from "node:crypto";

const MAX_NAME_CHARS = 128;
const MAX_SERVER_CHARS = 40;
const HASH_CHARS = 10;

/** Holds no `__` and does not end in `_`, so the `__` after it is never in doubt. */
const PLAIN_SERVER = /^[A-Za-z0-9-]+(_[A-Za-z0-9-]+)*$/;
const PLAIN_TOOL = /^[\w.-]+$/;
/** What a changed name, or one of a server's resource and prompt tools, looks like. */
const TAKEN = new RegExp(`\\.[0-9a-f]{${HASH_CHARS}}$|^(resources|prompts)\\.`);

export function digest(text: string): string {
  return hash("sha256", JSON.stringify(text)).slice(0, HASH_CHARS);
}

/** What the names of all of a server's tools, and of no other's, start with. */
export function prefixOf(server: string): string {
  const isPlain = PLAIN_SERVER.test(server) && server.length <= MAX_SERVER_CHARS;
  return `mcp__${isPlain ? server : changed(server, MAX_SERVER_CHARS)}__`;
}

export function toolName(prefix: string, tool: string): string {
  const room = MAX_NAME_CHARS - prefix.length;
  return prefix + (PLAIN_TOOL.test(tool) && tool.length <= room && !TAKEN.test(tool) ? tool : changed(tool, room));
}

function changed(name: string, room: number): string {
  return `${name.replace(/[^A-Za-z0-9-]+/g, "_").slice(0, room - HASH_CHARS - 1)}.${digest(name)}`;
}
