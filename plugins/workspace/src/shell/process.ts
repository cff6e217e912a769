import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { type Static, Type } from "@postern/kernel";

/** How long output may stay open after the program's end. Only a process that left the group can hold it so long. */
const DRAIN_MS = 250;

export const ProcessResult = Type.Object({
  exitCode: Type.Union([Type.Integer(), Type.Null()], { description: "Null if a signal ended it." }),
  signal: Type.Union([Type.String(), Type.Null()]),
  stdout: Type.String(),
  stderr: Type.String(),
  timedOut: Type.Boolean(),
  truncated: Type.Boolean({ description: "The end of stdout or stderr was dropped." }),
});
export type ProcessResult = Static<typeof ProcessResult>;

export interface ProcessOptions {
  cwd: string;
  env: Readonly<Record<string, string>>;
  timeoutMs: number;
  /** For each of the two streams. */
  maxOutputBytes: number;
  signal: AbortSignal;
}

/** Runs a program in a process group of its own, which is killed whichever way it ends. Rejects on abort. */
export async function runProcess(program: string, args: string[], options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, env, timeoutMs, maxOutputBytes, signal } = options;
  signal.throwIfAborted();
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  await once(child, "spawn");
  const stdout = capture(child.stdout, maxOutputBytes);
  const stderr = capture(child.stderr, maxOutputBytes);

  const abandoned = Promise.withResolvers<void>();
  let drainTimer: NodeJS.Timeout | undefined;
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, timeoutMs);

  function stop(): void {
    if (drainTimer) return;
    clearTimeout(timer);
    killGroup(child);
    // The extra turn reads what is in the pipes, should a busy event loop reach the timer first.
    drainTimer = setTimeout(() => setImmediate(abandoned.resolve), DRAIN_MS);
  }

  child.once("exit", stop);
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  try {
    await Promise.race([once(child, "close"), abandoned.promise]);
  } finally {
    child.off("exit", stop);
    signal.removeEventListener("abort", stop);
    clearTimeout(drainTimer);
    child.stdout.destroy();
    child.stderr.destroy();
  }
  signal.throwIfAborted();
  return {
    exitCode: child.exitCode,
    signal: child.signalCode,
    stdout: stdout.text,
    stderr: stderr.text,
    timedOut,
    truncated: stdout.bytes > maxOutputBytes || stderr.bytes > maxOutputBytes,
  };
}

/** Keeps the first whole characters that fit, and drains the rest so that the program can finish. */
function capture(stream: Readable, maxBytes: number): { readonly text: string; readonly bytes: number } {
  const decoder = new StringDecoder();
  const captured = { text: "", bytes: 0 };
  stream.on("data", (chunk: Buffer) => {
    if (captured.bytes < maxBytes) captured.text += decoder.write(chunk.subarray(0, maxBytes - captured.bytes));
    captured.bytes += chunk.length;
  });
  return captured;
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, "SIGKILL");
  } catch {
    // The group is empty already, or holds only processes that this user may not signal.
  }
}
