import { once } from "node:events";
import { resolve } from "node:path";
import { Writable } from "node:stream";
import type { Kernel } from "@postern/kernel";
import { type CommandLine, DEFAULT_PORT, mcpServer, mcpStdio } from "@postern/mcp-server";
import { escapeLine, shellQuote } from "@postern/protocol";
import type { Config } from "../../config/load.ts";
import { EXIT, UsageError } from "../../exit.ts";
import { catchInterrupts } from "../../interrupt.ts";
import { withKernel } from "../../kernels.ts";
import { note } from "../../terminal/print.ts";
import type { McpFlags } from "./declare.ts";
import { loadMcpConfig } from "./setup.ts";
import { readTokens, tokensFile } from "./tokens.ts";

export async function serve(flags: McpFlags): Promise<number> {
  const { http, port, host, tokens, allowHost, allowOrigin } = flags;
  if (!http && (port ?? host ?? tokens ?? allowHost ?? allowOrigin) !== undefined) {
    throw new UsageError("--port, --host, --tokens, --allow-host and --allow-origin go with --http.");
  }
  // Before the config loads, since it may print too.
  const output = http ? undefined : takeStandardOutput();
  const located = { ...flags, tokens: tokens && resolve(tokens) };
  const config = await loadMcpConfig(located, http ? (port ?? DEFAULT_PORT) : undefined);

  return withKernel({ ...config.options, resume: true }, async (kernel) => {
    const interrupted = catchInterrupts();
    const stopped = Promise.withResolvers<unknown>();
    void once(interrupted, "abort").then(stopped.resolve);
    if (http) await listen(kernel, located, config);
    else {
      const { principal, session: sessionId } = flags;
      const onClose = (): void => stopped.resolve(undefined);
      await kernel.load(mcpStdio({ principal, sessionId, output, onClose, commandLine: commandLineFor(config) }));
      if (process.stdin.isTTY) note("Serving MCP on standard input and output. This command is for a host to start.");
    }
    await stopped.promise;
    return interrupted.aborted ? interrupted.reason : EXIT.ok;
  }).finally(() => output && new Promise((flushed) => output.end(flushed)));
}

function listen(kernel: Kernel, flags: McpFlags, config: Config): Promise<unknown> {
  const file = tokensFile(flags.tokens, config.options.dataDir);
  const onListening = (url: string): void => {
    if (!/^(127\.[\d.]+|localhost|\[::1\])$/.test(new URL(url).hostname)) {
      note("warning: Other machines can reach this address, and tokens cross in clear. Put a TLS proxy in front.");
    }
    note(`Serving MCP at ${url}\nClients send "Authorization: Bearer <token>", with a token from ${escapeLine(file)}`);
  };
  const { port, host, allowHost: allowedHosts, allowOrigin: allowedOrigins } = flags;
  const commandLine = commandLineFor(config);
  return kernel.load(
    mcpServer({ tokens: readTokens(file), port, host, allowedHosts, allowedOrigins, commandLine, onListening }),
  );
}

/** The person's shell has another folder and another PATH than the host gave this process, so all is spelled out. */
function commandLineFor({ file, options: { dataDir } }: Config): CommandLine | undefined {
  if (dataDir === ":memory:") return undefined;
  const place = ["--data-dir", dataDir, ...(file === undefined ? [] : ["--config", file])];
  return (...words) => [process.execPath, process.argv[1] as string, ...words, ...place].map(shellQuote).join(" ");
}

/** Gives the only way left to standard output. What anything else writes there goes to standard error. */
function takeStandardOutput(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  return new Writable({ write: (chunk, _, done) => void write(chunk, done) }).on("error", () => {});
}
