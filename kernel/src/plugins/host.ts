import { messageOf, PosternError } from "@postern/protocol";
import { isStandard, parseStandard } from "../catalog/standard-schema.ts";
import type { Core } from "../core.ts";
import { validated } from "../schemas/check.ts";
import type { Inspection, Kernel } from "../types.ts";
import { createContext, type LoadedPlugin, type Shared } from "./context.ts";
import { inTime } from "./hooks.ts";
import { assertPlugin, loadOrder } from "./order.ts";
import type { Plugin } from "./types.ts";

/** Loads and unloads plugins. */
export class PluginHost {
  readonly shared: Shared;
  readonly #core: Core;
  readonly #loaded = new Map<string, LoadedPlugin>();
  #recovers = false;
  #storeOwner: Plugin | undefined;

  constructor(core: Core, kernel: () => Kernel, privatePaths: readonly string[]) {
    this.#core = core;
    this.shared = {
      kernel,
      privatePaths: [...privatePaths],

      services: new Map(),
      commands: new Map(),
    };
  }

  async loadAll(plugins: readonly Plugin[], config: Record<string, unknown>): Promise<void> {
    const ordered = loadOrder(plugins);
    this.#storeOwner = ordered.find((plugin) => plugin.openStore !== undefined);
    const stray = Object.keys(config).find((id) => !ordered.some((plugin) => plugin.id === id));
    if (stray !== undefined)
      throw new PosternError("invalid_config", `config.${stray} belongs to no plugin in plugins.`);
    for (const plugin of ordered)
      await this.#setUp(plugin, Object.hasOwn(config, plugin.id) ? config[plugin.id] : undefined);
  }

  /** Runs the `recover` hooks, now and for each plugin that is loaded later. */
  async recover(): Promise<void> {
    this.#recovers = true;
    await this.#recover(() => true);
  }

  async drain(): Promise<void> {
    await Promise.all(this.#core.hooks.lists.drain.map(({ plugin, run }) => this.#attempt(plugin, "drain", run)));
  }

  async load(plugin: Plugin, config?: unknown): Promise<{ id: string; unload(): Promise<void> }> {
    assertPlugin(plugin, "plugin");
    if (plugin.openStore !== undefined && plugin !== this.#storeOwner) {
      const message = `Plugin "${plugin.id}" brings a store, which is chosen at boot. Put it in createKernel's plugins.`;
      throw new PosternError("invalid_plugin", message);
    }
    const loaded = await this.#setUp(plugin, config);
    if (this.#recovers) await this.#recover((id) => id === plugin.id);
    return { id: plugin.id, unload: async () => void (loaded.status === "loaded" && (await this.unload(plugin.id))) };
  }

  async unload(id: string): Promise<void> {
    const loaded = this.#loaded.get(id);
    if (loaded?.status !== "loaded") throw new PosternError("not_found", `Plugin "${id}" is not loaded.`);
    const dependent = [...this.#loaded.values()].find(({ plugin }) => plugin.dependsOn?.includes(id));
    if (dependent !== undefined) {
      throw new PosternError("conflict", `Plugin "${dependent.plugin.id}" depends on "${id}". Unload it first.`);
    }
    await this.#tearDown(loaded);
  }

  async unloadAll(): Promise<void> {
    for (const loaded of [...this.#loaded.values()].reverse()) await this.#tearDown(loaded);
  }

  inspect(): Inspection {
    const { catalog, hooks, eventTypes, execOptions } = this.#core;
    return {
      plugins: [...this.#loaded.keys()],
      tools: [...catalog.tools.keys()],
      namespaces: [...catalog.namespaces.keys()],
      hooks: Object.entries(hooks.lists).flatMap(([name, list]) => list.map(({ plugin }) => `${plugin}:${name}`)),
      services: [...this.shared.services.keys()],
      commands: [...this.shared.commands.keys()],
      execOptions: [...execOptions.schemas.keys()],
      eventTypes: [...eventTypes.registered.keys()],
    };
  }

  async #setUp(plugin: Plugin, given: unknown): Promise<LoadedPlugin> {
    const { id } = plugin;
    if (this.#loaded.has(id)) throw new PosternError("invalid_plugin", `Plugin "${id}" is loaded already.`);
    const missing = plugin.dependsOn?.find((other) => this.#loaded.get(other)?.status !== "loaded");
    if (missing !== undefined) {
      throw new PosternError("missing_dependency", `Plugin "${id}" depends on "${missing}". Add it to plugins.`);
    }
    const loaded: LoadedPlugin = { plugin, status: "loading", undos: new Set(), cleanups: [], calls: new Set() };
    this.#loaded.set(id, loaded);
    this.#core.catalog.loading.add(id);
    try {
      const config = await readConfig(plugin, given);
      await plugin.setup(createContext(this.#core, this.shared, loaded), config);
      if (loaded.status !== "loading") throw new PosternError("closed", `The kernel closed while "${id}" was loading.`);
      this.#core.catalog.publish(id);
    } catch (cause) {
      await this.#tearDown(loaded);
      if (cause instanceof PosternError) throw cause;
      throw new PosternError("plugin_error", `Plugin "${id}" failed in setup: ${messageOf(cause)}`, { cause });
    }
    loaded.status = "loaded";
    return loaded;
  }

  /** New calls stop at once. Those under way finish before the plugin's own clean-ups run. */
  async #tearDown(loaded: LoadedPlugin): Promise<void> {
    loaded.status = "unloaded";
    for (const undo of [...loaded.undos].reverse()) undo();
    this.#core.catalog.loading.delete(loaded.plugin.id);
    await Promise.all(loaded.calls);
    for (const cleanup of loaded.cleanups.splice(0).reverse()) {
      await this.#attempt(loaded.plugin.id, "onUnload", cleanup);
    }
    if (this.#loaded.get(loaded.plugin.id) === loaded) this.#loaded.delete(loaded.plugin.id);
  }

  async #recover(includes: (pluginId: string) => boolean): Promise<void> {
    for (const { plugin, run } of this.#core.hooks.lists.recover) {
      if (includes(plugin)) await this.#attempt(plugin, "recover", run);
    }
  }

  async #attempt(plugin: string, hook: string, run: () => unknown): Promise<void> {
    try {
      await inTime(run(), this.#core.limits.hookTimeoutMs);
    } catch (error) {
      this.#core.hooks.report(plugin, hook, error);
    }
  }
}

async function readConfig({ id, config: schema }: Plugin, given: unknown): Promise<unknown> {
  if (schema === undefined) {
    if (given === undefined) return undefined;
    throw new PosternError("invalid_config", `Plugin "${id}" takes no config, but config.${id} is set.`);
  }
  if (isStandard(schema)) {
    return parseStandard(schema, given ?? {}, `config.${id}`).catch((error: unknown) => {
      throw new PosternError("invalid_config", messageOf(error));
    });
  }
  // A misspelt setting is an error, unless the schema says that it takes others.
  const closed = "properties" in schema && { additionalProperties: false };
  return validated({ default: {}, ...closed, ...schema }, given, `config.${id}`, "invalid_config");
}
