import { messageOf, PosternError, type Run } from "@postern/protocol";
import { encodeSurface } from "@postern/sandbox";
import { digest } from "../journal/ids.ts";
import { type HookRegistry, inTime } from "../plugins/hooks.ts";
import type { Policy } from "../types.ts";
import { type Catalog, type Namespace, refuse } from "./catalog.ts";
import { type Matcher, matcher } from "./globs.ts";
import { alias, BoundMethod, methodBinder, type ResolvedScope, resolveScope } from "./scope.ts";
import type { Tool } from "./tool.ts";
import type { Caller } from "./types.ts";

type Access = "allow" | "ask" | "deny" | undefined;
type Narrowing = Run["tools"];

/** The catalog as one caller sees it at one moment. */
export interface View {
  readonly version: number;
  readonly tools: ReadonlyMap<string, Tool>;
  readonly scopes: readonly ResolvedScope[];
  readonly surface: { readonly text: string; readonly hash: string };
}

/** Decides who sees which tool. What is the same as for the last caller is not worked out again. */
export class Views {
  readonly #catalog: Catalog;
  readonly #hooks: HookRegistry;
  readonly #hookTimeoutMs: number;
  readonly #lists: [Access, Matcher][];
  readonly #access = new WeakMap<Tool, Access>();
  readonly #narrowings = new WeakMap<NonNullable<Narrowing>, Matcher[]>();
  #undenied: { version: number; tools: Map<string, Tool> } | undefined;
  #last: View | undefined;

  constructor(catalog: Catalog, hooks: HookRegistry, policy: Policy, hookTimeoutMs: number) {
    this.#catalog = catalog;
    this.#hooks = hooks;
    this.#hookTimeoutMs = hookTimeoutMs;
    this.#lists = (["deny", "ask", "allow"] as const).map((access) => [access, matcher(policy[access])]);
  }

  /** The strictest of the policy's lists that names the tool. */
  access(tool: Tool): Access {
    if (!this.#access.has(tool)) this.#access.set(tool, this.#lists.find(([, matches]) => matches(tool.name))?.[0]);
    return this.#access.get(tool);
  }

  /** Whether its calls ask, if nothing but the lists and its effect has a say. */
  asksByDefault(tool: Tool): boolean {
    return (this.access(tool) ?? (tool.writes ? "ask" : "allow")) === "ask";
  }

  isVisible(tool: Tool, caller: Caller, narrowing: Narrowing): boolean {
    if (this.access(tool) === "deny") return false;
    if (narrowing !== undefined) {
      if (!this.#narrowings.has(narrowing)) this.#narrowings.set(narrowing, narrowing.map(matcher));
      if (!this.#narrowings.get(narrowing)?.every((matches) => matches(tool.name))) return false;
    }
    for (const { plugin, run } of this.#hooks.lists.toolVisible) {
      try {
        const visible: unknown = run(tool.handle, caller);
        if (visible instanceof Promise) visible.catch(() => {});
        if (typeof visible !== "boolean")
          throw new TypeError(
            `toolVisible must return true or false at once, not ${visible instanceof Promise ? "a promise" : visible}.`,
          );
        if (!visible) return false;
      } catch (error) {
        this.#hooks.report(plugin, "toolVisible", error);
        return false;
      }
    }
    return true;
  }

  /** Undefined if no plugin needs time to tell what this caller sees. */
  prepare(caller: Caller): Promise<unknown> | undefined {
    const { prepareCaller } = this.#hooks.lists;
    if (prepareCaller.length === 0) return undefined;
    const answers = prepareCaller.map(({ run }) => inTime(run(caller), this.#hookTimeoutMs));
    return answers.some((answer) => answer instanceof Promise) ? Promise.all(answers) : undefined;
  }

  /** Throws `invalid_namespace` if a `createScope` fails or returns what cannot be a scope. */
  async resolve(caller: Caller, narrowing: Narrowing): Promise<View> {
    const { version, namespaces } = this.#catalog;
    const tools = this.visibleTools(caller, narrowing);
    const last = this.#last?.version === version && this.#last.tools === tools ? this.#last : undefined;
    const scopes: ResolvedScope[] = [];
    for (const namespace of [...namespaces.values()]) {
      if (this.#catalog.loading.has(namespace.plugin)) continue;
      const { requiredToolNames = [] } = namespace.definition;
      if (!requiredToolNames.every((name) => tools.get(name)?.handle.plugin === namespace.plugin)) continue;
      const known = last?.scopes[scopes.length];
      const isShared = namespace.defaults !== undefined || namespace.definition.sharedScope === true;
      if (isShared && known?.namespace === namespace) scopes.push(known);
      else
        scopes.push(resolveScope(namespace, defaultScope(namespace) ?? (await this.#create(namespace, caller)), tools));
    }
    const unchanged =
      last !== undefined &&
      scopes.length === last.scopes.length &&
      scopes.every(({ tree }, index) => tree === last.scopes[index]?.tree);
    this.#last = { version, tools, scopes, surface: unchanged ? last.surface : surfaceOf(tools, scopes) };
    return this.#last;
  }

  visibleTools(caller: Caller, narrowing: Narrowing): ReadonlyMap<string, Tool> {
    const { version, tools } = this.#catalog;
    if (this.#undenied?.version !== version) {
      this.#undenied = {
        version,
        tools: new Map([...tools].filter(([name, tool]) => this.#catalog.find(name) && this.access(tool) !== "deny")),
      };
    }
    const all = this.#undenied.tools;
    if (narrowing === undefined && this.#hooks.lists.toolVisible.length === 0) return all;
    const visible = [...all].filter(([, tool]) => this.isVisible(tool, caller, narrowing));
    const last = this.#last?.tools;
    const same = last?.size === visible.length && visible.every(([name, tool]) => last.get(name) === tool);
    return same ? last : new Map(visible);
  }

  async #create(namespace: Namespace, caller: Caller): Promise<unknown> {
    try {
      const context = { ...caller, tool: methodBinder(this.#catalog, namespace), alias };
      return await inTime(namespace.definition.createScope?.(context), this.#hookTimeoutMs);
    } catch (error) {
      if (error instanceof PosternError && error.code === "invalid_namespace") throw error;
      return refuse(namespace, `createScope failed: ${messageOf(error)}`);
    }
  }
}

function defaultScope({ defaults }: Namespace): object | undefined {
  return defaults && Object.fromEntries([...defaults].map(([name, tool]) => [name, new BoundMethod(tool)]));
}

function surfaceOf(tools: ReadonlyMap<string, Tool>, scopes: readonly ResolvedScope[]): View["surface"] {
  const namespaces = scopes.map(({ namespace, tree }) => ({ ...namespace.definition, tree }));
  const text = encodeSurface([...tools.keys()], namespaces);
  return { text, hash: digest(text) };
}
