// Hosts start their servers in any folder, often the root or the home folder.
import { hash } from "node:crypto";
import { accessSync, constants, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";

/** The working folder, if it can be a project: one that the user can write to, and that is not the whole of anything. */
export function projectFolder(): string | undefined {
  try {
    const folder = process.cwd();
    accessSync(folder, constants.W_OK);
    return [homedir(), tmpdir()].some((whole) => holds(folder, whole)) ? undefined : folder;
  } catch {
    return undefined;
  }
}

export function userFolder(...names: string[]): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const given = [XDG_STATE_HOME, LOCALAPPDATA].find((path) => path !== undefined && isAbsolute(path));
  return join(given ?? join(homedir(), ".local", "state"), "postern", ...names);
}

/** One for each servers file, since a grant for one file's "github" must not hold for another's. */
export function userDataDir(serversFile: string | undefined): string {
  return userFolder(serversFile === undefined ? "mcp" : `mcp-${hash("sha256", serversFile).slice(0, 12)}`);
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, realOrGiven(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

function realOrGiven(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
