// The default export is what a JSON config loads.
export {
  type HttpOptions,
  mcpServer,
  mcpServer as default,
  mcpStdio,
  type StdioOptions,
  type TokenEntry,
} from "../plugins/mcp-server/src/index.ts";
