// A 2025 client can be asked a question only over a connection that the server remembers.
import { randomUUID } from "node:crypto";
import { type Server, WebStandardStreamableHTTPServerTransport as Transport } from "@modelcontextprotocol/server";

/** Few clients say when they leave, so the one that was used longest ago makes room. It has only to connect again. */
const MAX_CONNECTIONS = 256;

/** One token's connections, by `Mcp-Session-Id`. Executions do not depend on them. */
export class Connections {
  readonly #open = new Map<string, Transport>();
  readonly #createServer: () => Server;
  readonly #maxRequestBodySize: number;

  constructor(createServer: () => Server, maxRequestBodySize: number) {
    this.#createServer = createServer;
    this.#maxRequestBodySize = maxRequestBodySize;
  }

  async fetch(request: Request): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id === null) return this.#connect(request);
    const transport = this.#open.get(id);
    if (transport === undefined) {
      const error = { code: -32001, message: "Session not found. Initialize again." };
      return Response.json({ jsonrpc: "2.0", error, id: null }, { status: 404 });
    }
    this.#open.delete(id);
    this.#open.set(id, transport);
    return transport.handleRequest(request);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map((transport) => transport.close()));
  }

  async #connect(request: Request): Promise<Response> {
    const transport: Transport = new Transport({
      sessionIdGenerator: randomUUID,
      maxRequestBodySize: this.#maxRequestBodySize,
      onsessioninitialized: async (id) => {
        this.#open.set(id, transport);
        if (this.#open.size > MAX_CONNECTIONS) await this.#open.values().next().value?.close();
      },
    });
    const server = this.#createServer();
    server.onclose = () => this.#open.delete(transport.sessionId ?? "");
    await server.connect(transport);
    const response = await transport.handleRequest(request);
    if (transport.sessionId === undefined) await server.close();
    return response;
  }
}
