import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ExecResult, Kernel, Plugin } from "@postern/kernel";
import type { ClientEvents } from "@postern/nats/client";
import { codeOf, escapeLine } from "@postern/protocol";
import type { BusFlags } from "./bus.ts";
import { type Config, loadConfig } from "./config/load.ts";
import { UsageError } from "./exit.ts";
import { IN_MEMORY, withKernel } from "./kernels.ts";
import { note } from "./terminal/print.ts";

const FOLDER_POLL_MS = 200;

/** All that `approvals`, `runs` and `events` need, so that a remote client can stand in for a kernel. */
export interface Admin extends Pick<Kernel, "cancel"> {
  approvals: Pick<Kernel["approvals"], "pending" | "decideMany" | "unresolved" | "resolve" | "grants" | "revoke">;
  runs: Pick<Kernel["runs"], "get" | "list">;
  events: Pick<Kernel["events"], "list" | "follow"> & Partial<Pick<ClientEvents, "stored" | "toasts">>;
}

export interface AdminFlags extends BusFlags {
  json?: boolean;
  run?: string;
  session?: string;
  principal?: string;
}

export function ownerOf(flags: Pick<AdminFlags, "session" | "principal">): { sessionId?: string; principal?: string } {
  return { sessionId: flags.session, principal: flags.principal };
}

export function refuseStrayBusFlags({ nats, natsPrefix, natsCreds }: BusFlags): void {
  if (nats === undefined && (natsPrefix ?? natsCreds) !== undefined) {
    throw new UsageError("--nats-prefix and --nats-creds go with --nats.");
  }
}

/** For `.catch`, around a detail that the role on the bus may not be allowed to ask for. */
export function ifForbidden<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (codeOf(error) === "forbidden") return fallback;
    throw error;
  };
}

/** Tells a wrong execution id from a script that failed with `not_found`: only the script has a run. */
export async function isUnknownExecution(admin: Pick<Admin, "runs">, result: ExecResult): Promise<boolean> {
  if (result.status !== "failed" || result.error.code !== "not_found") return false;
  return !result.runId || !(await admin.runs.get(result.runId).catch(ifForbidden(undefined)));
}

/** The plugin that brings the store, of a config that was loaded without its plugins. No other is made. */
export async function storePluginOf({ file, options }: Config): Promise<Plugin | undefined> {
  const entries: readonly unknown[] = options.plugins ?? [];
  const clustered = entries.filter((entry) => Array.isArray(entry) && entry[1]?.cluster) as Plugin[];
  const { plugins = [] } =
    clustered.length > 0
      ? await (await import("./config/json.ts")).makePlugins({ plugins: clustered }, `${file}`)
      : options;
  return plugins.find((plugin) => plugin?.openStore !== undefined);
}

/**
 * Lends the stored state, with no plugins and no sandbox. A missing data folder is never made: it reads as empty, or,
 * given `awaitFolder`, is waited for until that signal aborts. With `--nats local`, it logs in as `role`.
 */
export async function withAdmin<T>(
  flags: BusFlags,
  use: (admin: Admin) => Promise<T>,
  { awaitFolder, role = "approver" }: { awaitFolder?: AbortSignal | undefined; role?: "approver" | "caller" } = {},
): Promise<T> {
  if (flags.nats !== undefined) return (await import("./bus.ts")).withClient(flags, role, use);
  refuseStrayBusFlags(flags);
  // The limits come along because they hold the retention.
  const config = await loadConfig(flags, { plugins: false });
  const { dataDir, limits, logger } = config.options;
  const store = await storePluginOf(config);
  if (store !== undefined) {
    const plugins = [{ id: store.id, openStore: store.openStore?.bind(store), setup: () => {} }];
    return withKernel({ dataDir, limits, logger, resume: false, plugins }, use);
  }
  if (!existsSync(dataDir)) {
    note(`There is no data folder at ${escapeLine(dataDir)}${awaitFolder ? " yet. Waiting for it" : ""}.`);
    while (awaitFolder?.aborted === false && !existsSync(dataDir)) await sleep(FOLDER_POLL_MS);
  }
  return withKernel(existsSync(dataDir) ? { dataDir, limits, logger, resume: false } : IN_MEMORY, use);
}
