// `node mcp-server.ts <count>`: an MCP server with so many tools, each of which lists orders.
import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { ordersOf } from "./tools.ts";

const tools = Array.from({ length: Number(process.argv[2]) }, (_, index) => ({
  name: `list_${index}`,
  description: `List the orders of depot d${index}x.`,
  annotations: { readOnlyHint: true },
  inputSchema: { type: "object" as const, properties: { count: { type: "integer" } } },
}));

const server = new Server({ name: "depots", version: "1" }, { capabilities: { tools: {} } });
server.setRequestHandler("tools/list", () => ({ tools }));
server.setRequestHandler("tools/call", ({ params }) => ({
  content: [{ type: "text", text: JSON.stringify(ordersOf(Number(params.arguments?.count))) }],
}));
await server.connect(new StdioServerTransport());
