import { stat } from "node:fs/promises";
import { byteChunks, requireFile } from "./files/contents.ts";
import type { WorkspaceCaller } from "./options.ts";
import type { Roots } from "./paths/roots.ts";

/** For other plugins: the workspace's files, under the confinement that its tools have. */
export interface WorkspaceService {
  /** Refuses a path that `file_read` would. `path` is from the root. The file is opened when `content` is first read. */
  file(
    caller: WorkspaceCaller,
    path: string,
    signal?: AbortSignal,
  ): Promise<{ path: string; size: number; content: AsyncIterable<Buffer> }>;
}

declare module "@postern/kernel" {
  interface Services {
    workspace: WorkspaceService;
  }
}

export function createService(roots: Roots): WorkspaceService {
  return {
    file: (caller, path, signal = new AbortController().signal) =>
      roots.at(caller, path, "read", async (place) => {
        const stats = await stat(place.real);
        requireFile(place, stats);
        return { path: place.path, size: stats.size, content: byteChunks(place, signal) };
      }),
  };
}
