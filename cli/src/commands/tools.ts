import { escapeText, toJson } from "@postern/protocol";
import { ownerOf } from "../admin.ts";
import { type ConfigFlags, loadConfig } from "../config/load.ts";
import { EXIT } from "../exit.ts";
import { inMemory, withKernel } from "../kernels.ts";
import { shorten, table } from "../terminal/layout.ts";
import { print } from "../terminal/print.ts";

interface ToolsFlags extends ConfigFlags {
  json?: boolean;
  types?: boolean;
  session?: string;
  principal?: string;
}

export async function tools(flags: ToolsFlags): Promise<number> {
  const { options } = await loadConfig(flags);
  const catalog = await withKernel(inMemory(options), (kernel) => kernel.describe(ownerOf(flags)));
  const rows = catalog.tools.map(({ name, effect, access, methods, description }) => [
    name,
    effect,
    access,
    methods.join(", ") || "-",
    shorten(description.trim().split(/\r?\n/)[0] ?? "", 70),
  ]);
  if (flags.json) print(toJson(catalog));
  else if (flags.types) print(escapeText(catalog.declarations));
  else if (rows.length === 0) print('There are no tools. Add a plugin to "plugins" in the config.');
  else print(table([["TOOL", "EFFECT", "ACCESS", "IN A SCRIPT", "DESCRIPTION"], ...rows]));
  return EXIT.ok;
}
