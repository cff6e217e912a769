// A sandbox takes longer to start than a kernel does to load, so a short-lived program starts one before all else.
import type { ChildProcess } from "node:child_process";
import { DEFAULT_MEMORY, launch, type MemoryLimits, THREADS } from "./launch.ts";

let ahead: ChildProcess | undefined;

/** It has the default limits, since no config has been read yet. If no kernel takes it, it ends with this process. */
export function launchAhead(): void {
  ahead = launch(THREADS, DEFAULT_MEMORY).on("error", () => {});
}

/** The process that was started ahead, if it lives and was given the same arguments. */
export function takeAhead(threads: number, { memoryMb, sandboxMemoryMb }: MemoryLimits): ChildProcess | undefined {
  const child = ahead;
  ahead = undefined;
  if (child?.pid === undefined || child.exitCode !== null || child.signalCode !== null) return undefined;
  if (threads === THREADS && memoryMb === DEFAULT_MEMORY.memoryMb && sandboxMemoryMb === DEFAULT_MEMORY.sandboxMemoryMb)
    return child;
  child.kill("SIGKILL");
  return undefined;
}
