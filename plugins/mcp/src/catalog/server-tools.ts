import type { Tool } from "@modelcontextprotocol/client";
import type { PluginContext, ToolCall, ToolDefinition, ToolHandle } from "@postern/kernel";
import { codeOf, messageOf } from "@postern/protocol";
import type { Address, ServerConfig } from "../config/resolve.ts";
import { type Listing, Server } from "../connection/server.ts";
import { ServerLog } from "../connection/server-log.ts";
import { NO_TIMEOUT } from "../connection/session.ts";
import { asSent } from "../connection/wire.ts";
import { type Fields, isFields, textOr } from "../json.ts";
import type { Artifacts } from "../values/artifacts.ts";
import { errorText, toolValue } from "../values/results.ts";
import { resourceAndPromptTools } from "./resources.ts";
import { usableSchema } from "./schemas.ts";
import type { Offer } from "./scope.ts";
import { digest, prefixOf, toolName } from "./tool-names.ts";

const ANY_OBJECT = { type: "object" };

/** What the kernel is told of a tool. A listing that leaves this the same leaves the tool alone. */
type Description = Pick<ToolDefinition, "description" | "effect" | "idempotent" | "risk"> & {
  input: unknown;
  output: unknown;
};

/** Keeps the kernel's tools for one server in step with what that server lists. */
export class ServerTools implements Offer {
  readonly server: Server;
  readonly tools = new Map<string, { handle: ToolHandle; described: string }>();
  readonly extras = new Map<string, ToolHandle>();
  readonly #ctx: PluginContext;
  readonly #artifacts: Artifacts;
  readonly #prefix: string;
  readonly #dependsOn: () => unknown;
  #hasListed = false;

  constructor(ctx: PluginContext, config: ServerConfig, artifacts: Artifacts, startupTimeoutMs: number) {
    this.server = new Server(config, new ServerLog(ctx, config), startupTimeoutMs, (listing) => this.#sync(listing));
    this.#ctx = ctx;
    this.#artifacts = artifacts;
    this.#prefix = prefixOf(config.name);
    const identity = { server: config.name, address: digest(JSON.stringify(placeOf(config.address))) };
    this.#dependsOn = () => identity;
  }

  #sync({ tools, capabilities }: Listing): void {
    const { config, log } = this.server;
    const listed = new Map<string, Fields>();
    for (const tool of tools) {
      const { name } = tool;
      if (typeof name !== "string") log.warn("lists a tool with no name, which is left out.");
      else if (listed.has(name)) log.warn(`lists the tool ${JSON.stringify(name)} twice. The first is used.`);
      else if (config.offers(name)) listed.set(name, tool);
    }
    if (!this.#hasListed) this.#warnOfUnknownNames(tools);
    this.#hasListed = true;
    for (const name of this.tools.keys()) if (!listed.has(name)) this.#remove(name);
    for (const [name, tool] of listed) {
      try {
        const description = describe(tool, config.trusted);
        const described = JSON.stringify(description);
        if (this.tools.get(name)?.described === described) continue;
        this.#remove(name);
        this.tools.set(name, { handle: this.#register(name, description), described });
      } catch (error) {
        // A plugin that is being unloaded can register nothing, and that is no fault of the tool.
        if (codeOf(error) === "closed") return;
        log.warn(`has a tool that cannot be used, ${JSON.stringify(name)}: ${messageOf(error)}`);
      }
    }
    for (const { method, capability, tool } of resourceAndPromptTools(this.server, this.#artifacts)) {
      if (!capabilities[capability] || this.extras.has(method)) continue;
      this.extras.set(method, this.#ctx.tool({ ...tool, name: this.#prefix + tool.name, effect: "read" }));
    }
  }

  /** A misspelt exclusion would otherwise leave its tool on offer without a word. */
  #warnOfUnknownNames(tools: Listing["tools"]): void {
    const { config, log } = this.server;
    const unknown = config.namedTools.filter((name) => !tools.some((tool) => tool.name === name));
    if (unknown.length === 0) return;
    log.warn(`does not list ${JSON.stringify(unknown)}, which its entry includes or excludes. Check the spelling.`);
  }

  #remove(name: string): void {
    this.tools.get(name)?.handle.remove();
    this.tools.delete(name);
  }

  /** A schema that the kernel refuses is dropped, with a warning. The server still checks its own input. */
  #register(name: string, { input, output, ...rest }: Description): ToolHandle {
    let refusal: unknown;
    const choices = [
      { input, output },
      { input, lost: "output" },
      { input: ANY_OBJECT, output, lost: "input" },
      { input: ANY_OBJECT, lost: "input and output" },
    ];
    for (const { lost, ...schemas } of choices) {
      try {
        if (!allowsObjects(schemas.input)) throw new Error("MCP's arguments are always an object.");
        const handle: ToolHandle = this.#ctx.tool({
          ...rest,
          name: toolName(this.#prefix, name),
          input: schemas.input as object,
          ...(schemas.output !== undefined && { output: schemas.output as object }),
          dependsOn: this.#dependsOn,
          execute: (args, call) => this.#call(name, handle, args as Fields, call),
        });
        const consequence = `so its ${lost} is not checked: ${messageOf(refusal)}`;
        if (lost) this.server.log.warn(`has a bad schema on the tool ${JSON.stringify(name)}, ${consequence}`);
        return handle;
      } catch (error) {
        refusal ??= error;
      }
    }
    throw refusal;
  }

  async #call(name: string, handle: ToolHandle, input: Fields, call: ToolCall): Promise<unknown> {
    const { signal } = call;
    // Given a definition, the SDK never sends the call a second time. The kernel checks the output.
    const toolDefinition = { name, inputSchema: handle.input } as Tool;
    const result = await this.server.request({
      signal,
      check: () => {
        if (this.tools.get(name)?.handle.effect === handle.effect) return;
        throw new Error(this.server.log.sentence(`has removed or changed ${JSON.stringify(name)}. It was not called.`));
      },
      send: async (client) =>
        asSent(await client.callTool({ name, arguments: input }, { signal, timeout: NO_TIMEOUT, toolDefinition })),
    });
    if (result.isError === true) throw new Error(this.server.config.secrets.scrub(errorText(result)));
    return toolValue(result, handle.output, this.#artifacts.keeperFor(call, name));
  }
}

function describe(tool: Fields, trusted: boolean): Description {
  const hints = isFields(tool.annotations) ? tool.annotations : {};
  const isRead = trusted && hints.readOnlyHint === true;
  return {
    description: textOr(tool.description, "") || textOr(tool.title, textOr(hints.title, "")),
    input: usableSchema(tool.inputSchema ?? ANY_OBJECT),
    output: usableSchema(tool.outputSchema ?? undefined),
    effect: isRead ? "read" : "write",
    idempotent: trusted && hints.idempotentHint === true,
    // Believing this hint can only make an approver more careful.
    ...(!isRead && hints.destructiveHint === true && { risk: "high" }),
  };
}

function allowsObjects(schema: unknown): boolean {
  return !isFields(schema) || [schema.type ?? "object"].flat().includes("object");
}

/** Leaves out headers and the environment, so that a renewed token voids no approval. */
function placeOf(address: Address): unknown {
  return address.kind === "stdio" ? [address.command, address.args, address.cwd] : address.url;
}
