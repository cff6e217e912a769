import { resolve } from "node:path";
import { Type } from "typebox";
import { Limits } from "./limits.ts";
import { validated } from "./schemas/check.ts";
import { IN_MEMORY } from "./store/data-folder.ts";
import type { KernelOptions } from "./types.ts";

const globs = Type.Optional(Type.Array(Type.String({ minLength: 1 })));
const strict = { additionalProperties: false };

const Options = Type.Object(
  {
    plugins: Type.Array(Type.Unknown(), { default: [] }),
    config: Type.Object({}, { default: {} }),
    dataDir: Type.String({ minLength: 1, default: ".postern" }),
    policy: Type.Optional(
      Type.Object({ allow: globs, ask: globs, deny: globs, decide: Type.Optional({ type: "function" }) }, strict),
    ),
    limits: { ...Limits, default: {} },
    logger: Type.Optional(Type.Unknown()),
    resume: Type.Boolean({ default: true }),
    privatePaths: Type.Array(Type.String(), { default: [] }),
  },
  strict,
);

export type Settings = Required<Omit<KernelOptions, "logger" | "policy" | "limits">> &
  Pick<KernelOptions, "logger" | "policy"> & { limits: Limits };

/** Types a config file's default export. */
export function defineConfig(options: KernelOptions): KernelOptions {
  return options;
}

/** Fills in the defaults. An unknown or out-of-range setting is an error that names it. */
export function readOptions(options: KernelOptions): Settings {
  const settings = validated(Options, options, "options", "invalid_config") as Settings;
  const inMemory = settings.dataDir === IN_MEMORY;
  const dataDir = inMemory ? IN_MEMORY : resolve(settings.dataDir);
  const privatePaths = [...(inMemory ? [] : [dataDir]), ...settings.privatePaths.map((path) => resolve(path))];
  return { ...settings, dataDir, privatePaths };
}
