import { resolve } from "node:path";
import { PosternError } from "@postern/protocol";
import type { Logger } from "pino";
import { Type } from "typebox";
import { isStandard } from "../catalog/standard-schema.ts";
import { Tool } from "../catalog/tool.ts";
import type { ToolDefinition } from "../catalog/types.ts";
import type { Core } from "../core.ts";
import { type SecretNames, secretNames } from "../events/secrets.ts";
import { Check } from "../schemas/check.ts";
import type { Kernel } from "../types.ts";
import { redactingLogger } from "./logger.ts";
import { pluginStorage } from "./storage.ts";
import type { Awaitable, Command, Plugin, PluginContext, Registration } from "./types.ts";

export interface LoadedPlugin {
  readonly plugin: Plugin;
  status: "loading" | "loaded" | "unloaded";
  readonly undos: Set<() => void>;
  readonly cleanups: (() => Awaitable<unknown>)[];
  /** Calls to its tools that are under way. None rejects. */
  readonly calls: Set<Promise<unknown>>;
}

/** What all plugins of a kernel share. */
export interface Shared {
  readonly kernel: () => Kernel;
  readonly privatePaths: string[];
  readonly services: Map<string, { plugin: string; value: unknown }>;
  readonly commands: Map<string, { plugin: string; value: Command }>;
}

const commandCheck = new Check(
  Type.Object({
    name: Type.String({ pattern: "^[a-z][a-z0-9-]*$" }),
    description: Type.String(),
    arguments: Type.Optional(Type.String()),
    options: Type.Optional(
      Type.Array(Type.Object({ flags: Type.String({ pattern: "^-" }), description: Type.String() })),
    ),
    run: { type: "function" },
  }),
);

/** Everything registered through the context belongs to its plugin, and has an undo. */
export function createContext(core: Core, shared: Shared, loaded: LoadedPlugin): PluginContext {
  const { id } = loaded.plugin;
  let log: Logger | undefined;

  const assertLoaded = (): void => {
    if (loaded.status === "unloaded") throw new PosternError("closed", `Plugin "${id}" has been unloaded.`);
  };
  const register = (add: () => () => unknown): Registration => {
    assertLoaded();
    const undo = add();
    const remove = (): void => void (loaded.undos.delete(remove) && undo());
    loaded.undos.add(remove);
    return { remove };
  };
  const claimName = <T>(
    table: Map<string, { plugin: string; value: T }>,
    kind: string,
    name: string,
    value: T,
  ): Registration =>
    register(() => {
      const other = table.get(name)?.plugin;
      if (other !== undefined) {
        throw new PosternError("invalid_plugin", `Plugins "${other}" and "${id}" both have the ${kind} "${name}".`);
      }
      table.set(name, { plugin: id, value });
      return () => table.delete(name);
    });
  let secrets: { version: number; names: SecretNames } | undefined;
  const ownSecretNames = (): SecretNames => {
    const { version } = core.catalog;
    if (secrets?.version !== version) {
      const lists = [
        secretNames(isStandard(loaded.plugin.config) ? undefined : loaded.plugin.config),
        ...[...core.catalog.toolsOf(id)].map((tool) => tool.secretNames),
      ];
      secrets = { version, names: new Set(lists.flatMap((names) => [...names])) };
    }
    return secrets.names;
  };

  return {
    id,
    kernel: shared.kernel(),
    resumes: core.resumes,
    privatePaths: shared.privatePaths,
    storage: pluginStorage(core.store, id, core.limits.maxValueBytes),
    get log() {
      log ??= redactingLogger(core.logger(), { plugin: id }, core.concealed, ownSecretNames);
      return log;
    },
    protect: (path) => register(() => addAll(shared.privatePaths, [resolve(path)])),
    conceal: (texts) => register(() => addAll(core.concealed, texts)),
    tool(definition) {
      const tool = new Tool(definition as ToolDefinition, loaded, () => registration.remove());
      const registration = register(() => core.catalog.addTool(tool));
      return tool.handle;
    },
    namespace: (definition) => register(() => core.catalog.addNamespace(id, definition)),
    hook: (name, hook) => register(() => core.hooks.add(id, name, hook)),
    eventType: ({ type, channel, payload }) => register(() => core.eventTypes.add(type, channel, payload)),
    execOption: (name, schema) => register(() => core.execOptions.add(id, name, schema)),
    command(command) {
      commandCheck.assert(command, `Plugin "${id}": command`, "invalid_plugin");
      return claimName(shared.commands, "command", command.name, command);
    },
    provide: (name, service) => claimName(shared.services, "service", name, service),
    optionalService: (name) => shared.services.get(name)?.value as never,
    service(name) {
      const service = shared.services.get(name);
      if (service !== undefined) return service.value as never;
      const advice = "Add the plugin that provides it to plugins, and name that plugin in dependsOn.";
      throw new PosternError("missing_service", `Plugin "${id}" needs the service "${name}". ${advice}`);
    },
    onUnload(cleanup) {
      assertLoaded();
      loaded.cleanups.push(cleanup);
    },
  };
}

function addAll(list: string[], items: readonly string[]): () => void {
  const added = [...items];
  list.push(...added);
  return () => {
    for (const item of added) list.splice(list.indexOf(item), 1);
  };
}
