import { type ChildProcess, fork } from "node:child_process";
import { getCompileCacheDir } from "node:module";
import { dirname, join } from "node:path";
import { messageOf } from "@postern/protocol";
import type { Excerpt, Reply, Request } from "./messages.ts";

/** The checker times itself. This much longer, it is taken to be stuck. */
const START_MS = 30_000;
/** How long a script may wait for its turn. */
const MAX_QUEUED_MS = 30_000;

export interface CheckerLimits {
  timeoutMs: number;
  memoryMb: number;
  idleMs: number;
}

/** The checker, in a process because a thread that runs out of memory can take the host with it. Starts on demand. */
export class CheckerProcess {
  readonly #limits: CheckerLimits;
  #child: ChildProcess | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(limits: CheckerLimits) {
    this.#limits = limits;
  }

  /** Scripts take turns. Never rejects. */
  check(code: string, excerpt: Excerpt): Promise<Reply> {
    if (this.#closed) return Promise.resolve({ failure: "the plugin was unloaded" });
    const deadline = performance.now() + MAX_QUEUED_MS;
    const reply = this.#last
      .then(() => {
        if (performance.now() > deadline) return { failure: "too many scripts were waiting for the checker" };
        return this.#ask({ code, excerpt, timeoutMs: this.#limits.timeoutMs });
      })
      .catch((error: unknown): Reply => ({ failure: messageOf(error) }));
    this.#last = reply;
    return reply;
  }

  /** Scripts that are being checked get their answer first. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#last;
    this.#stop();
  }

  async #ask(request: Request): Promise<Reply> {
    clearTimeout(this.#idle);
    const isNew = this.#child === undefined;
    this.#child ??= this.#start();
    let wasLost = false;
    const child = this.#child;
    const { promise, resolve } = Promise.withResolvers<Reply>();
    const onError = (error: Error): void => {
      wasLost = true;
      resolve({ failure: error.message });
    };
    const onExit = (code: number | null, signal: string | null): void => {
      const isMemory = signal === "SIGABRT" || code === 134;
      wasLost = !isMemory;
      const cause = isMemory ? `needed more than ${this.#limits.memoryMb} MB (memoryMb)` : `ended (${signal ?? code})`;
      resolve({ failure: `the checker ${cause}` });
    };
    // This timer is also what keeps the host alive meanwhile.
    const stuck = setTimeout(resolve, request.timeoutMs + START_MS, { failure: "the checker did not answer" });
    child.once("message", resolve).once("error", onError).once("exit", onExit).send(request);
    const reply = await promise;
    clearTimeout(stuck);
    child.off("message", resolve).off("error", onError).off("exit", onExit);
    // A check that was cut short may have left the compiler in any state.
    if ("failure" in reply) this.#stop();
    else this.#idle = setTimeout(() => this.#stop(), this.#limits.idleMs).unref();
    // One that was running may have died before it was asked.
    return wasLost && !isNew ? this.#ask(request) : reply;
  }

  /** It has no environment, and may touch only its own program files and Node's cache of them. */
  #start(): ChildProcess {
    const main = join(import.meta.dirname, import.meta.url.endsWith(".ts") ? "../../../dist" : ".", "check-worker.js");
    const cache = getCompileCacheDir();
    const cacheGrants = cache ? [`--allow-fs-read=${cache}`, `--allow-fs-write=${cache}`] : [];
    const child = fork(main, {
      execArgv: [
        `--max-old-space-size=${this.#limits.memoryMb}`,
        "--max-semi-space-size=16",
        "--permission",
        `--allow-fs-read=${dirname(main)}`,
        ...cacheGrants,
      ],
      env: cache ? { NODE_COMPILE_CACHE: cache } : {},
      // A Ctrl-C is for the host to handle. The child ends when its channel does.
      detached: true,
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const forget = (): void => {
      if (this.#child === child) this.#child = undefined;
    };
    child.on("error", forget).on("exit", forget).unref();
    child.channel?.unref();
    return child;
  }

  #stop(): void {
    clearTimeout(this.#idle);
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }
}
