import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { codeOf } from "@postern/protocol/values";

const MAX_LINKS = 40;
const NOT_A_LINK = new Set(["EINVAL", "ENOENT", "ENOTDIR", "EACCES"]);

/** Like `realpath`, but the path need not exist: a dangling link gives the place where a write would land. */
export function realLocation(absolutePath: string): Promise<string> {
  let links = 0;

  async function locate(path: string): Promise<string> {
    try {
      return await realpath(path);
    } catch (error) {
      if (dirname(path) === path) throw error;
    }
    const folder = await locate(dirname(path));
    const location = join(folder, basename(path));
    const target = await linkTarget(location);
    if (target === undefined) return location;
    links += 1;
    if (links > MAX_LINKS) throw Object.assign(new Error("Too many symbolic links."), { code: "ELOOP" });
    return locate(resolve(folder, target));
  }

  return locate(absolutePath);
}

async function linkTarget(path: string): Promise<string | undefined> {
  try {
    return await readlink(path);
  } catch (error) {
    if (NOT_A_LINK.has(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}
