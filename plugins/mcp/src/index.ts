import { writeFile } from "node:fs/promises";
import { type Plugin, type PluginContext, PosternError, validated } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { mcpScope } from "./catalog/scope.ts";
import { ServerTools } from "./catalog/server-tools.ts";
import { declaredServers } from "./config/files.ts";
import { type McpOptions, Options } from "./config/options.ts";
import { resolveServer, type ServerConfig } from "./config/resolve.ts";
import { type Artifact, Artifacts, type Owner } from "./values/artifacts.ts";

export type { McpOptions, ServerEntry } from "./config/options.ts";
export type { Artifact, ArtifactReference } from "./values/artifacts.ts";

export interface McpService {
  /** The bytes behind an `artifact` event's `uri`. Pass the `owner` whenever the URI came over a network. */
  readArtifact(uri: string, owner?: Owner): Promise<Artifact>;
}

declare module "@postern/kernel" {
  interface Services {
    mcp: McpService;
  }
}

const PROMPT = `Methods return plain values, and throw when the tool fails. An image or a file comes as { type, name, mimeType, size, uri }.`;

/** The tools, resources and prompts of MCP servers, as `MCP.<server>.<tool>()`. */
export function mcp(options: McpOptions = {}): Plugin & McpService {
  const settings = validated(Options, options, "mcp options", "invalid_config");
  let service: McpService | undefined;
  return {
    id: "mcp",
    async setup(ctx) {
      const artifacts = new Artifacts(ctx);
      service = { readArtifact: (uri, owner) => artifacts.read(uri, owner) };
      ctx.provide("mcp", service);
      addArtifactCommand(ctx, service);
      await addServers(ctx, settings, artifacts);
    },
    async readArtifact(uri, owner) {
      if (service === undefined) throw new PosternError("closed", "The mcp plugin has not been loaded.");
      return service.readArtifact(uri, owner);
    },
  };
}

async function addServers(ctx: PluginContext, options: Options, artifacts: Artifacts): Promise<void> {
  const offers = new Map(
    usableServers(ctx, options).map((config) => [
      config.name,
      new ServerTools(ctx, config, artifacts, options.startupTimeoutMs),
    ]),
  );
  const servers = [...offers.values()].map(({ server }) => server);
  const extras = new Map(servers.length > 0 ? [["readArtifact", artifacts.registerTool()]] : []);
  ctx.namespace({
    id: "mcp",
    globalName: "MCP",
    description: "The tools of MCP servers.",
    prompt: PROMPT,
    sharedScope: true,
    createScope: (context) => mcpScope(offers, extras, context),
  });
  ctx.hook("beforeExecution", () => {
    for (const server of servers) server.wake();
  });
  ctx.onUnload(() => Promise.all(servers.map((server) => server.close())));
  await Promise.all(servers.map((server) => server.load()));
}

/** A server whose entry needs something that this machine lacks is left out, with a warning. */
function usableServers(ctx: PluginContext, options: Options): ServerConfig[] {
  return declaredServers(options, ctx.protect).flatMap((declared) => {
    try {
      const config = resolveServer(declared, ctx.protect);
      ctx.conceal(config.secrets.values);
      return [config];
    } catch (error) {
      ctx.log.warn(`MCP server ${JSON.stringify(declared.name)} is left out: ${messageOf(error)}`);
      return [];
    }
  });
}

function addArtifactCommand(ctx: PluginContext, service: McpService): void {
  ctx.command({
    name: "artifact",
    description: "Save an image or a file that an MCP server returned.",
    arguments: "<uri> <file>",
    async run({ args: [uri = "", file = ""] }) {
      await writeFile(file, (await service.readArtifact(uri)).data);
    },
  });
}
