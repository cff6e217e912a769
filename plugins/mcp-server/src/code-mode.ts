// The MCP server itself, whatever the transport.
import { setImmediate as nextTurn } from "node:timers/promises";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
  type Tool,
} from "@modelcontextprotocol/server";
import type { ModelTool, PluginContext } from "@postern/kernel";
import pkg from "../../../package.json" with { type: "json" };
import { showsForms } from "./approvals/question.ts";
import { ToolCalls, type ToolRequest } from "./calls/tool-calls.ts";
import type { Caller, CommonOptions } from "./types.ts";

const PROGRESS_INTERVAL_MS = 5000;

const TITLES: Record<ModelTool["name"], string> = {
  code_mode_exec: "Run a script that calls tools",
  code_mode_wait: "Continue a waiting script",
};

export interface CodeMode {
  /** A server for one connection, or for one request of the 2026 protocol over HTTP. */
  serverFor(caller: Caller, era: ToolRequest["era"]): Server;
  /** Resolves when the calls under way have been answered. */
  answered(): Promise<void>;
}

export function createCodeMode(ctx: PluginContext, { commandLine }: CommonOptions): CodeMode {
  const calls = new ToolCalls(ctx, commandLine);
  const underWay = new Set<Promise<unknown>>();
  // A request waits for the plugins that load after this one, or it would miss their tools and their gates.
  const { promise: loaded, resolve } = Promise.withResolvers<void>();
  ctx.hook("recover", resolve);

  async function call(request: ToolRequest): ReturnType<ToolCalls["handle"]> {
    if (!Object.hasOwn(TITLES, request.name)) {
      const message = `Unknown tool. The tools are ${Object.keys(TITLES).join(" and ")}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    await loaded;
    const progress = reportProgress(request.context);
    const response = calls.handle(request);
    underWay.add(response);
    return response.finally(() => {
      clearInterval(progress);
      underWay.delete(response);
    });
  }

  return {
    serverFor(caller, era) {
      const info = { name: "postern", title: "Postern", version: pkg.version };
      const server = new Server(info, { capabilities: { tools: {} } });
      server.setRequestHandler("tools/list", async () => {
        await loaded;
        return { tools: (await ctx.kernel.modelTools(caller)).map(asMcpTool) };
      });
      server.setRequestHandler("tools/call", ({ params: { name, arguments: args = {} } }, context) => {
        const declared = era === "legacy" ? server.getClientCapabilities() : capabilitiesIn(context);
        return call({ caller, context, name, args, era, elicits: showsForms(declared) });
      });
      return server;
    },
    async answered() {
      await Promise.allSettled(underWay);
      await nextTurn();
    },
  };
}

function capabilitiesIn({ mcpReq }: ServerContext): ClientCapabilities | undefined {
  return (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
}

function asMcpTool({ name, description, input }: ModelTool): Tool {
  return { name, title: TITLES[name], description, inputSchema: input as Tool["inputSchema"] };
}

/** Clients that ask for progress restart their timeout on it, which leaves a person time to answer. */
function reportProgress({ mcpReq }: ServerContext): NodeJS.Timeout | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return setInterval(() => {
    const params = { progressToken, progress: ++progress };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  }, PROGRESS_INTERVAL_MS);
}
