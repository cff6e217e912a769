// The built `postern` command, as a step and as a server.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { obtainNatsServer } from "../../../scripts/nats-server.ts";
import type { Bench } from "../harness/bench.ts";
import type { Project } from "./door.ts";

export const CLI = join(import.meta.dirname, "../../../dist/cli.js");

export const flagsOf = ({ config, dataDir }: Project): string[] => ["--config", config, "--data-dir", dataDir];

const environment = (): NodeJS.ProcessEnv => ({ ...process.env, POSTERN_NATS_SERVER: obtainNatsServer() });

/** Gives the command's standard output. A script that fails or waits has one too, and an exit code other than 0. */
export function printed({ signal }: Bench, args: string[], input = ""): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { signal, env: environment(), maxBuffer: Number.POSITIVE_INFINITY };
    execFile(process.execPath, [CLI, ...args], options, (error, stdout) =>
      error && stdout === "" ? reject(error) : resolve(stdout),
    ).stdin?.end(input);
  });
}

/** Starts a server, and gives the first match of `ready` in what it prints. */
export function serve(
  { signal }: Bench,
  cleanUp: AsyncDisposableStack,
  args: string[],
  ready: RegExp,
): Promise<string> {
  const server = spawn(process.execPath, [CLI, ...args, "--port", "0"], { signal, env: environment() });
  const closed = once(server, "close");
  cleanUp.defer(async () => {
    server.kill();
    await closed;
  });
  return new Promise((resolve, reject) => {
    const lines: string[] = [];
    for (const input of [server.stdout, server.stderr]) {
      createInterface({ input }).on("line", (line) => {
        lines.push(line);
        const match = ready.exec(line);
        if (match) resolve(match[0]);
      });
    }
    closed.then(() => reject(new Error(`postern ${args[0]} ended:\n${lines.join("\n")}`)), reject);
  });
}
