// What a model, or a person, is told about the tools.
import { fit } from "@postern/protocol";
import type { Tool } from "../catalog/tool.ts";
import type { View, Views } from "../catalog/views.ts";
import { declare } from "../declarations/declare.ts";
import type { CatalogDescription, ModelTool } from "../types.ts";
import { directCallee } from "./lookup.ts";

const EXEC_GUIDE = `Run one JavaScript or TypeScript script that calls tools. Do a whole task in one script: loop, filter and join there, and \`return\` only what you need, since large results are cut.
Top-level \`await\` works. Run independent calls with Promise.all. A failed call throws an Error with a \`code\`. There are no imports, network or files.
Also there: tools.call(name, input), tools.search(query), tools.describe(name), console.log, text(), json(), timers, URL, and yield_control(), which pauses until code_mode_wait.
A write may wait for a person's approval. If the status is "waiting", do not run the script again: call code_mode_wait. If it is "failed", \`effects\` lists the writes that were made; do not repeat them.`;

const SEARCH_GUIDE =
  'There are too many tools to list. First run `return tools.search("what you need")`, which gives signatures that are ready to call; `tools.describe(name)` gives one in full.';

const WAIT_GUIDE =
  'Continue waiting for an execution whose status was "waiting". Gives the same kind of result as code_mode_exec.';

/** A catalog past either size is outlined, not declared. The bytes are about 6,000 tokens. */
const MAX_DECLARED_TOOLS = 200;
const MAX_DECLARED_BYTES = 24_000;
/** With the guides, this keeps both descriptions under 1,000 tokens. */
const MAX_OUTLINE_BYTES = 1100;

export function modelTools(view: View, execOptions: ReadonlyMap<string, object>): ModelTool[] {
  const description = [EXEC_GUIDE, ...(wholeCatalog(view) ?? outline(view))];
  return [
    {
      name: "code_mode_exec",
      description: description.join("\n\n"),
      input: oneString("code", "The script.", execOptions),
    },
    { name: "code_mode_wait", description: WAIT_GUIDE, input: oneString("executionId", "From the waiting result.") },
  ];
}

function wholeCatalog(view: View): string[] | undefined {
  if (view.tools.size > MAX_DECLARED_TOOLS) return undefined;
  const declarations = declarationsOf(view).trim();
  if (Buffer.byteLength(declarations) > MAX_DECLARED_BYTES) return undefined;
  const prompts = view.scopes.flatMap(({ namespace: { definition } }) =>
    definition.prompt ? [`${definition.globalName}: ${definition.prompt}`] : [],
  );
  return [...(declarations === "" ? [] : [`\`\`\`ts\n${declarations}\n\`\`\``]), ...prompts];
}

/** It has no counts, so that it stays the same, and a cached prompt with it, while tools come and go. */
function outline({ scopes }: View): string[] {
  const share = Math.max(Math.floor(MAX_OUTLINE_BYTES / scopes.length), 80);
  const lines = scopes.map(({ namespace: { definition }, members }) => {
    const parts = [...members].filter(([, { kind }]) => kind === "scope").map(([name]) => name);
    const about = [definition.description, definition.prompt, parts.length > 0 && `Has ${parts.join(", ")}.`];
    return fit([`${definition.globalName}:`, ...about].filter(Boolean).join(" "), share);
  });
  return [SEARCH_GUIDE, ...(lines.length > 0 ? [(fit(lines, MAX_OUTLINE_BYTES + 100) as string[]).join("\n")] : [])];
}

export function describeCatalog(view: View, views: Views): CatalogDescription {
  const methods = Map.groupBy(
    view.scopes.flatMap((scope) => [...scope.methods]),
    ([, { tool }]) => tool,
  );
  const tools = [...view.tools.values()].map((tool) => {
    const { remove: _, ...handle } = tool.handle;
    return {
      ...handle,
      access: views.asksByDefault(tool) ? ("ask" as const) : ("allow" as const),
      methods: methods.get(tool)?.map(([callee]) => callee) ?? [],
    };
  });
  const namespaces = view.scopes.map(({ namespace }) => {
    const { id, globalName, description, prompt } = namespace.definition;
    return { id, globalName, description, prompt };
  });
  return {
    tools,
    namespaces,
    // Most callers want only the tools, and this is nearly all of the cost.
    get declarations() {
      return declarationsOf(view);
    },
  };
}

/** An agent asks on every turn, and mostly of the same tools and scopes. */
const lastDeclared = new WeakMap<View["tools"], { scopes: View["scopes"]; text: string }>();

function declarationsOf(view: View): string {
  const { scopes, tools } = view;
  const last = lastDeclared.get(tools);
  if (last?.scopes.length === scopes.length && scopes.every((scope, index) => scope === last.scopes[index]))
    return last.text;
  const text = declareView(view);
  lastDeclared.set(tools, { scopes, text });
  return text;
}

/** A tool that a namespace reaches is declared only there. */
function declareView({ scopes, tools }: View): string {
  const inNamespace = new Set<Tool>(scopes.flatMap(({ methods }) => [...methods.values()].map(({ tool }) => tool)));
  const loose = [...tools.values()].filter((tool) => !inNamespace.has(tool) && directCallee(tool.name) !== undefined);
  return declare(
    scopes.map(({ namespace: { definition }, members }) => ({ ...definition, members })),
    loose.map(({ handle }) => handle),
  );
}

function oneString(name: string, description: string, optional: Iterable<[string, object]> = []): object {
  const properties = { [name]: { type: "string", description }, ...Object.fromEntries(optional) };
  return { type: "object", properties, required: [name], additionalProperties: false };
}
