import type { Kernel } from "@postern/kernel";
import type { Script } from "../workloads/scripts.ts";

/** A contender, as seen from inside its own process. */
export interface Engine {
  /** Respells a script's tool names for this engine. It is not timed. */
  adapt?(code: string): string;
  /** Gives the script's value, and throws if it does not complete. */
  exec(script: Script): Promise<unknown>;
  close?(): Promise<void>;
}

export interface PosternEngine extends Engine {
  kernel: Kernel;
}

/** Each has a file of its name in this folder, which exports `start(folder)`. */
export interface Engines {
  postern: PosternEngine;
  tanstack: Engine;
  run: Engine;
}

export type EngineName = keyof Engines;
