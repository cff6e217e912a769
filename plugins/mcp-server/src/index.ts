export { DEFAULT_PORT, type HttpOptions, type TokenEntry } from "./http/options.ts";
// The default export is what a JSON config loads.
export { mcpServer, mcpServer as default } from "./http/server.ts";
export { mcpStdio, type StdioOptions } from "./stdio.ts";
export type { CommandLine } from "./types.ts";
