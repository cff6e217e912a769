import { PosternError } from "@postern/protocol";
import { Type } from "typebox";
import { Check } from "../schemas/check.ts";
import { isIdentifier, isPrototypeKey, isReservedGlobal, isReservedMember, methodName } from "./names.ts";
import type { Tool } from "./tool.ts";
import type { NamespaceDefinition } from "./types.ts";

export interface Namespace {
  readonly plugin: string;
  readonly definition: NamespaceDefinition;
  /** Its methods by name, if it has no `createScope`. */
  readonly defaults: Map<string, Tool> | undefined;
}

const shape = new Check(
  Type.Object(
    {
      id: Type.String({ pattern: "^[A-Za-z0-9_][\\w.:-]{0,127}$" }),
      globalName: Type.String({ maxLength: 128 }),
      description: Type.Optional(Type.String()),
      prompt: Type.Optional(Type.String()),
      requiredToolNames: Type.Optional(Type.Array(Type.String())),
      sharedScope: Type.Optional(Type.Boolean()),
      createScope: Type.Optional({ type: "function" }),
    },
    { additionalProperties: false },
  ),
);

/** All tools and namespaces that are registered, whoever may see them. */
export class Catalog {
  readonly tools = new Map<string, Tool>();
  readonly namespaces = new Map<string, Namespace>();
  /** Changes with every registration and removal. */
  version = 0;

  /** Plugins whose `setup` has not ended, and may yet add a gate or fail. Nothing of theirs can be seen or called. */
  readonly loading = new Set<string>();

  /** The tool, if it can be called. */
  find(name: string): Tool | undefined {
    const tool = this.tools.get(name);
    return tool === undefined || this.loading.has(tool.handle.plugin) ? undefined : tool;
  }

  *toolsOf(plugin: string): Iterable<Tool> {
    for (const tool of this.tools.values()) if (tool.handle.plugin === plugin) yield tool;
  }

  addTool(tool: Tool): () => void {
    const { name, plugin } = tool.handle;
    const other = this.tools.get(name)?.handle.plugin;
    if (other !== undefined) {
      throw new PosternError(
        "invalid_tool",
        `Plugin "${plugin}" cannot add the tool "${name}": plugin "${other}" has one.`,
      );
    }
    const homes = (): Namespace[] => [...this.namespaces.values()].filter((namespace) => adopts(namespace, tool));
    for (const namespace of homes()) checkMethodName(namespace, tool);
    for (const namespace of homes()) namespace.defaults?.set(methodName(name), tool);
    this.tools.set(name, tool);
    this.version++;
    return () => {
      for (const namespace of homes()) namespace.defaults?.delete(methodName(name));
      this.tools.delete(name);
      this.version++;
    };
  }

  /** During `setup` the required tools may still be to come, so they are checked when it has ended. */
  addNamespace(plugin: string, definition: NamespaceDefinition): () => void {
    shape.assert(
      definition,
      `Plugin "${plugin}", namespace ${JSON.stringify(definition?.id)}: definition`,
      "invalid_namespace",
    );
    const { id, globalName } = definition;
    const namespace: Namespace = { plugin, definition, defaults: definition.createScope ? undefined : new Map() };
    if (isPrototypeKey(id)) refuse(namespace, "the id is reserved.");
    if (!isIdentifier(globalName)) refuse(namespace, `the globalName "${globalName}" is not a JavaScript identifier.`);
    if (isReservedGlobal(globalName)) refuse(namespace, `the globalName "${globalName}" is reserved.`);
    for (const other of this.namespaces.values()) {
      const taken = [other.definition.id, other.definition.globalName].find(
        (name) => name === id || name === globalName,
      );
      if (taken !== undefined) {
        refuse(
          namespace,
          `"${taken}" is a duplicate: the namespace "${other.definition.id}" of plugin "${other.plugin}" has it.`,
        );
      }
    }
    for (const tool of this.toolsOf(plugin)) {
      if (!adopts(namespace, tool)) continue;
      checkMethodName(namespace, tool);
      namespace.defaults?.set(methodName(tool.name), tool);
    }
    if (!this.loading.has(plugin)) this.#checkRequired(namespace);
    this.namespaces.set(id, namespace);
    this.version++;
    return () => {
      this.namespaces.delete(id);
      this.version++;
    };
  }

  /** Ends a plugin's `loading`. */
  publish(plugin: string): void {
    for (const namespace of this.namespaces.values()) if (namespace.plugin === plugin) this.#checkRequired(namespace);
    this.loading.delete(plugin);
    this.version++;
  }

  #checkRequired(namespace: Namespace): void {
    for (const name of namespace.definition.requiredToolNames ?? []) {
      const owner = this.tools.get(name)?.handle.plugin;
      if (owner === undefined) refuse(namespace, `it requires the tool "${name}", which is not registered.`);
      if (owner !== namespace.plugin) refuse(namespace, `it requires "${name}", which is a tool of plugin "${owner}".`);
    }
  }
}

/** Whether the namespace may reach the tool. */
export function reaches({ plugin, definition }: Namespace, tool: Tool): boolean {
  return tool.handle.plugin === plugin && (definition.requiredToolNames?.includes(tool.name) ?? true);
}

export function refuse({ plugin, definition }: Namespace, problem: string): never {
  throw new PosternError("invalid_namespace", `Plugin "${plugin}", namespace "${definition.id}": ${problem}`);
}

function adopts(namespace: Namespace, tool: Tool): boolean {
  return namespace.defaults !== undefined && reaches(namespace, tool);
}

function checkMethodName(namespace: Namespace, tool: Tool): void {
  const name = methodName(tool.name);
  const other = namespace.defaults?.get(name)?.name;
  const advice = "Name the methods in createScope.";
  if (isReservedMember(name))
    refuse(namespace, `the tool "${tool.name}" would have the reserved name "${name}". ${advice}`);
  if (other !== undefined)
    refuse(namespace, `the tools "${other}" and "${tool.name}" would both be "${name}". ${advice}`);
}
