import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { ExecResult } from "@postern/kernel";
import { CLI, flagsOf, serve } from "./command.ts";
import type { Door, Open } from "./door.ts";

export const mcpOnStdio: Open = (_bench, cleanUp, project) =>
  eliciting(cleanUp, new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...flagsOf(project)] }));

export const mcpOnHttp: Open = async (bench, cleanUp, project) => {
  const url = await serve(bench, cleanUp, ["mcp", "--http", ...flagsOf(project)], /(?<=MCP at ).*/);
  const [{ token }] = JSON.parse(readFileSync(join(project.dataDir, "mcp-tokens.json"), "utf8"));
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return eliciting(cleanUp, new StreamableHTTPClientTransport(new URL(url), { requestInit }));
};

async function eliciting(cleanUp: AsyncDisposableStack, transport: Transport): Promise<Door> {
  const client = new Client({ name: "bench", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { decision: "allow_once" } }));
  await client.connect(transport);
  cleanUp.defer(() => client.close());
  const call = async (name: string, args: Record<string, unknown>) =>
    (await client.callTool({ name, arguments: args })).structuredContent as ExecResult;
  return {
    async exec(request) {
      let result = await call("code_mode_exec", request);
      while (result.status === "waiting") result = await call("code_mode_wait", { executionId: result.executionId });
      return result;
    },
    tools: async () => JSON.stringify(await client.listTools(undefined, { cacheMode: "bypass" })),
  };
}
