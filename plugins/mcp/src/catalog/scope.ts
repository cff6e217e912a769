import type { NamespaceDefinition, Scope, ToolHandle } from "@postern/kernel";
import { spellingsOf } from "./spellings.ts";

type ScopeContext = Parameters<NonNullable<NamespaceDefinition["createScope"]>>[0];
type Member = ReturnType<ScopeContext["tool"]> | Scope;

/** Tools by their server's name for them, and Postern's own methods beside them. */
export interface Offer {
  readonly tools: ReadonlyMap<string, { readonly handle: ToolHandle }>;
  readonly extras: ReadonlyMap<string, ToolHandle>;
}

/** `MCP`: a scope for each server that offers something, and the `extras`. */
export function mcpScope(servers: ReadonlyMap<string, Offer>, extras: Offer["extras"], context: ScopeContext): Scope {
  const { tool, alias } = context;

  function scopeOf(names: string[], memberOf: (name: string) => Member, own: Offer["extras"]): Scope {
    const scope = new Map<string, Member>();
    const add = (keys: string[], member: Member): void => {
      for (const [index, key] of keys.entries()) scope.set(key, index === 0 ? member : alias(member));
    };
    for (const [name, keys] of spellingsOf(names)) add(keys, memberOf(name));
    // A server's own names come first. The `$` form is there for when it has taken the plain one.
    for (const [name, handle] of own) {
      const free = [name, `$${name}`].filter((key) => !scope.has(key));
      add(free, tool(handle));
    }
    return Object.fromEntries(scope);
  }

  function serverScope(server: string): Scope {
    const { tools, extras: own } = servers.get(server) as Offer;
    return scopeOf([...tools.keys()], (name) => tool(tools.get(name)?.handle as ToolHandle), own);
  }

  return scopeOf([...servers.keys()], serverScope, extras);
}
