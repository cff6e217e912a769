// A host's own list of servers usually names Postern too.
import { mkdirSync } from "node:fs";
import type { Plugin } from "@postern/kernel";
import { mcp, type ServerEntry } from "@postern/mcp";
import { escapeLine } from "@postern/protocol";
import { note } from "../../terminal/print.ts";
import { projectFolder, userFolder } from "./folders.ts";

export function hostServers(file: string, ownPort: number | undefined): Plugin {
  function filter(name: string, entry: ServerEntry): boolean {
    const isOwn = startsPostern(entry) || dials(entry, ownPort);
    if (isOwn) note(`The server "${escapeLine(name)}" is Postern itself, and is left out.`);
    return !isOwn;
  }
  return mcp({ file, filter, workspaceFolder: projectFolder() ?? emptyFolder() });
}

/** Through any launcher or shell: `postern mcp`, `npx postern@1 mcp`, or `node <this file> mcp`. */
function startsPostern({ command, args }: ServerEntry): boolean {
  const given = [command, args].flat().map(String);
  const words = given.flatMap((text) => text.split(/[\s"']+/));
  const isPostern = (word: string): boolean =>
    /(^|[\\/])postern(@[^\\/]*|\.cmd|\.exe|[\\/]dist[\\/]cli\.js)?$/.test(word);
  const launcher = words.findIndex(isPostern);
  return given.includes(process.argv[1] as string)
    ? words.includes("mcp")
    : launcher >= 0 && words.includes("mcp", launcher);
}

function dials({ url, serverUrl, httpUrl }: ServerEntry, port: number | undefined): boolean {
  const address = URL.parse(httpUrl || url || serverUrl || "");
  return address?.port === `${port}` && ["localhost", "127.0.0.1", "[::1]"].includes(address.hostname);
}

/** So that an entry's "." or `${workspaceFolder}` does not hand a server the whole disk. */
function emptyFolder(): string {
  const folder = userFolder("workspace");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}
