import { type Command, Option } from "commander";
import type { ConfigFlags } from "../../config/load.ts";
import { collect, wholeNumber } from "../../flags.ts";

export interface McpFlags extends ConfigFlags {
  servers?: string;
  principal?: string;
  session?: string;
  http?: boolean;
  port?: number;
  host?: string;
  tokens?: string;
  allowHost?: string[];
  allowOrigin?: string[];
}

export function declareMcp(command: Command): Command {
  const forStdio = (flags: string, description: string): Option => new Option(flags, description).conflicts("http");
  return command
    .description("serve code mode to an MCP host, on standard input and output or over HTTP")
    .option("--servers <file>", "a host's mcpServers file, whose servers scripts can call")
    .addOption(forStdio("--principal <name>", 'on whose behalf scripts run (default: "local")'))
    .addOption(forStdio("--session <id>", 'the session (default: "mcp")'))
    .optionsGroup("Over HTTP:")
    .option("--http", "serve Streamable HTTP, to holders of a token")
    .option("--port <number>", "0 for any free port (default: 7878)", wholeNumber(0))
    .option("--host <address>", "where to listen (default: 127.0.0.1)")
    .option("--tokens <file>", "tokens and their principals (default: mcp-tokens.json, made in the data folder)")
    .option("--allow-host <name>", "also accept this name in Host; repeatable", collect)
    .option("--allow-origin <name>", "also accept requests from this site; repeatable", collect);
}
