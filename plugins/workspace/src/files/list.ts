import type { Dirent } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { type PluginContext, type Static, Type } from "@postern/kernel";
import { codeOf } from "@postern/protocol/values";
import { pathError } from "../errors.ts";
import type { Confinement, Place } from "../paths/confinement.ts";
import type { Roots } from "../paths/roots.ts";
import { closed, pathSchema } from "../paths/schemas.ts";

const MAX_ENTRIES = 2000;

const Entry = Type.Object({
  name: Type.String(),
  path: Type.String(),
  type: Type.Enum(["file", "directory", "symlink", "other"]),
  size: Type.Optional(Type.Integer({ description: "Of a file, in bytes." })),
});
type Entry = Static<typeof Entry>;

const Output = Type.Object({
  path: Type.String(),
  entries: Type.Array(Entry),
  truncated: Type.Boolean({ description: "There are more entries: call again with offset." }),
});

export function registerList(ctx: PluginContext, roots: Roots): void {
  ctx.tool({
    name: "list_dir",
    description: `List a folder's entries by name, at most ${MAX_ENTRIES} a call.`,
    input: Type.Object(
      {
        path: Type.Optional(pathSchema("The root by default.")),
        offset: Type.Optional(Type.Integer({ minimum: 0, description: "How many entries to skip." })),
      },
      closed,
    ),
    output: Output,
    effect: "read",
    dependsOn: roots.rootOf,
    execute: ({ path = ".", offset = 0 }, call) =>
      roots.at(call, path, "read", (folder, confinement) => list(folder, confinement, offset)),
  });
}

/** By code unit, so that the order is the same on every machine. */
export async function sortedEntries(folder: Place): Promise<Dirent[]> {
  const entries = await readdir(folder.real, { withFileTypes: true });
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function list(folder: Place, confinement: Confinement, offset: number): Promise<Static<typeof Output>> {
  const dirents = await sortedEntries(folder).catch((error) => {
    throw codeOf(error) === "ENOTDIR" ? pathError(folder.path, "is not a folder") : error;
  });
  const page = dirents
    .values()
    .flatMap((dirent) => {
      const place = confinement.entry(folder, dirent.name);
      return place ? [{ dirent, place }] : [];
    })
    .drop(offset)
    .take(MAX_ENTRIES + 1)
    .toArray();
  const entries = await Promise.all(page.slice(0, MAX_ENTRIES).map(({ dirent, place }) => describe(dirent, place)));
  return { path: folder.path, entries, truncated: page.length > MAX_ENTRIES };
}

async function describe(dirent: Dirent, { path, real }: Place): Promise<Entry> {
  const { name } = dirent;
  if (dirent.isDirectory()) return { name, path, type: "directory" };
  if (!dirent.isFile()) return { name, path, type: dirent.isSymbolicLink() ? "symlink" : "other" };
  // A file that went away in the meantime does not fail the listing.
  const stats = await lstat(real).catch(() => undefined);
  return { name, path, type: "file", ...(stats && { size: stats.size }) };
}
