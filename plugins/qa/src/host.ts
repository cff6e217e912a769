// What a plugin or a host needs before a run. Importing this loads nothing of the kit.
import { existsSync } from "node:fs";
import type { Plugin, PluginContext } from "@postern/kernel";
import type { Lane } from "./types.ts";

export type * from "./types.ts";
export type QaKit = typeof import("./index.ts");

export const BUILT_IN_LANES: readonly string[] = ["gateway", "nats"];
const SERVICE_PREFIX = "qa-lane:";

/** Makes the lane `postern qa <name>`, for as long as the plugin is loaded. */
export function registerLane(ctx: PluginContext, lane: Lane): { remove(): void } {
  if (BUILT_IN_LANES.includes(lane.name)) throw new Error(`The lane "${lane.name}" is built in. Rename yours.`);
  return ctx.provide(SERVICE_PREFIX + lane.name, lane);
}

/** A plugin that, once loaded, lists the lanes of the other plugins of its kernel. */
export function laneFinder(): Plugin & { lanes(): Lane[] } {
  let host: PluginContext | undefined;
  return {
    id: "qa-lanes",
    setup(ctx) {
      host = ctx;
    },
    lanes: () =>
      (host?.kernel.inspect().services ?? [])
        .filter((name) => name.startsWith(SERVICE_PREFIX))
        .map((name) => host?.service(name) as Lane),
  };
}

/** False where the kit was left out of an installation or a bundle. A kit that is there but broken is available. */
export function isQaAvailable(): boolean {
  return locate() !== undefined;
}

/** Undefined only if the kit is absent. If it is there and does not load, this throws why. */
export async function loadQa(): Promise<QaKit | undefined> {
  const url = locate();
  return url === undefined ? undefined : import(url);
}

function locate(): string | undefined {
  try {
    const url = import.meta.resolve("postern/qa");
    return existsSync(new URL(url)) ? url : undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_MODULE_NOT_FOUND" || code === "ERR_PACKAGE_PATH_NOT_EXPORTED") return undefined;
    throw error;
  }
}
