// Picks what a script names out of the catalog, so that a check costs the same however many tools there are.
import type { Member, ScriptCatalog, ScriptTool } from "@postern/kernel";
import type { Excerpt, ExcerptMember, ExcerptMethod } from "./messages.ts";

export function excerptOf({ tools, namespaces, transformsInput }: ScriptCatalog, code: string): Excerpt {
  // The second pattern finds the names of tools in strings.
  const words = new Set([...(code.match(/[\p{ID_Continue}$]+/gu) ?? []), ...(code.match(/[\w.-]+/g) ?? [])]);

  const method = ({ handle, coercesInput, checksOutput }: ScriptTool, isMapped: boolean): ExcerptMethod => ({
    kind: "method",
    tool: handle.name,
    input: isMapped || transformsInput ? undefined : handle.input,
    coerces: coercesInput,
    output: checksOutput ? handle.output : undefined,
  });

  const named = <T>(all: ReadonlyMap<string, T>, pick: (item: T) => ExcerptMember): [string, ExcerptMember][] =>
    [...(all.size < words.size ? all.keys() : words)]
      .filter((name) => all.has(name) && words.has(name))
      .map((name) => [name, pick(all.get(name) as T)]);

  const member = (whole: Member): ExcerptMember => {
    if (whole.kind === "scope") return { kind: "scope", members: named(whole.members, member) };
    return whole.kind === "constant" ? whole : method(tools.get(whole.tool.name) as ScriptTool, whole.positional);
  };

  return {
    namespaces: namespaces.map(({ id, globalName, members }) => {
      const isNamed = words.has(globalName) || words.has("namespaces");
      return { id, globalName, members: isNamed ? named(members, member) : [] };
    }),
    tools: words.has("tools") ? named(tools, (tool) => method(tool, false)) : [],
  };
}
