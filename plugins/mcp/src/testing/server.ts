// A real MCP server for tests: `node server.ts <kind> <folder> [port]`. It serves the catalog in `<folder>/main.json`
// (over HTTP, the file named by the path), notes what it is asked in `<folder>/seen`, and does what arguments say.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { type CallToolResult, createMcpHandler, Server, type Tool } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";

export interface Catalog {
  tools: unknown[];
  /** The structured content of each tool that has some. */
  replies?: Record<string, Record<string, unknown>>;
  /** What a tool does when its arguments do not say. */
  orders?: Record<string, Orders>;
  pageSize?: number;
  paging?: "repeat" | "endless" | "emptyAtEnd";
}

interface Orders {
  reply?: CallToolResult;
  fault?: "die" | "hang" | "throw" | "askAgain";
  /** Starts a process that shares the server's pipes, and outlives it. */
  leaveChild?: boolean;
  imageBytes?: number;
  announce?: boolean;
  stderr?: string;
  /** Answers with this variable, or with this header, as an error if `fail` is set. */
  reveal?: string;
  fail?: boolean;
}

const [kind = "", folder = "", port = "0"] = process.argv.slice(2);
const note = (line: string): void => appendFileSync(join(folder, "seen"), `${line}\n`);

function makeServer(path: string, announce?: () => void): Server {
  const catalog = (): Catalog => JSON.parse(readFileSync(join(folder, `${path}.json`), "utf8"));
  const capabilities = { tools: { listChanged: true }, resources: {}, prompts: {} };
  const server = new Server({ name: "test", version: "1" }, { capabilities });

  server.setRequestHandler("tools/list", ({ params }) => {
    const { tools, pageSize = tools.length, paging } = catalog();
    if (paging === "emptyAtEnd") return { tools: tools as Tool[], nextCursor: "" };
    if (paging === "repeat") return { tools: tools as Tool[], nextCursor: "again" };
    // The first cursor is the empty string.
    const page = params?.cursor === undefined ? 0 : Number(params.cursor) + 1;
    const end = (page + 1) * pageSize;
    const next = end < tools.length || paging ? String(page || "") : undefined;
    return { tools: tools.slice(end - pageSize, end) as Tool[], ...(next !== undefined && { nextCursor: next }) };
  });

  server.setRequestHandler("tools/call", async ({ params: { name, arguments: input = {} } }, { mcpReq, http }) => {
    const orders = (input.orders ?? new Map(Object.entries(catalog().orders ?? {})).get(name) ?? {}) as Orders;
    note(`call ${name}`);
    if (orders.leaveChild)
      note(`start ${spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], { stdio: "inherit" }).pid}`);
    if (orders.imageBytes) {
      const data = Buffer.alloc(orders.imageBytes, "0123456").toString("base64");
      return { content: [{ type: "image", mimeType: "image/png", data }] };
    }
    if (orders.stderr) process.stderr.write(orders.stderr);
    if (orders.announce) await (announce ? announce() : server.sendToolListChanged());
    if (orders.fault === "throw") throw new Error("no such table");
    if (orders.fault === "askAgain") return { resultType: "input_required", requestState: "again" } as never;
    if (orders.fault === "die") await sleep(30).then(() => process.exit(1));
    if (orders.fault === "hang") await once(mcpReq.signal, "abort").then(() => note(`cancelled ${name}`));
    const revealed = orders.reveal && (http?.req?.headers.get(orders.reveal) ?? process.env[orders.reveal] ?? "unset");
    const text = revealed || JSON.stringify({ server: path, name, input });
    const structuredContent = new Map(Object.entries(catalog().replies ?? {})).get(name);
    return orders.reply ?? { content: [{ type: "text", text }], structuredContent, isError: orders.fail === true };
  });

  server.setRequestHandler("resources/list", () => ({ resources: [{ uri: "test://a.json", name: "a" }] }));
  server.setRequestHandler("resources/read", ({ params: { uri } }) => ({
    contents: [{ uri, mimeType: "application/json", text: '{"a":1}' }],
  }));
  server.setRequestHandler("prompts/get", ({ params }) => ({
    messages: [{ role: "user", content: { type: "text", text: `Hello, ${params.arguments?.who}` } }],
  }));
  return server;
}

function withSessions(): (request: IncomingMessage, response: ServerResponse) => Promise<unknown> {
  const sessions = new Map<unknown, NodeStreamableHTTPServerTransport>();
  return async (request, response) => {
    const id = request.headers["mcp-session-id"];
    if (id !== undefined) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
    const transport: NodeStreamableHTTPServerTransport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (created) => void sessions.set(created, transport),
    });
    await makeServer(request.url ?? "").connect(transport);
    return transport.handleRequest(request, response);
  };
}

function stateless(): (request: IncomingMessage, response: ServerResponse) => Promise<unknown> {
  const handler = createMcpHandler(
    ({ requestInfo }): Server =>
      makeServer(new URL(requestInfo?.url ?? "").pathname, () => handler.notify.toolsChanged()),
    { legacy: "reject" },
  );
  return toNodeHandler(handler);
}

note(`start ${process.pid}`);
if (kind === "stdio-2025") await makeServer("/main").connect(new StdioServerTransport());
else if (kind === "stdio-2026") serveStdio(() => makeServer("/main"), { legacy: "reject" });
else {
  // On a busy machine, the timer that closes an idle socket would race with a request on it.
  const http = createServer({ keepAliveTimeout: 0 }, kind === "http-2025" ? withSessions() : stateless());
  http.listen(Number(port), "127.0.0.1", () => console.log((http.address() as AddressInfo).port));
  process.stdin.resume().on("end", () => process.exit());
}
