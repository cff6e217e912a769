import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { OPENAI_DEFAULT_MODEL } from "@postern/agent";
import { Type, validated } from "@postern/kernel";
import { PosternError } from "@postern/protocol";
import { oneOf } from "../scenarios/plan.ts";
import type { Lane, Settings } from "../types.ts";

/** The flags of `postern qa <lane>`, and what only a host can give. */
export interface RunOptions extends Partial<Settings> {
  scenarios?: readonly string[];
  profile?: string;
  signal?: AbortSignal;
  /** Gets each line of the run's output. */
  onOutput?(line: string): void;
}

const optional = (schema: Type.TSchema, ...names: string[]): Type.TProperties =>
  Object.fromEntries(names.map((name) => [name, Type.Optional(schema)]));
const Text = Type.String({ pattern: "\\S" });
const Options = Type.Object(
  {
    ...optional(Text, "repoRoot", "outputDir", "model", "altModel", "sutAccount"),
    ...optional(Text, "profile", "credentialSource", "credentialRole"),
    ...optional(Type.Boolean(), "fast", "failFast", "allowFailures"),
    ...optional(Type.Enum(["scripted", "live"]), "providerMode"),
    ...optional(Type.Array(Type.String()), "scenarios"),
    ...optional(Type.Unknown(), "signal", "onOutput"),
  },
  { additionalProperties: false },
);

export function settingsFor(lane: Lane, options: RunOptions, startedAt: Date): Settings {
  validated(Options, options, "options", "invalid_input");
  const { providerMode = "scripted", fast = false, failFast = false, allowFailures = false } = options;
  const { OPENAI_API_KEY, OPENAI_BASE_URL, OPENAI_MODEL } = process.env;
  if (providerMode === "live" && !OPENAI_API_KEY && !OPENAI_BASE_URL) {
    throw new PosternError("invalid_config", "A live model needs OPENAI_API_KEY or OPENAI_BASE_URL.");
  }
  const model = options.model ?? (providerMode === "live" ? OPENAI_MODEL || OPENAI_DEFAULT_MODEL : "scripted-stand-in");
  const repoRoot = findRepoRoot(options.repoRoot);
  const stamp = startedAt.toISOString().replace(/[:.]/g, "-");
  const choose = (kind: string, name: string | undefined, known: readonly string[]): string | undefined =>
    name === undefined ? known[0] : oneOf(lane, kind, name, known);
  return {
    repoRoot,
    outputDir: resolve(repoRoot, options.outputDir ?? join("qa-reports", `${lane.name}-${stamp}`)),
    providerMode,
    model,
    altModel: options.altModel ?? model,
    fast,
    sutAccount: options.sutAccount ?? "sut",
    failFast,
    allowFailures,
    credentialSource: choose(
      "credential source",
      options.credentialSource,
      Object.keys(lane.credentials?.sources ?? {}),
    ),
    credentialRole: choose("credential role", options.credentialRole, lane.credentials?.roles ?? []),
  };
}

export function findRepoRoot(given = "."): string {
  const folder = resolve(given);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new PosternError("invalid_input", `The repository root ${folder} is not a folder.`);
}
