import { resolve } from "node:path";
import { PosternError, Type, validated } from "@postern/kernel";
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

const text = Type.String({ minLength: 1, pattern: "^[^\\0]*$" });
const Options = Type.Object(
  {
    root: Type.Union([text, { type: "function" }], { default: "." }),
    credentialFiles: Type.Array(text, { default: defaultCredentialFiles }),
    maxReadBytes: Type.Integer({ minimum: 1, maximum: 64 * MIB, default: 4 * MIB }),
    shellEnv: Type.Record(Type.String(), Type.Union([text, Type.Literal("")]), { default: {} }),
    // Below the kernel's default for a call, at which a write's outcome would become unknown and block the run.
    shellTimeoutMs: Type.Integer({ minimum: 1, maximum: 115_000, default: 60_000 }),
    maxShellOutputBytes: Type.Integer({ minimum: 1, maximum: MIB, default: MIB / 4 }),
  },
  { additionalProperties: false },
);

/** Throws `invalid_config`, naming the options that are unknown or wrong. */
export function settingsFrom(options: WorkspaceOptions): Settings {
  const settings = validated(Options, options, "workspace: options", "invalid_config") as Settings;
  const useless = settings.credentialFiles.find((glob) => !isRelativeGlob(glob));
  if (useless !== undefined) {
    throw new PosternError(
      "invalid_config",
      `workspace: options.credentialFiles has "${useless}", which is no relative glob.`,
    );
  }
  return { ...settings, root: typeof settings.root === "string" ? resolve(settings.root) : settings.root };
}

/** A glob that could match no path would protect nothing, silently. */
function isRelativeGlob(value: string): boolean {
  if (/^!?(?:$|[.~]{0,2}\/)/.test(value)) return false;
  try {
    globSource(value);
    return true;
  } catch {
    return false;
  }
}
