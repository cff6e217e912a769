import { type Plugin, type PluginContext, PosternError } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { Credentials } from "./credentials/credentials.ts";
import { loadDocument } from "./document/document.ts";
import { type Fields, fieldsOf, textOf, type Warn } from "./document/fields.ts";
import { Exchange, type Settings } from "./http/exchange.ts";
import { requestOf } from "./http/request.ts";
import { globalNameOf } from "./operations/names.ts";
import { type Operation, operationsOf } from "./operations/operations.ts";
import { isRead } from "./operations/routes.ts";
import { checkOptions, type OpenApiOptions } from "./options.ts";
import { shareOf } from "./schemas/reach.ts";

export { isSpecPath } from "./document/document.ts";
export type { OpenApiOptions, Secret, SecretValue } from "./options.ts";

const PROMPT = "A call gives the response's body. An HTTP failure throws an error with `status` and `data`.";

/** Turns an OpenAPI 3.0 or 3.1 document into a namespace with a method for each operation. */
export function openapi(options: OpenApiOptions): Plugin {
  const { baseUrl, ...limits } = checkOptions(options);
  const { id } = options;

  async function read(
    ctx: PluginContext,
  ): Promise<{ title: string; credentials: Credentials; operations: Operation[] }> {
    const warn: Warn = (message) => ctx.log.warn(message);
    try {
      const document = await loadDocument(options.spec, warn);
      // A script that could rewrite `servers` would get the credentials at the next start.
      if (baseUrl === undefined) for (const file of document.files) ctx.protect(file);
      const credentials = new Credentials(document, options);
      const title = textOf(fieldsOf(document.root.info).title);
      return { title, credentials, operations: operationsOf(document, baseUrl, credentials, warn) };
    } catch (cause) {
      throw new PosternError("invalid_config", `The OpenAPI document of "${id}" cannot be used: ${messageOf(cause)}.`, {
        cause,
      });
    }
  }

  return {
    id: `openapi:${id}`,
    async setup(ctx) {
      const { title, credentials, operations } = await read(ctx);
      const toolNames = register(ctx, id, operations, { ...limits, credentials });
      ctx.namespace({
        id,
        globalName: options.globalName ?? globalNameOf(id),
        description: options.description ?? title,
        prompt: PROMPT,
        sharedScope: true,
        createScope: ({ tool }) => Object.fromEntries(toolNames.map(([method, name]) => [method, tool(name)])),
      });
    },
  };
}

/** Gives each operation's method name and tool name. */
function register(ctx: PluginContext, id: string, operations: Operation[], settings: Settings): [string, string][] {
  const inputShare = shareOf(operations.map(({ input }) => input));
  const outputShare = shareOf(operations.map(({ output }) => output));
  const cut = new Set<string>();
  const names = operations.map((operation): [string, string] => {
    const { name, method, path, baseUrl, description } = operation;
    const tool = ctx.tool({
      name: `${id}_${name}`,
      description,
      input: operation.input.within(inputShare, () => cut.add(name)),
      output: operation.output.within(outputShare, () => cut.add(name)),
      checkOutput: false,
      effect: isRead(method) ? "read" : "write",
      ...(method === "DELETE" && { risk: "high" }),
      summarize: () => `${method} ${baseUrl}${path}`,
      // The route too: a new document may give the same name and schemas to another.
      dependsOn: () => ({ baseUrl, operation: `${method} ${path}` }),
      check: (input) => requestOf(operation, input as Fields, settings.credentials.slots),
      execute: (input, call) => new Exchange(operation, settings, call).run(input as Fields),
    });
    return [name, tool.name];
  });
  if (cut.size > 0) {
    ctx.log.warn(
      `The document's schemas are too many for each tool to carry all that it reaches. In ${cut.size} of ` +
        `${operations.length} operations, such as ${[...cut].slice(0, 3).join(", ")}, the most deeply nested values ` +
        "are untyped, and left to the server to check. To type them, load a document with fewer paths.",
    );
  }
  return names;
}
