// Turns what `createScope` returns into what the script, the pipeline and the declarations each need.
import { formatPath, messageOf, normalize } from "@postern/protocol";
import { encodeScope, MAPPED, type ScopeTree, VIA } from "@postern/sandbox";
import type { Member } from "../declarations/declare.ts";
import { type Catalog, type Namespace, reaches, refuse } from "./catalog.ts";
import { isPrototypeKey, isReservedMember } from "./names.ts";
import type { Tool } from "./tool.ts";
import type { Mapper, Method, MethodOptions, ScopeContext } from "./types.ts";

const MAX_DEPTH = 32;

export class BoundMethod {
  readonly tool: Tool;
  readonly mapper: Mapper | undefined;
  readonly options: MethodOptions;

  constructor(tool: Tool, mapper?: Mapper, options: MethodOptions = {}) {
    this.tool = tool;
    this.mapper = mapper;
    this.options = options;
  }

  toJSON(): never {
    throw new Error(`it holds the method for "${this.tool.name}", which must be a field of a scope.`);
  }
}

class Alias {
  readonly member: unknown;

  constructor(member: unknown) {
    this.member = member;
  }
}

export const alias: ScopeContext["alias"] = (member) => new Alias(member) as never;

/** A namespace as one caller sees it. */
export interface ResolvedScope {
  readonly namespace: Namespace;
  readonly members: Map<string, Member>;
  /** By the way that a script writes them, such as `Shop.orders.list`. */
  readonly methods: Map<string, BoundMethod>;
  readonly aliases: Map<string, BoundMethod>;
  /** Encoded for the guest. */
  readonly tree: string;
}

/** The `tool` function of `createScope`. It refuses any tool that the namespace may not reach. */
export function methodBinder(catalog: Catalog, namespace: Namespace): ScopeContext["tool"] {
  return (reference, mapper, options) => {
    const name = typeof reference === "string" ? reference : reference?.name;
    const tool = catalog.tools.get(name);
    if (tool === undefined || (typeof reference !== "string" && tool.handle !== reference)) {
      return refuse(
        namespace,
        `tool() was given ${JSON.stringify(name)}, which is not a registered tool or its handle.`,
      );
    }
    if (tool.handle.plugin !== namespace.plugin) {
      refuse(namespace, `it cannot reach "${name}", which is a tool of plugin "${tool.handle.plugin}".`);
    }
    if (!reaches(namespace, tool))
      refuse(namespace, `it cannot reach "${name}", which is not in its requiredToolNames.`);
    if (mapper !== undefined && typeof mapper !== "function")
      refuse(namespace, `the mapper for "${name}" is not a function.`);
    return new BoundMethod(tool, mapper, options) as unknown as Method;
  };
}

export function resolveScope(namespace: Namespace, scope: unknown, visible: ReadonlyMap<string, Tool>): ResolvedScope {
  const { globalName } = namespace.definition;
  const methods = new Map<string, BoundMethod>();
  const aliases = new Map<string, BoundMethod>();
  let hiddenMethods = 0;

  function walk(
    fields: object,
    path: string[],
    ancestors: object[],
    inAlias: boolean,
  ): [Map<string, Member>, ScopeTree] {
    const members = new Map<string, Member>();
    const tree: ScopeTree = {};
    for (const [name, given] of Object.entries(fields)) {
      const value: unknown = given instanceof Alias ? given.member : given;
      const isAlias = inAlias || given instanceof Alias;
      const where = formatPath(globalName, [...path, name]);
      if (isReservedMember(name)) refuse(namespace, `${where} has a reserved name.`);
      if (value === undefined) continue;
      if (typeof value === "function") refuse(namespace, `${where} is a raw function. Register a tool and use tool().`);
      if (value instanceof BoundMethod) {
        if (!visible.has(value.tool.name)) {
          hiddenMethods++;
          continue;
        }
        (isAlias ? aliases : methods).set(where, value);
        members.set(name, memberOf(value));
        tree[name] = value.tool.name + (value.mapper === undefined ? VIA + namespace.definition.id : MAPPED + where);
      } else if (isPlain(value)) {
        if (ancestors.includes(value)) refuse(namespace, `${where} is circular: the scope has a cycle.`);
        if (ancestors.length > MAX_DEPTH) refuse(namespace, `${where} is nested too deeply.`);
        const hiddenBefore = hiddenMethods;
        const [inner, innerTree] = walk(value, [...path, name], [...ancestors, value], isAlias);
        if (hiddenMethods > hiddenBefore && Object.keys(innerTree).length === 0) continue;
        members.set(name, { kind: "scope", members: inner });
        tree[name] = innerTree;
      } else {
        const constant = constantOf(namespace, value, where);
        members.set(name, { kind: "constant", value: constant });
        tree[name] = [constant];
      }
      if (isAlias) members.delete(name);
    }
    return [members, tree];
  }

  if (!isPlain(scope))
    return refuse(namespace, "createScope must return a plain object, with no prototype of its own.");
  const [members, tree] = walk(scope, [], [scope], false);
  return { namespace, members, methods, aliases, tree: encodeScope(tree) };
}

export function findMethod(scopes: readonly ResolvedScope[], callee: string): BoundMethod | undefined {
  for (const { methods, aliases } of scopes) {
    const method = methods.get(callee) ?? aliases.get(callee);
    if (method !== undefined) return method;
  }
  return undefined;
}

export function memberOf({ tool, mapper, options }: BoundMethod): Extract<Member, { kind: "method" }> {
  const parameters =
    options.parameters &&
    Object.entries(options.parameters).map(([name, schema]) => ({
      name: name.replace(/\?$/, ""),
      schema,
      optional: name.endsWith("?"),
    }));
  return {
    kind: "method",
    tool: tool.handle,
    positional: mapper !== undefined,
    parameters,
    description: options.description,
  };
}

function isPlain(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

function constantOf(namespace: Namespace, value: unknown, where: string): unknown {
  const isInstance = Object.prototype.toString.call(value) === "[object Object]";
  if (isInstance) refuse(namespace, `${where} has a prototype of its own. Use a plain object.`);
  try {
    const constant = normalize(value, where);
    JSON.stringify(constant, (key, inner: unknown) => {
      if (isPrototypeKey(key)) throw new Error(`it holds the reserved key "${key}".`);
      return inner;
    });
    return constant;
  } catch (error) {
    return refuse(namespace, `${where} cannot be a constant: ${messageOf(error)}`);
  }
}
