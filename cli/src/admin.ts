import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ExecResult, Kernel } from "@postern/kernel";
import { type ConfigFlags, loadConfig } from "./config/load.ts";
import { IN_MEMORY, withKernel } from "./kernels.ts";
import { escapeLine } from "./terminal/escape.ts";
import { note } from "./terminal/print.ts";

const FOLDER_POLL_MS = 200;

/** All that `approvals`, `runs` and `events` need, so that a remote client can stand in for a kernel. */
export interface Admin extends Pick<Kernel, "cancel"> {
  approvals: Pick<Kernel["approvals"], "pending" | "decideMany" | "unresolved" | "resolve" | "grants" | "revoke">;
  runs: Pick<Kernel["runs"], "get" | "list">;
  events: Pick<Kernel["events"], "list" | "follow">;
}

export interface AdminFlags extends ConfigFlags {
  json?: boolean;
  run?: string;
  session?: string;
  principal?: string;
}

export function ownerOf(flags: Pick<AdminFlags, "session" | "principal">): { sessionId?: string; principal?: string } {
  return { sessionId: flags.session, principal: flags.principal };
}

/** Tells a wrong execution id from a script that failed with `not_found`: only the script has a run. */
export async function isUnknownExecution(admin: Pick<Admin, "runs">, result: ExecResult): Promise<boolean> {
  if (result.status !== "failed" || result.error.code !== "not_found") return false;
  return !result.runId || !(await admin.runs.get(result.runId));
}

/**
 * Lends the stored state, with no plugins and no sandbox. A missing data folder is never made: it reads as empty, or,
 * given `awaitFolder`, is waited for until that signal aborts.
 */
export async function withAdmin<T>(
  flags: ConfigFlags,
  use: (admin: Admin) => Promise<T>,
  awaitFolder?: AbortSignal,
): Promise<T> {
  // The limits come along because they hold the retention.
  const { dataDir, limits, logger } = (await loadConfig(flags, { plugins: false })).options;
  if (!existsSync(dataDir)) {
    note(`There is no data folder at ${escapeLine(dataDir)}${awaitFolder ? " yet. Waiting for it" : ""}.`);
    while (awaitFolder?.aborted === false && !existsSync(dataDir)) await sleep(FOLDER_POLL_MS);
  }
  return withKernel(existsSync(dataDir) ? { dataDir, limits, logger, resume: false } : IN_MEMORY, use);
}
