// A server's resources and prompts, as tools.
import { type ToolDefinition, Type } from "@postern/kernel";
import { isUnknownMethod } from "../connection/failures.ts";
import { type ListMethod, listAll } from "../connection/paging.ts";
import type { Server } from "../connection/server.ts";
import { NO_TIMEOUT } from "../connection/session.ts";
import type { Artifacts } from "../values/artifacts.ts";
import { promptValue, resourceValue } from "../values/results.ts";

interface Extra {
  readonly method: string;
  readonly capability: "resources" | "prompts";
  readonly tool: ToolDefinition;
}

const text = Type.String();
const optionalText = Type.Optional(text);
const about = { name: text, description: optionalText };
const promptArgument = Type.Object({ ...about, required: Type.Optional(Type.Boolean()) });

const Resource = Type.Object({ uri: text, ...about, mimeType: optionalText });
const Template = Type.Object({ uriTemplate: text, ...about, mimeType: optionalText });
const Prompt = Type.Object({ ...about, arguments: Type.Optional(Type.Array(promptArgument)) });

export function resourceAndPromptTools(server: Server, artifacts: Artifacts): Extra[] {
  const of = `of the ${server.config.name} server`;

  const list = (name: string, method: ListMethod, item: object, description: string): ToolDefinition => ({
    name,
    description,
    input: Type.Object({}),
    output: Type.Array(item),
    execute: (_, { signal }) =>
      server.request({ signal, send: (client) => listAll(client, method, server.log, signal).catch(noneIfUnknown) }),
  });

  const read: ToolDefinition = {
    name: "resources.read",
    description: `Read a resource ${of}: its text, its JSON value, or an artifact.`,
    input: Type.Object({ uri: text }),
    async execute(input, call) {
      const { uri } = input as { uri: string };
      const options = { signal: call.signal, timeout: NO_TIMEOUT, cacheMode: "bypass" } as const;
      const result = await server.request({ ...options, send: (client) => client.readResource({ uri }, options) });
      return resourceValue(result, artifacts.keeperFor(call, "resource"));
    },
  };

  const get: ToolDefinition = {
    name: "prompts.get",
    description: `Fill in a prompt ${of}.`,
    input: Type.Object({ name: text, arguments: Type.Optional(Type.Record(text, text)) }),
    output: Type.Object({
      description: optionalText,
      messages: Type.Array(Type.Object({ role: text, content: Type.Any() })),
    }),
    async execute(input, call) {
      const { name, arguments: values = {} } = input as { name: string; arguments?: Record<string, string> };
      const options = { signal: call.signal, timeout: NO_TIMEOUT };
      const result = await server.request({
        ...options,
        send: (client) => client.getPrompt({ name, arguments: values }, options),
      });
      return promptValue(result, artifacts.keeperFor(call, name));
    },
  };

  const resources = {
    listResources: list("resources.list", "resources/list", Resource, `List the resources ${of}.`),
    listResourceTemplates: list(
      "resources.templates",
      "resources/templates/list",
      Template,
      `List URI templates ${of}.`,
    ),
    readResource: read,
  };
  const prompts = {
    listPrompts: list("prompts.list", "prompts/list", Prompt, `List the prompts ${of}.`),
    getPrompt: get,
  };
  return [
    ...Object.entries(resources).map(([method, tool]): Extra => ({ method, tool, capability: "resources" })),
    ...Object.entries(prompts).map(([method, tool]): Extra => ({ method, tool, capability: "prompts" })),
  ];
}

/** Many servers with resources have no handler for templates. */
function noneIfUnknown(error: unknown): never[] {
  if (isUnknownMethod(error)) return [];
  throw error;
}
