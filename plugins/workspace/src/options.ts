import { resolve } from "node:path";
import { PosternError } from "@postern/kernel";
import { globSource } from "./paths/glob.ts";
import { defaultCredentialFiles } from "./paths/protection.ts";

export interface WorkspaceCaller {
  readonly principal: string;
  readonly sessionId: string;
  readonly runId: string;
}

export interface WorkspaceOptions {
  /** An existing folder, or a function that names one for each call. The working folder when left out. */
  root?: string | ((caller: WorkspaceCaller) => string | Promise<string>);
  /** Globs, matched at any depth, that no file tool reaches. `!` makes an exception. Replaces the default list. */
  credentialFiles?: readonly string[];
  /** The most that one `file_read` returns. */
  maxReadBytes?: number;
  /** Added to a command's environment, over the fixed variables. */
  shellEnv?: Readonly<Record<string, string>>;
  /** The longest that a command runs. Keep it below the kernel's `toolTimeoutMs`. */
  shellTimeoutMs?: number;
  /** What is kept of a command's standard output, and again of its standard error. */
  maxShellOutputBytes?: number;
}

export type Settings = Required<WorkspaceOptions>;

const MIB = 1024 * 1024;

type Rule = [expected: string, accepts: (value: unknown) => boolean];

const RULES: Record<keyof Settings, Rule> = {
  root: ["a folder's path, or a function that returns one", (value) => isText(value) || typeof value === "function"],
  credentialFiles: ["a list of relative globs", (value) => Array.isArray(value) && value.every(isRelativeGlob)],
  maxReadBytes: integerUpTo(64 * MIB),
  shellEnv: [
    "an object of strings",
    (value) => isObject(value) && Object.values(value).every((entry) => entry === "" || isText(entry)),
  ],
  // Below the kernel's default for a call, at which a write's outcome would become unknown and block the run.
  shellTimeoutMs: integerUpTo(115_000),
  maxShellOutputBytes: integerUpTo(MIB),
};

/** Throws `invalid_config`, naming every option that is unknown or wrong. */
export function settingsFrom(options: WorkspaceOptions): Settings {
  const problems = problemsOf(options);
  if (problems.length > 0) throw new PosternError("invalid_config", `workspace(): ${problems.join(" ")}`);
  const { root = "." } = options;
  return {
    root: typeof root === "string" ? resolve(root) : root,
    credentialFiles: options.credentialFiles ?? defaultCredentialFiles,
    maxReadBytes: options.maxReadBytes ?? 4 * MIB,
    shellEnv: options.shellEnv ?? {},
    shellTimeoutMs: options.shellTimeoutMs ?? 60_000,
    maxShellOutputBytes: options.maxShellOutputBytes ?? MIB / 4,
  };
}

function problemsOf(options: unknown): string[] {
  if (!isObject(options)) return ['Its options must be an object, such as { root: "./data" }.'];
  const rules = new Map(Object.entries(RULES));
  return Object.entries(options).flatMap(([name, value]) => {
    const rule = rules.get(name);
    if (!rule) return [`Unknown option "${name}". The options are ${[...rules.keys()].join(", ")}.`];
    const [expected, accepts] = rule;
    return value === undefined || accepts(value) ? [] : [`Option "${name}" must be ${expected}.`];
  });
}

function integerUpTo(maximum: number): Rule {
  return [
    `an integer from 1 to ${maximum}`,
    (value) => typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= maximum,
  ];
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "" && !value.includes("\0");
}

/** A glob that could match no path would protect nothing, silently. */
function isRelativeGlob(value: unknown): boolean {
  if (!isText(value) || /^!?(?:$|[.~]{0,2}\/)/.test(value)) return false;
  try {
    globSource(value);
    return true;
  } catch {
    return false;
  }
}
