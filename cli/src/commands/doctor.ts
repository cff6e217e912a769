import { accessSync, constants, existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { KernelOptions } from "@postern/kernel";
import { escapeText, messageOf, shellQuote } from "@postern/protocol";
import { type Config, type ConfigFlags, loadConfig } from "../config/load.ts";
import { EXIT } from "../exit.ts";
import { IN_MEMORY, inMemory, withKernel } from "../kernels.ts";
import { isBuiltIn } from "../program.ts";
import { count, indent } from "../terminal/layout.ts";
import { print } from "../terminal/print.ts";

class Finding extends Error {
  readonly fix: string;

  constructor(problem: string, fix: string) {
    super(problem);
    this.fix = fix;
  }
}

export async function doctor(flags: ConfigFlags): Promise<number> {
  let healthy = true;
  const line = (mark: string, name: string, text: string) =>
    print(`${mark.padEnd(5)} ${name.padEnd(12)} ${indent(escapeText(text), " ".repeat(19)).trimStart()}`);
  const check = async (name: string, probe: () => string | Promise<string>, fix: string) => {
    try {
      line("ok", name, await probe());
    } catch (error) {
      healthy = false;
      line("FAIL", name, `${messageOf(error)}\nFix: ${error instanceof Finding ? error.fix : fix}`);
    }
  };

  // An older Node does not get this far.
  line("ok", "node", process.versions.node);
  let config: Config | undefined;
  const readConfig = async () => {
    config = await loadConfig(flags);
    return config.file ?? "none, so the workspace and fictions plugins load";
  };
  await check("config", readConfig, "correct the config, or name another with --config.");
  if (config) {
    const { options } = config;
    await check(
      "plugins",
      () => checkPlugins(options),
      "correct that plugin or setting, or take it out of the config.",
    );
    if (options.plugins?.some((plugin) => plugin?.openStore)) {
      await check("cluster", () => checkCluster(options), "start most of its NATS servers, and log in as a kernel.");
    } else {
      await check("data folder", () => checkDataFolder(options.dataDir), "choose another folder with --data-dir.");
    }
  } else {
    for (const name of ["plugins", "data folder"]) line("skip", name, "needs the config");
  }
  await check(
    "sandbox",
    checkSandbox,
    "install postern again with this Node, so that isolated-vm's binary matches it.",
  );
  return healthy ? EXIT.ok : EXIT.failed;
}

function checkPlugins(options: KernelOptions): Promise<string> {
  return withKernel(inMemory(options), async (kernel) => {
    const { plugins, tools, commands } = kernel.inspect();
    const clash = commands.find(isBuiltIn);
    if (clash) throw new Finding(`A plugin's command "${clash}" has a built-in name.`, "rename the command.");
    // Scopes are made only when someone looks.
    await kernel.describe();
    return `${plugins.join(", ") || "none"} (${count(tools.length, "tool")})`;
  });
}

function checkCluster({ plugins = [], limits }: KernelOptions): Promise<string> {
  return withKernel({ plugins: plugins.filter(({ openStore }) => openStore), limits, ...IN_MEMORY }, async (kernel) => {
    return `has a quorum (${count((await kernel.approvals.pending()).length, "open approval")})`;
  });
}

/** Looks, and makes nothing. */
function checkDataFolder(dataDir: string): string {
  if (dataDir === ":memory:") return "in memory, so nothing outlives the process";
  let nearest = dataDir;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const stats = statSync(nearest);
  if (!stats.isDirectory()) throw new Error(`${nearest} is not a folder.`);
  accessSync(nearest, constants.W_OK | constants.X_OK);
  if (nearest !== dataDir) return `${dataDir} (made by the first run)`;

  for (const name of readdirSync(dataDir)) accessSync(join(dataDir, name), constants.R_OK | constants.W_OK);
  // Windows has neither user ids nor modes.
  const uid = process.getuid?.();
  if (uid !== undefined && stats.uid !== uid) {
    throw new Finding(`${dataDir} belongs to another user.`, "run as that user, or choose another with --data-dir.");
  }
  if (uid !== undefined && (stats.mode & 0o077) !== 0) {
    throw new Finding(`${dataDir} is open to other users.`, `chmod 700 ${shellQuote(dataDir)}`);
  }
  return `${dataDir} (private)`;
}

function checkSandbox(): Promise<string> {
  return withKernel(IN_MEMORY, async (kernel) => {
    const started = performance.now();
    const result = await kernel.exec({ code: "const answer: number = 6 * 7; return answer;" });
    if (result.status === "failed") throw new Error(`${result.error.code}: ${result.error.message}`);
    if (result.status === "waiting") throw new Error("A one-line script did not finish.");
    if (result.value !== 42) throw new Error("A one-line script gave the wrong answer.");
    return `ran a script in ${Math.round(performance.now() - started)} ms`;
  });
}
