import { type NodeMcpRequestHandler, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, isLegacyRequest } from "@modelcontextprotocol/server";
import type { CodeMode } from "../code-mode.ts";
import type { Caller } from "../types.ts";
import { Connections } from "./connections.ts";

export interface Endpoint {
  handle: NodeMcpRequestHandler;
  close(): Promise<unknown>;
}

/** Both protocol generations for one caller. Callers share no endpoint, so none can reach another's connection. */
export function createEndpoint(codeMode: CodeMode, caller: Caller, maxRequestBodySize: number): Endpoint {
  const limit = { maxRequestBodySize };
  const modern = createMcpHandler(() => codeMode.serverFor(caller, "modern"), { ...limit, legacy: "reject" });
  const legacy = new Connections(() => codeMode.serverFor(caller, "legacy"), maxRequestBodySize);
  const fetch = async (request: Request): Promise<Response> =>
    ((await isLegacyRequest(request, undefined, limit)) ? legacy : modern).fetch(request);
  return { handle: toNodeHandler({ fetch }, limit), close: () => Promise.all([modern.close(), legacy.close()]) };
}
