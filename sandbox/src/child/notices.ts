import { writeSync } from "node:fs";
import type { SandboxNotice } from "@postern/protocol";

export function notify(notice: SandboxNotice): void {
  writeSync(1, `${notice}\n`);
}

/** A normal exit can hang on a busy isolate, so this process only ever ends by SIGKILL. */
export function die(notice?: SandboxNotice): void {
  try {
    if (notice !== undefined) notify(notice);
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}

export function dieOf(error: unknown): void {
  try {
    writeSync(2, `${error instanceof Error ? error.stack : error}\n`);
  } finally {
    die();
  }
}
