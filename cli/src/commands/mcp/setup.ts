import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { escapeLine } from "@postern/protocol";
import { type Config, type ConfigFlags, configPaths, defaults, loadConfig, locate } from "../../config/load.ts";
import { note } from "../../terminal/print.ts";
import type { McpFlags } from "./declare.ts";
import { projectFolder, userDataDir } from "./folders.ts";
import { refuseLoop } from "./loop-guard.ts";

/** The config to serve. `ownPort` is where this process will listen, if it will. It may change the working folder. */
export async function loadMcpConfig(given: McpFlags, ownPort: number | undefined): Promise<Config> {
  const [config, servers] = [given.config, given.servers].map((path) => path && resolve(path));
  const dataDir = given.dataDir && locate(process.cwd(), given.dataDir);
  // Otherwise a config's `workspace()` would get whatever folder the host happened to be in.
  if (config && existsSync(config)) process.chdir(dirname(config));
  const { file, options } = await baseConfig({ config, dataDir }, servers);
  refuseLoop([file, servers]);
  const plugins = [...(options.plugins ?? [])];
  if (servers !== undefined) plugins.push((await import("./servers.ts")).hostServers(servers, ownPort));
  const privatePaths = [...(options.privatePaths ?? []), ...(given.tokens ? [given.tokens] : [])];
  return { file, options: { ...options, plugins, privatePaths } };
}

/**
 * A host that is set up with `--servers` starts Postern in every project that it opens, and a project that one merely
 * opens must not bring code or stored runs to those servers. So then the working folder counts for nothing.
 */
async function baseConfig(flags: ConfigFlags, servers: string | undefined): Promise<Config> {
  if (flags.config !== undefined) return loadConfig(flags);
  const found = configPaths(process.cwd()).find((path) => existsSync(path));
  if (servers === undefined && (found !== undefined || projectFolder() !== undefined)) return loadConfig(flags);

  const dataDir = flags.dataDir === undefined ? userDataDir(servers) : locate(process.cwd(), flags.dataDir);
  if (servers !== undefined) {
    if (found) note(`warning: With --servers, ${escapeLine(found)} is read only if --config names it.`);
    return { file: undefined, options: { ...(await defaults(process.cwd())), dataDir } };
  }
  note(`${escapeLine(process.cwd())} is no project folder, so scripts get no files. Give --servers or --config.`);
  return { file: undefined, options: { ...(await defaults(process.cwd(), "fictions")), dataDir } };
}
