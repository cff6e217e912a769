import { type ChildProcess, fork } from "node:child_process";
import type { EngineName, Engines } from "../engines/engine.ts";
import { type Batch, type Timing, timeBatch, timeInARow } from "./batch.ts";
import type { Reply, Request } from "./host.ts";

const ANSWER_TIMEOUT_MS = 120_000;
const STOP_TIMEOUT_MS = 5000;
const NODE_FLAGS: Record<EngineName, string[]> = {
  postern: [],
  tanstack: ["--no-node-snapshot"],
  run: ["--disable-warning=ExperimentalWarning"],
};

/** An engine in a process of its own. It is asked one thing at a time. */
export class Contender<Name extends EngineName = EngineName> {
  readonly name: Name;
  readonly ready: Promise<unknown>;
  readonly #child: ChildProcess;
  readonly #exited: Promise<unknown>;
  #settle: (reply: Reply) => void = () => {};

  constructor(name: Name, folder: string, env: NodeJS.ProcessEnv = {}) {
    this.name = name;
    this.#child = fork(new URL("host.ts", import.meta.url), [name, folder], {
      execArgv: NODE_FLAGS[name],
      env: { ...process.env, ...env },
      // Standard output is the report's alone.
      stdio: ["ignore", process.stderr, "inherit", "ipc"],
    });
    this.#exited = new Promise((resolve) => this.#child.once("exit", resolve));
    this.#child.on("message", (reply: Reply) => this.#settle(reply));
    this.#child.on("error", ({ message }) => this.#settle({ ok: false, message }));
    this.#child.on("exit", (code, signal) => this.#settle({ ok: false, message: `It exited with ${signal ?? code}.` }));
    this.ready = this.#nextReply();
  }

  get pid(): number {
    return this.#child.pid as number;
  }

  /** Runs a probe in the contender's process: a function that `moduleUrl` exports, with JSON in and out. */
  probe<Input, Output>(
    moduleUrl: string,
    probe: (engine: Engines[Name], input: Input) => Promise<Output>,
    input: Input,
  ): Promise<Output> {
    this.#child.send({ moduleUrl, probe: probe.name, input } satisfies Request);
    return this.#nextReply() as Promise<Output>;
  }

  time(batch: Batch): Promise<Timing> {
    return this.probe(import.meta.resolve("./batch.ts"), timeBatch, batch);
  }

  timeInARow(count: number, make: () => Batch): Promise<Timing[]> {
    return this.probe(import.meta.resolve("./batch.ts"), timeInARow, Array.from({ length: count }, make));
  }

  async stop(): Promise<void> {
    if (this.#child.connected) this.#child.disconnect();
    const timer = setTimeout(() => this.kill(), STOP_TIMEOUT_MS);
    await this.#exited;
    clearTimeout(timer);
  }

  kill(): void {
    this.#child.kill("SIGKILL");
  }

  async #nextReply(): Promise<unknown> {
    const timer = setTimeout(() => this.#settle({ ok: false, message: "It did not answer." }), ANSWER_TIMEOUT_MS);
    const reply = await new Promise<Reply>((resolve) => {
      this.#settle = resolve;
    });
    clearTimeout(timer);
    if (!reply.ok) throw new Error(`The contender "${this.name}" failed. ${reply.message}`);
    return reply.value;
  }
}
