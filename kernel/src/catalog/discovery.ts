// `tools.search` and `tools.describe`.
import { formatPath, PosternError } from "@postern/protocol";
import type MiniSearch from "minisearch";
import { Type } from "typebox";
import { signature } from "../declarations/declare.ts";
import { Check } from "../schemas/check.ts";
import { didYouMean } from "../schemas/spelling.ts";
import { BoundMethod, memberOf } from "./scope.ts";
import type { Tool } from "./tool.ts";
import type { View } from "./views.ts";

const searchCheck = new Check(
  Type.Object({
    query: Type.String({ maxLength: 1000 }),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 100 })),
  }),
);
const describeCheck = new Check(Type.Object({ name: Type.String() }));
const indexes = new WeakMap<View["tools"], MiniSearch>();

export async function searchTools(view: View, input: unknown): Promise<object[]> {
  searchCheck.assert(input, "tools.search: input", "invalid_input");
  const { query, limit = 10 } = input as { query: string; limit?: number };
  const names =
    query.trim() === ""
      ? view.tools.keys().take(limit).toArray()
      : (await indexOf(view.tools))
          .search(query)
          .slice(0, limit)
          .map(({ id }) => id as string);
  return names.map((name) => summary(view, view.tools.get(name) as Tool, false));
}

/** Takes a tool's name, or a method as a script writes it. */
export function describeTool(view: View, input: unknown): object {
  describeCheck.assert(input, "tools.describe: input", "invalid_input");
  const { name } = input as { name: string };
  const tool = view.tools.get(name) ?? view.scopes.find(({ methods }) => methods.has(name))?.methods.get(name)?.tool;
  if (tool === undefined) throw noSuchTool(view, name);
  return { ...summary(view, tool, true), input: tool.handle.input, output: tool.handle.output };
}

export function noSuchTool(view: View, name: string): PosternError {
  const guess = didYouMean(name, view.tools.keys(), " Did you mean ", "?");
  return new PosternError("not_found", `No tool named ${JSON.stringify(name.slice(0, 128))} is available.${guess}`);
}

/** How a script reaches the tool without a namespace, or undefined if only through `tools.call`. */
export function directCallee(name: string): string | undefined {
  return ["call", "search", "describe", "then"].includes(name) ? undefined : formatPath("tools", [name]);
}

function summary(view: View, tool: Tool, withComments: boolean): object {
  const { name, description, effect } = tool.handle;
  const [callee, method] = view.scopes
    .filter(({ namespace }) => namespace.plugin === tool.handle.plugin)
    .values()
    .flatMap(({ methods }) => methods)
    .find(([, { tool: bound, mapper, options }]) => bound === tool && (!mapper || options.parameters)) ?? [
    directCallee(name) ?? `tools.call.bind(null, "${name}")`,
    new BoundMethod(tool),
  ];
  return { name, signature: signature(callee, memberOf(method), withComments), description, effect };
}

async function indexOf(tools: View["tools"]): Promise<MiniSearch> {
  const { default: Index } = await import("minisearch");
  let index = indexes.get(tools);
  if (index === undefined) {
    index = new Index({
      idField: "name",
      fields: ["name", "description"],
      tokenize: (text) => text.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?=\p{Script=Han})/u),
      searchOptions: { boost: { name: 2 }, prefix: (term) => term.length > 2, fuzzy: (term) => term.length > 4 && 1 },
    });
    index.addAll([...tools.values()].map(({ handle }) => handle));
    indexes.set(tools, index);
  }
  return index;
}
