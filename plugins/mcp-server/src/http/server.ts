import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { hostHeaderValidation, originValidation } from "@modelcontextprotocol/node";
import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { type Plugin, type PluginContext, PosternError } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { type CodeMode, createCodeMode } from "../code-mode.ts";
import type { Caller } from "../types.ts";
import { createEndpoint, type Endpoint } from "./endpoint.ts";
import { type HttpOptions, type Settings, settingsFrom } from "./options.ts";
import { authenticator } from "./tokens.ts";

const PATH = "/mcp";
const FLUSH_TIMEOUT_MS = 1000;

/** Serves the two model tools over Streamable HTTP, to holders of a token. */
export function mcpServer(options: HttpOptions): Plugin {
  const settings = settingsFrom(options);
  return {
    id: "mcp-server",
    async setup(ctx) {
      if (!ctx.resumes) return;
      const url = await listen(ctx, createCodeMode(ctx, options), settings);
      options.onListening?.(url);
    },
  };
}

async function listen(ctx: PluginContext, codeMode: CodeMode, settings: Settings): Promise<string> {
  const { host, port } = settings;
  const hostname = isIPv6(host) ? `[${host}]` : host;
  const isOurHost = hostHeaderValidation([...localhostAllowedHostnames(), hostname, ...settings.allowedHosts]);
  const isOurOrigin = originValidation([...localhostAllowedHostnames(), ...settings.allowedOrigins]);
  const authenticate = authenticator(settings.tokens);
  const endpoints = new Map<Caller, Endpoint>();
  const responding = new Set<Promise<unknown>>();

  /** No body is read before the token has been checked. */
  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isOurHost(request, response) || !isOurOrigin(request, response)) return;
    if (request.url?.split("?")[0] !== PATH) return refuse(response, 404, `The MCP endpoint is ${PATH}.`);
    const caller = authenticate(request.headers.authorization);
    if (caller === undefined) {
      response.setHeader("www-authenticate", 'Bearer realm="postern"');
      return refuse(response, 401, "Send a valid token, as Authorization: Bearer <token>.");
    }
    const endpoint = endpoints.getOrInsertComputed(caller, () =>
      createEndpoint(codeMode, caller, settings.maxBodyBytes),
    );
    await endpoint.handle(request, response);
  }

  const server = createServer((request, response) => {
    const done = serve(request, response).catch((err: unknown) => {
      ctx.log.warn({ err }, "An MCP request could not be answered.");
      response.destroy();
    });
    responding.add(done);
    void done.then(() => responding.delete(done));
  });
  await once(server.listen(port, host), "listening").catch((cause: unknown) => {
    const message = `Cannot serve MCP on ${hostname}:${port}: ${messageOf(cause)}. Choose another port or address.`;
    throw new PosternError("invalid_config", message, { cause });
  });
  server.on("error", (err) => ctx.log.error({ err }, "The MCP server could not accept a connection."));

  ctx.onUnload(async () => {
    const closed = once(server.close(), "close");
    await codeMode.answered();
    await Promise.all([...endpoints.values()].map((endpoint) => endpoint.close()));
    await Promise.race([Promise.all(responding), sleep(FLUSH_TIMEOUT_MS, undefined, { ref: false })]);
    server.closeAllConnections();
    await closed;
  });
  return `http://${hostname}:${(server.address() as AddressInfo).port}${PATH}`;
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "content-type": "application/json", connection: "close" });
  response.end(JSON.stringify({ jsonrpc: "2.0", error: { code: -32000, message }, id: null }));
}
