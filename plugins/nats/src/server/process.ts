import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { PosternError } from "@postern/protocol";

const STOP_GRACE_MS = 3000;

export interface ServerProcess {
  pid: number;
  port: number;
  /** Resolves when the process has ended, with how. */
  ended: Promise<string>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Resolves once the server takes clients. It ends with this process, even if that is killed. */
export async function spawnServer(binary: string, args: string[]): Promise<ServerProcess> {
  // In a group of its own, so that Ctrl-C reaches it only after the kernel has published its last events.
  const detached = process.platform !== "win32";
  const child = spawn(binary, args, { stdio: ["ignore", "ignore", "pipe"], detached });
  const lifeline =
    detached && child.pid !== undefined
      ? spawn("/bin/sh", ["-c", 'read _; kill "$0"', `${child.pid}`], { stdio: ["pipe", "ignore", "ignore"], detached })
      : undefined;
  lifeline?.on("error", () => {});

  const ready = Promise.withResolvers<number>();
  let port = 0;
  let complaint = "";
  createInterface(child.stderr).on("line", (line) => {
    port = Number(/Listening for client connections on \S+:(\d+)/.exec(line)?.[1] ?? port);
    if (port > 0 && line.includes("Server is ready")) ready.resolve(port);
    if (!/\[(INF|WRN)\]/.test(line) && line.trim() !== "") complaint = line.replace(/^.*\[(FTL|ERR)\] /, "");
  });
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", (code, signal) => resolve(signal ?? (complaint || `exit code ${code}`)));
  }).finally(() => lifeline?.kill("SIGKILL"));
  void ended.then((how) => ready.reject(new PosternError("invalid_config", `${binary} did not start: ${how}`)));

  return {
    port: await ready.promise,
    pid: child.pid as number,
    ended,
    async stop(signal = "SIGTERM") {
      const timer = setTimeout(() => child.kill("SIGKILL"), STOP_GRACE_MS);
      child.kill(signal);
      await ended;
      clearTimeout(timer);
    },
  };
}
