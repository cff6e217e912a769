import { PosternError } from "@postern/protocol";
import { Type } from "typebox";
import { Check } from "../schemas/check.ts";
import type { Plugin } from "./types.ts";

const shape = new Check(
  Type.Object({
    id: Type.String({ pattern: "^[A-Za-z0-9@][\\w@/.:-]{0,127}$" }),
    dependsOn: Type.Optional(Type.Array(Type.String())),
    config: Type.Optional(Type.Object({})),
    setup: { type: "function" },
  }),
);

export function assertPlugin(plugin: Plugin, label: string): void {
  if (typeof plugin === "function") {
    throw new PosternError("invalid_plugin", `${label} is a function. Call it to get the plugin.`);
  }
  shape.assert(plugin, label, "invalid_plugin");
}

/** The order given, except that each plugin comes after those that it depends on. */
export function loadOrder(plugins: readonly Plugin[]): Plugin[] {
  const byId = new Map<string, Plugin>();
  for (const [index, plugin] of plugins.entries()) {
    assertPlugin(plugin, `plugins[${index}]`);
    if (byId.has(plugin.id)) throw new PosternError("invalid_plugin", `Two plugins have the id "${plugin.id}".`);
    byId.set(plugin.id, plugin);
  }
  const ordered = new Set<Plugin>();
  const visit = (plugin: Plugin | undefined, path: string[]): void => {
    if (plugin === undefined || ordered.has(plugin)) return;
    if (path.includes(plugin.id)) {
      throw new PosternError("invalid_plugin", `Plugins depend on each other: ${[...path, plugin.id].join(" -> ")}.`);
    }
    for (const id of plugin.dependsOn ?? []) visit(byId.get(id), [...path, plugin.id]);
    ordered.add(plugin);
  };
  for (const plugin of plugins) visit(plugin, []);
  return [...ordered];
}
