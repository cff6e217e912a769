import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";

/** What the child loads from outside its own bundle. */
const LIBRARIES = ["isolated-vm", "piscina"];
/** The addon's loader probes for it, to tell musl from glibc. */
const PROBED_FILE = "/etc/alpine-release";
/** To Node, even the sockets that the child inherits are network. */
const PERMISSIONS = ["--allow-addons", "--allow-worker", "--allow-net"];
/**
 * An isolate's young generation is otherwise so small that it is collected again and again, and waking helper threads
 * for that takes longer than the work. Twice this size gains little more, and costs each isolate 4 MB.
 */
const GC_FLAGS = ["--min-semi-space-size=2", "--max-semi-space-size=2", "--no-parallel-scavenge"];

export interface MemoryLimits {
  memoryMb: number;
  sandboxMemoryMb: number;
}

export const DEFAULT_MEMORY: MemoryLimits = { memoryMb: 128, sandboxMemoryMb: 1024 };
/** At least two, so that one can prepare an isolate while the other runs a script. */
export const THREADS = Math.min(Math.max(availableParallelism(), 2), 4);

/** Starts a sandbox process that has no environment, and may read only program files. Thread N's socket is fd 3 + N. */
export function launch(threads: number, { sandboxMemoryMb, memoryMb }: MemoryLimits): ChildProcess {
  const main = createRequire(import.meta.url).resolve("#sandbox-main");
  const readable = new Set([dirname(main), PROBED_FILE, ...LIBRARIES.flatMap((name) => foldersOf(name, main))]);
  const flags = ["--no-node-snapshot", "--no-warnings", "--permission", ...PERMISSIONS];
  const grants = [...readable].map((path) => `--allow-fs-read=${path}`);
  const args = [main, `${threads}`, `${sandboxMemoryMb}`, `${memoryMb}`];
  return spawn(process.execPath, [...flags, ...GC_FLAGS, ...grants, ...args], {
    cwd: dirname(main),
    env: {},
    // A Ctrl-C is for the host to handle. The child ends when its standard input does.
    detached: true,
    windowsHide: true,
    stdio: Array.from({ length: 3 + threads }, () => "pipe"),
  });
}

/** The node_modules folder in which a library is found, and the one that holds its real files and dependencies. */
function foldersOf(library: string, from: string): string[] {
  const found = createRequire(from)
    .resolve.paths(library)
    ?.find((folder) => existsSync(join(folder, library)));
  if (found === undefined) return [];
  const real = realpathSync(join(found, library));
  return [found, /^.*?node_modules/.exec(real)?.[0] ?? real];
}
