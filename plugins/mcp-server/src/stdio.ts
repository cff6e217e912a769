import type { Readable, Writable } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Plugin } from "@postern/kernel";
import { createCodeMode } from "./code-mode.ts";
import type { CommonOptions } from "./types.ts";

export interface StdioOptions extends CommonOptions {
  /** "local" when left out. */
  principal?: string | undefined;
  /** "mcp" when left out. It stays the same across restarts, so that a host can wait on an earlier execution. */
  sessionId?: string | undefined;
  /** The process's own streams when left out. */
  input?: Readable | undefined;
  output?: Writable | undefined;
  /** Called when the connection has ended. Close the kernel then. */
  onClose?: (() => void) | undefined;
}

/** Serves the two model tools to the process that started this one. */
export function mcpStdio(options: StdioOptions = {}): Plugin {
  const { principal = "local", sessionId = "mcp", input, output, onClose } = options;
  return {
    id: "mcp-stdio",
    setup(ctx) {
      if (!ctx.resumes) return;
      const codeMode = createCodeMode(ctx, options);
      const transport = new StdioServerTransport(input, output);
      const connection = serveStdio(({ era }) => codeMode.serverFor({ principal, sessionId }, era), {
        transport,
        onerror: (err) => ctx.log.warn({ err }, "A message from the MCP host could not be handled."),
      });
      const { onclose } = transport;
      transport.onclose = () => {
        onclose?.();
        onClose?.();
      };
      ctx.onUnload(async () => {
        await codeMode.answered();
        await connection.close();
      });
    },
  };
}
