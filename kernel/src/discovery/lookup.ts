// `tools.search` and `tools.describe`.
import { fit, formatPath, type Json, jsonBytes, noToolNamed, PosternError } from "@postern/protocol";
import { Type } from "typebox";
import type { Catalog } from "../catalog/catalog.ts";
import { BoundMethod, findMethod, memberOf, type ResolvedScope } from "../catalog/scope.ts";
import type { Tool } from "../catalog/tool.ts";
import type { View } from "../catalog/views.ts";
import { signature } from "../declarations/declare.ts";
import { Check } from "../schemas/check.ts";
import { didYouMean } from "../schemas/spelling.ts";
import { SearchIndex } from "./search-index.ts";

const MAX_BRIEF_BYTES = 400;
const MAX_BRIEF_SCHEMA_BYTES = 4000;

const searchCheck = new Check(
  Type.Object({
    query: Type.String(),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 100 })),
  }),
);
const describeCheck = new Check(Type.Object({ name: Type.String() }));
const indexes = new WeakMap<Catalog, SearchIndex>();
const calleesByScope = new WeakMap<ResolvedScope, Map<Tool, [string, BoundMethod]>>();

export async function searchTools(catalog: Catalog, view: View, input: unknown): Promise<object[]> {
  searchCheck.assert(input, "tools.search: input", "invalid_input");
  const { query, limit = 10 } = input as { query: string; limit?: number };
  const index = indexes.getOrInsertComputed(catalog, () => new SearchIndex(catalog));
  const tools =
    query.trim() === "" ? [...view.tools.values().take(limit)] : await index.search(query, view.tools, limit);
  // A namespace's prompt is said once.
  return tools
    .map((tool) => summary(view, tool, false))
    .map((hit, at, hits) =>
      hits.findIndex(({ prompt }) => prompt === hit.prompt) < at ? { ...hit, prompt: undefined } : hit,
    );
}

/** Takes a tool's name, or a method as a script writes it. */
export function describeTool(view: View, input: unknown): object {
  describeCheck.assert(input, "tools.describe: input", "invalid_input");
  const { name } = input as { name: string };
  const tool = view.tools.get(name) ?? findMethod(view.scopes, name)?.tool;
  if (tool === undefined) throw noSuchTool(view, name);
  return { ...summary(view, tool, true), input: tool.handle.input, output: tool.handle.output };
}

export function noSuchTool(view: View, name: string): PosternError {
  const guess = didYouMean(name, view.tools.keys(), " Did you mean ", "?");
  return new PosternError("not_found", noToolNamed(name) + guess);
}

/** How a script reaches the tool without a namespace, or undefined if only through `tools.call`. */
export function directCallee(name: string): string | undefined {
  return ["call", "search", "describe", "then"].includes(name) ? undefined : formatPath("tools", [name]);
}

/** A search result is brief, since ten of them go to a model. */
function summary(view: View, tool: Tool, whole: boolean): Record<string, unknown> {
  const { name, description, effect, plugin } = tool.handle;
  const scope = view.scopes.find((it) => it.namespace.plugin === plugin && calleesIn(it).has(tool));
  const direct = directCallee(name) ?? `tools.call.bind(null, "${name}")`;
  const [callee, method] = (scope && calleesIn(scope).get(tool)) ?? [direct, new BoundMethod(tool)];
  return {
    name,
    signature: signature(callee, whole ? memberOf(method) : briefly(memberOf(method)), whole),
    description: whole ? description : fit(description, MAX_BRIEF_BYTES),
    effect,
    prompt: scope?.namespace.definition.prompt,
  };
}

/** Leaves out a result type that would take more room than a search result has. */
function briefly(method: ReturnType<typeof memberOf>): ReturnType<typeof memberOf> {
  const isLarge = jsonBytes((method.tool.output ?? null) as Json, MAX_BRIEF_SCHEMA_BYTES) > MAX_BRIEF_SCHEMA_BYTES;
  return isLarge ? { ...method, tool: { ...method.tool, output: undefined } } : method;
}

/** For each tool, the first method whose arguments are declared. */
function calleesIn(scope: ResolvedScope): Map<Tool, [string, BoundMethod]> {
  return calleesByScope.getOrInsertComputed(scope, () => {
    const declared = [...scope.methods].filter(([, { mapper, options }]) => !mapper || options.parameters);
    return new Map(declared.reverse().map((entry) => [entry[1].tool, entry]));
  });
}
