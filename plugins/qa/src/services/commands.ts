import type { ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import { execa, type Result } from "execa";
import { checkTimeout, seconds } from "./deadline.ts";

export interface CommandOptions {
  cwd?: string | undefined;
  /** Added to this process's environment. */
  env?: Readonly<Record<string, string>> | undefined;
  /** 120,000 when left out. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface Command {
  stdout: string;
  stderr: string;
}

export interface Service {
  readonly pid: number | undefined;
  /** Aborts if the process ends without being stopped, with an error that has its last lines. */
  readonly died: AbortSignal;
  /** SIGTERM to it and its descendants, and SIGKILL if that is not enough. */
  stop(): Promise<void>;
}

const TAIL_LINES = 120;
const LONGEST_LINE = 10_000;
const COMMAND_GRACE_MS = 1000;
const SERVICE_GRACE_MS = 10_000;
const KILLING = { killDescendants: true, reject: false, all: true } as const;

/** Runs a program without a shell. It throws unless the program exits with 0 in time. */
export async function runCommand(
  file: string,
  args: readonly string[] = [],
  { cwd, env, timeoutMs = 120_000, signal }: CommandOptions = {},
): Promise<Command> {
  checkTimeout(timeoutMs);
  signal?.throwIfAborted();
  const options = { cwd, env, timeout: timeoutMs, cancelSignal: signal, forceKillAfterDelay: COMMAND_GRACE_MS };
  const child = execa(file, args, { ...KILLING, ...options, stdin: "ignore" });
  child.nodeChildProcess.once("exit", () => endAfter(COMMAND_GRACE_MS, child));
  const result = await child;
  if (!result.failed) return { stdout: result.stdout, stderr: result.stderr };
  signal?.throwIfAborted();
  const how = result.timedOut ? `timed out after ${seconds(timeoutMs)}` : ending(result);
  // Not execa's quoted form, in which a secret could no longer be found and concealed.
  throw failure(`${[file, ...args].join(" ")} ${how}`, result.all ? result.all.split(/\r?\n/) : []);
}

/** Its standard input stays open for as long as this process lives, so a program can tell when it is orphaned. */
export function startService(
  name: string,
  file: string,
  args: readonly string[],
  { cwd, env, onLine }: Pick<CommandOptions, "cwd" | "env"> & { onLine(line: string): void },
): Service {
  const child = execa(file, args, { ...KILLING, cwd, env, buffer: false, forceKillAfterDelay: SERVICE_GRACE_MS });
  const died = new AbortController();
  const tail: string[] = [];
  let stopped = false;
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY }).on("line", (line) => {
      if (tail.push(line) > TAIL_LINES) tail.shift();
      onLine(line);
    });
  }
  const ended = child.then((result) => {
    if (!stopped) died.abort(failure(`${name} ${ending(result)}`, tail));
  });
  return {
    pid: child.pid,
    died: died.signal,
    async stop() {
      stopped = true;
      child.kill();
      endAfter(SERVICE_GRACE_MS, child);
      await ended;
    },
  };
}

/** A descendant can hold the pipes open for ever. It is killed, or no longer heard if it has left the process group. */
function endAfter(
  graceMs: number,
  child: Promise<unknown> & { nodeChildProcess: ChildProcess; kill(signal: "SIGKILL"): boolean },
): void {
  const end = (): void => {
    child.kill("SIGKILL");
    for (const pipe of child.nodeChildProcess.stdio) pipe?.destroy();
  };
  // The immediate lets a busy process read what already waits in the pipes.
  const timer = setTimeout(() => setImmediate(end), graceMs);
  const cancel = (): void => clearTimeout(timer);
  child.then(cancel, cancel);
}

function ending({
  exitCode,
  signal,
  originalMessage,
}: Pick<Result, "exitCode" | "signal" | "originalMessage">): string {
  if (originalMessage) return `failed: ${originalMessage}`;
  return signal ? `was ended by ${signal}` : `exited with code ${exitCode}`;
}

function failure(summary: string, lines: readonly string[]): Error {
  // A long line is left out whole: a secret that was cut in two could no longer be concealed.
  const tail = lines
    .slice(-TAIL_LINES)
    .map((line) => (line.length > LONGEST_LINE ? `(a line of ${line.length} characters)` : line));
  const heading = lines.length < TAIL_LINES ? "Its output:" : `Its last ${TAIL_LINES} lines:`;
  return new Error(tail.length === 0 ? `${summary}.` : `${summary}. ${heading}\n${tail.join("\n")}`);
}
