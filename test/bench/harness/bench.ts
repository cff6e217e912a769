import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { EngineName } from "../engines/engine.ts";
import type { Report } from "../report/figures.ts";
import type { Workload } from "../workloads/list.ts";
import { oneCall } from "../workloads/scripts.ts";
import { many } from "./batch.ts";
import { Contender } from "./contender.ts";

export interface Section {
  /** What selects it on the command line. */
  name: string;
  /** It measures `settings.workloads`, which the command line can narrow. */
  runsWorkloads?: true;
  run(bench: Bench): Promise<Report>;
}

export interface Settings {
  workloads: Workload[];
  peers: boolean;
  quick: boolean;
}

const WARM_UP_SCRIPTS = 300;
const QUICK_SHARE = 0.1;

/** Owns one section's processes and folders. None outlasts the section, even if the benchmark is interrupted. */
export class Bench {
  readonly settings: Settings;
  readonly #root = mkdtempSync(join(tmpdir(), "postern-bench-"));
  readonly #contenders: Contender[] = [];
  readonly #ended = new AbortController();

  constructor(settings: Settings) {
    this.settings = settings;
    process.on("exit", this.#remove);
  }

  /** Aborts when the section ends. Give it to any other process that the section spawns. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  /** A number of rounds or scripts, made smaller by `--quick`. */
  count(full: number): number {
    return this.settings.quick ? Math.ceil(full * QUICK_SHARE) : full;
  }

  newFolder(): string {
    return mkdtempSync(join(this.#root, "folder-"));
  }

  /** A contender that has run nothing yet. */
  async start<Name extends EngineName>(name: Name, env?: NodeJS.ProcessEnv): Promise<Contender<Name>> {
    const contender = new Contender(name, this.newFolder(), env);
    this.#contenders.push(contender);
    await contender.ready;
    return contender;
  }

  async startWarm<Name extends EngineName>(name: Name): Promise<Contender<Name>> {
    const contender = await this.start(name);
    await contender.time(many(this.count(WARM_UP_SCRIPTS), 1, oneCall));
    return contender;
  }

  /**
   * Postern for memory figures, after `prime`, which must use every probe that follows. Node's type stripper would
   * count against the host, so a first process fills a compile cache and this one never loads the stripper.
   */
  async startLean(prime: (postern: Contender<"postern">) => Promise<unknown>): Promise<Contender<"postern">> {
    const env = { NODE_COMPILE_CACHE: this.newFolder() };
    const first = await this.start("postern", env);
    await prime(first);
    await first.stop();
    const postern = await this.start("postern", env);
    await prime(postern);
    return postern;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#contenders.map((contender) => contender.stop()));
    process.off("exit", this.#remove);
    this.#remove();
  }

  readonly #remove = (): void => {
    this.#ended.abort();
    for (const contender of this.#contenders) contender.kill();
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 5 });
  };
}
