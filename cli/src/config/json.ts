import { dirname } from "node:path";
import type { KernelOptions, Plugin } from "@postern/kernel";
import { describeJsonError, isFields, messageOf } from "@postern/protocol/values";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { UsageError } from "../exit.ts";
import { BUNDLED_PLUGINS } from "./bundled.ts";
import { importUserModule } from "./modules.ts";

export function parseJsonConfig(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const before = text.slice(0, first.offset).split(/\r\n?|\n/);
  const problem = describeJsonError(
    printParseErrorCode(first.error),
    text.slice(first.offset, first.offset + first.length),
  );
  throw new UsageError(`${file}:${before.length}:${(before.at(-1) ?? "").length + 1} is not valid JSON: ${problem}.`);
}

/** Turns the `name` and `[name, options]` entries of a JSON config into plugins. */
export async function makePlugins(options: KernelOptions, file: string): Promise<KernelOptions> {
  const plugins: Plugin[] = [];
  let { config } = options;
  for (const [index, entry] of ((options.plugins ?? []) as readonly unknown[]).entries()) {
    const [name, settings, ...extra] = Array.isArray(entry) ? entry : [entry];
    if (typeof name !== "string" || extra.length > 0 || !(settings === undefined || isFields(settings))) {
      throw new UsageError(`${file}: plugins[${index}] must be "name" or ["name", { options }].`);
    }
    const bundled = BUNDLED_PLUGINS.get(name);
    const exported = bundled ? () => bundled(settings ?? {}, dirname(file)) : await importPlugin(name, file);
    let plugin = exported;
    if (typeof exported === "function") {
      try {
        plugin = await exported(settings);
      } catch (cause) {
        throw new UsageError(`${file}: cannot make the plugin "${name}": ${messageOf(cause)}`, { cause });
      }
    }
    if (!isPlugin(plugin)) {
      throw new UsageError(`${file}: the default export of "${name}" must be a plugin, or a function that makes one.`);
    }
    if (settings && plugin === exported) config = { ...config, [plugin.id]: settings };
    plugins.push(plugin);
  }
  return { ...options, plugins, config };
}

/** Postern's own subpaths export their plugin under their last name, as `nats` from "postern/nats". */
async function importPlugin(specifier: string, file: string): Promise<unknown> {
  const module = await importUserModule(specifier, file);
  return module.default ?? module[specifier.slice(specifier.lastIndexOf("/") + 1)];
}

function isPlugin(value: unknown): value is Plugin {
  return isFields(value) && typeof value.id === "string" && typeof value.setup === "function";
}
