export { DEFAULT_PORT, type HttpOptions, type TokenEntry } from "./http/options.ts";
export { mcpServer } from "./http/server.ts";
export { mcpStdio, type StdioOptions } from "./stdio.ts";
export type { CommandLine } from "./types.ts";
