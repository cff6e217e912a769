// Picks what a script names out of the catalog, so that a check costs the same however many tools there are.
import type { Member, Tool, View } from "@postern/kernel/declarations";
import type { Excerpt, ExcerptMember, ExcerptMethod } from "./messages.ts";

export function excerptOf(view: View, code: string, transformsInput: boolean): Excerpt {
  // The second pattern finds the names of tools in strings.
  const words = new Set([...(code.match(/[\p{ID_Continue}$]+/gu) ?? []), ...(code.match(/[\w.-]+/g) ?? [])]);

  const method = (tool: Tool, isMapped: boolean): ExcerptMethod => ({
    kind: "method",
    tool: tool.name,
    input: isMapped || transformsInput ? undefined : tool.handle.input,
    coerces: tool.inputCheck === undefined,
    output: tool.outputCheck || tool.parseOutput ? tool.handle.output : undefined,
  });

  const named = <T>(all: ReadonlyMap<string, T>, pick: (item: T) => ExcerptMember): [string, ExcerptMember][] =>
    [...(all.size < words.size ? all.keys() : words)]
      .filter((name) => all.has(name) && words.has(name))
      .map((name) => [name, pick(all.get(name) as T)]);

  const member = (whole: Member): ExcerptMember => {
    if (whole.kind === "scope") return { kind: "scope", members: named(whole.members, member) };
    return whole.kind === "constant" ? whole : method(view.tools.get(whole.tool.name) as Tool, whole.positional);
  };

  return {
    namespaces: view.scopes.map(({ namespace, members }) => {
      const { id, globalName } = namespace.definition;
      const isNamed = words.has(globalName) || words.has("namespaces");
      return { id, globalName, members: isNamed ? named(members, member) : [] };
    }),
    tools: words.has("tools") ? named(view.tools, (tool) => method(tool, false)) : [],
  };
}
