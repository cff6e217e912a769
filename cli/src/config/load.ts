import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import type { KernelOptions } from "@postern/kernel";
import { BACKSLASH_ADVICE, isFields } from "@postern/protocol/values";
import { decodeText } from "../decode.ts";
import { UsageError } from "../exit.ts";
import { BUNDLED_PLUGINS } from "./bundled.ts";

const EXTENSIONS = [".ts", ".js", ".mjs", ".json"];
/** They bring no tool that reaches outside the kernel, so they go with any others. */
const SCRIPT_PLUGINS = ["preview", "repair", "check", "memory"];

export interface ConfigFlags {
  config?: string;
  dataDir?: string;
}

export interface Config {
  /** Absolute. Undefined when the defaults apply. */
  file: string | undefined;
  options: KernelOptions & { dataDir: string };
}

/** Every name that a config in this folder could have. */
export function configPaths(folder: string): string[] {
  return EXTENSIONS.map((extension) => join(folder, `postern.config${extension}`));
}

/** With `plugins: false`, no plugin is imported that the config does not import itself. */
export async function loadConfig(flags: ConfigFlags, { plugins = true } = {}): Promise<Config> {
  const file = findConfig(flags.config);
  const folder = file ? dirname(file) : process.cwd();
  const options = file
    ? await readConfig(file, plugins)
    : plugins
      ? await defaults(folder, "workspace", "fictions")
      : {};
  const dataDir =
    flags.dataDir === undefined ? locate(folder, options.dataDir ?? ".postern") : locate(process.cwd(), flags.dataDir);
  const privatePaths = [
    ...(options.privatePaths ?? []).map((path) => resolve(folder, path)),
    // A config that a script could create would run on the host at the next start, so absent ones are private too.
    ...new Set([...(file ? [file] : []), ...configPaths(process.cwd())]),
  ];
  return { file, options: { ...options, dataDir, privatePaths } };
}

export function locate(folder: string, dataDir: string): string {
  if (dataDir === "") throw new UsageError('The data folder\'s name is empty. Give a folder, or ":memory:".');
  return dataDir === ":memory:" ? dataDir : resolve(folder, dataDir);
}

function findConfig(named: string | undefined): string | undefined {
  if (named === undefined) {
    const found = configPaths(process.cwd()).filter((path) => existsSync(path));
    if (found.length <= 1) return found[0];
    throw new UsageError(`There is more than one config: ${found.join(", ")}. Keep one, or choose with --config.`);
  }
  const file = resolve(named);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`There is no config file ${file}.`);
  if ([...EXTENSIONS, ".mts", ".cjs", ".jsonc"].includes(extname(file))) return file;
  throw new UsageError(`Cannot tell what kind of config ${file} is. End its name in ${EXTENSIONS.join(", ")}.`);
}

/** What loads where there is no config, after the bundled plugins that are named for their tools. */
export async function defaults(folder: string, ...toolPlugins: string[]): Promise<KernelOptions> {
  const chosen = [...BUNDLED_PLUGINS].filter(([name]) => [...toolPlugins, ...SCRIPT_PLUGINS].includes(name));
  return { plugins: await Promise.all(chosen.map(([, make]) => make({}, folder))) };
}

async function readConfig(file: string, plugins: boolean): Promise<KernelOptions> {
  const text = decodeText(readFileSync(file), file);
  if (text.trim() === "") throw new UsageError(`${file} is empty. Fill it in, or remove it to get the defaults.`);
  if (extname(file).startsWith(".json")) {
    const { parseJsonConfig, makePlugins } = await import("./json.ts");
    const options = checked(parseJsonConfig(text, file), file);
    return plugins ? makePlugins(options, file) : options;
  }
  const { importUserModule } = await import("./modules.ts");
  const module = await importUserModule(file, file);
  if (!("default" in module)) {
    throw new UsageError(`${file} has no default export. End it with: export default defineConfig({ plugins: [] });`);
  }
  return checked(await module.default, file);
}

/** Checks only what the command line reads itself. The kernel checks the rest. */
function checked(value: unknown, file: string): KernelOptions {
  if (!isFields(value)) {
    throw new UsageError(`${file} must give an object of options, such as { "plugins": [] }.`);
  }
  const { dataDir = "", plugins = [], privatePaths = [] } = value;
  if (typeof dataDir !== "string") throw new UsageError(`${file}: "dataDir" must be a string.`);
  if (!Array.isArray(plugins)) throw new UsageError(`${file}: "plugins" must be an array.`);
  if (!Array.isArray(privatePaths) || privatePaths.some((path) => typeof path !== "string")) {
    throw new UsageError(`${file}: "privatePaths" must be an array of strings.`);
  }
  // "C:\temp\new" is a valid string, with a tab and a line break in it.
  const garbled = [dataDir, ...privatePaths].find((path) => /\p{Cc}/u.test(path));
  if (garbled !== undefined) {
    throw new UsageError(`${file}: the path ${JSON.stringify(garbled)} has a control character. ${BACKSLASH_ADVICE}.`);
  }
  return value;
}
