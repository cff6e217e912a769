// The ways in which users reach a kernel. Each has a kernel of its own, and allows once whatever a script asks.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { ExecResult, Kernel } from "@postern/kernel";
import { obtainNatsServer } from "../../../scripts/nats-server.ts";
import type { Bench } from "../harness/bench.ts";
import { completedValue, start } from "./postern.ts";

/** Runs a script to its end, and gives its value. */
export type Door = (code: string) => Promise<unknown>;
type Open = (bench: Bench, cleanUp: AsyncDisposableStack) => Promise<Door>;

interface Steps extends Pick<Kernel, "exec" | "wait"> {
  approvals: { decide(id: string, decision: "allow_once"): Promise<unknown> };
}

export const CLI = join(import.meta.dirname, "../../../dist/cli.js");
export const CONFIG = join(import.meta.dirname, "../workloads/postern.config.ts");

const commandLine = (dataDir: string, ...args: string[]): string[] => [
  CLI,
  ...args,
  "--config",
  CONFIG,
  "--data-dir",
  dataDir,
];

export const DOORS: Record<string, Open> = {
  async library(bench, cleanUp) {
    const { kernel } = await start(bench.newFolder());
    cleanUp.defer(kernel.close);
    return stepping(kernel);
  },

  async NATS(bench, cleanUp) {
    const built = new URL("../../../dist/client.js", import.meta.url).href;
    const { connect }: typeof import("../../../plugins/nats/src/client/index.ts") = await import(built);
    const folder = bench.newFolder();
    await serve(bench, cleanUp, commandLine(folder, "serve", "--port", "0", "--nats", "local"), /^Serving /, {
      POSTERN_NATS_SERVER: obtainNatsServer(),
    });
    const logIn = async (role: string) => {
      const servers = readFileSync(join(folder, "nats", `${role}.url`), "utf8");
      return cleanUp.adopt(await connect({ servers }), (client) => client.close());
    };
    const [{ exec, wait }, { approvals }] = [await logIn("caller"), await logIn("approver")];
    return stepping({ exec, wait, approvals });
  },

  "MCP on stdio": (bench, cleanUp) =>
    eliciting(
      cleanUp,
      new StdioClientTransport({ command: process.execPath, args: commandLine(bench.newFolder(), "mcp") }),
    ),

  async "MCP on HTTP"(bench, cleanUp) {
    const folder = bench.newFolder();
    const url = await serve(bench, cleanUp, commandLine(folder, "mcp", "--http", "--port", "0"), /(?<=MCP at ).*/);
    const [{ token }] = JSON.parse(readFileSync(join(folder, "mcp-tokens.json"), "utf8"));
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    return eliciting(cleanUp, new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  },

  async CLI(bench) {
    const folder = bench.newFolder();
    const postern = (args: string[], input = ""): Promise<ExecResult> =>
      new Promise<string>((resolve, reject) => {
        const { signal } = bench;
        // A script that waits ends the command with 3.
        execFile(process.execPath, commandLine(folder, ...args, "--json"), { signal }, (error, stdout) =>
          error && error.code !== 3 ? reject(error) : resolve(stdout),
        ).stdin?.end(input);
      }).then(JSON.parse);
    return stepping({
      exec: ({ code }) => postern(["run", "-"], code),
      wait: ({ executionId }) => postern(["run", "--resume", executionId]),
      approvals: { decide: (id) => postern(["approvals", "allow", id]) },
    });
  },
};

function stepping(steps: Steps): Door {
  return async (code) => {
    let result = await steps.exec({ code });
    while (result.status === "waiting") {
      for (const { id } of result.approvals) await steps.approvals.decide(id, "allow_once");
      result = await steps.wait({ executionId: result.executionId });
    }
    return completedValue(result);
  };
}

async function eliciting(cleanUp: AsyncDisposableStack, transport: Transport): Promise<Door> {
  const client = new Client({ name: "bench", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { decision: "allow_once" } }));
  await client.connect(transport);
  cleanUp.defer(() => client.close());
  const call = async (name: string, args: Record<string, string>) =>
    (await client.callTool({ name, arguments: args })).structuredContent as ExecResult;
  return async (code) => {
    let result = await call("code_mode_exec", { code });
    while (result.status === "waiting") result = await call("code_mode_wait", { executionId: result.executionId });
    return completedValue(result);
  };
}

/** Starts a server, and gives the first match of `ready` in what it prints. */
function serve(
  { signal }: Bench,
  cleanUp: AsyncDisposableStack,
  args: string[],
  ready: RegExp,
  env: NodeJS.ProcessEnv = {},
): Promise<string> {
  const server = spawn(process.execPath, args, { signal, env: { ...process.env, ...env } });
  const closed = once(server, "close");
  cleanUp.defer(async () => {
    server.kill();
    await closed;
  });
  return new Promise((resolve, reject) => {
    const lines: string[] = [];
    for (const input of [server.stdout, server.stderr]) {
      createInterface({ input }).on("line", (line) => {
        lines.push(line);
        const match = ready.exec(line);
        if (match) resolve(match[0]);
      });
    }
    closed.then(() => reject(new Error(`postern ${args[1]} ended:\n${lines.join("\n")}`)), reject);
  });
}
