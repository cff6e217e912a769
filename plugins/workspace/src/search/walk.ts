import { setImmediate } from "node:timers/promises";
import { sortedEntries } from "../files/list.ts";
import type { Confinement, Place } from "../paths/confinement.ts";

/** How long a walk computes before it lets the event loop turn. */
const SLICE_MS = 2;

export interface Walk {
  confinement: Confinement;
  /** Names of folders not to enter. */
  skipFolders: ReadonlySet<string>;
  /** Gets a file's path from the folder where the walk began. */
  accepts(path: string): boolean;
  onUnreadable(folder: Place): void;
  signal: AbortSignal;
}

/** The regular files below a folder: a folder's own by name, then its subfolders'. Links are never followed. */
export async function* filesBelow(start: Place, walk: Walk): AsyncGenerator<Place> {
  const prefixLength = start.path === "." ? 0 : start.path.length + 1;
  const stack = [start];
  for (let folder = stack.pop(); folder; folder = stack.pop()) {
    walk.signal.throwIfAborted();
    const dirents = await sortedEntries(folder).catch((error) => {
      if (folder === start) throw error;
      walk.onUnreadable(folder);
      return [];
    });
    const subfolders: Place[] = [];
    let sliceEnd = performance.now() + SLICE_MS;
    for (const dirent of dirents) {
      if (performance.now() > sliceEnd) {
        await setImmediate(undefined, { signal: walk.signal });
        sliceEnd = performance.now() + SLICE_MS;
      }
      const place = walk.confinement.entry(folder, dirent.name);
      if (!place) continue;
      if (dirent.isDirectory() && !walk.skipFolders.has(dirent.name)) subfolders.push(place);
      else if (dirent.isFile() && walk.accepts(place.path.slice(prefixLength))) yield place;
    }
    for (const subfolder of subfolders.reverse()) stack.push(subfolder);
  }
}
