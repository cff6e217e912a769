// The ways in which users reach a kernel. Each has a kernel of its own, and allows once whatever a script asks.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Approval, ExecResult, Kernel, PosternEvent, Run } from "@postern/kernel";
import type { Client as BusClient } from "../../../plugins/nats/src/client/index.ts";
import { obtainNatsServer } from "../../../scripts/nats-server.ts";
import type { Bench } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { completedValue } from "./postern.ts";

export interface Door {
  /** Runs a script to its end, and gives its value. */
  run(code: string): Promise<unknown>;
  /** MCP has none. */
  records?: Records;
  /** What it lists of the catalog, as text. NATS lists none. */
  tools?(): Promise<string>;
}

export interface Records {
  /** Of a run that has ended. */
  events(runId: string): Promise<PosternEvent[]>;
  runs(limit: number): Promise<Run[]>;
  approvals(): Promise<Approval[]>;
}

/** A config file, and a data folder that no other door has. */
export interface Project {
  config: string;
  dataDir: string;
}

type Open = (bench: Bench, cleanUp: AsyncDisposableStack, project: Project) => Promise<Door>;

interface Steps extends Pick<Kernel, "exec" | "wait"> {
  approvals: { decide(id: string, decision: "allow_once"): Promise<unknown> };
}

export const CLI = join(import.meta.dirname, "../../../dist/cli.js");
export const CONFIG = join(import.meta.dirname, "../workloads/postern.config.ts");

const commandLine = ({ config, dataDir }: Project, ...args: string[]): string[] => [
  CLI,
  ...args,
  "--config",
  config,
  "--data-dir",
  dataDir,
];

export async function openKernel({ config, dataDir }: Project): Promise<Kernel> {
  const { createKernel }: typeof import("@postern/kernel") = await import(built("index"));
  return createKernel({ ...(await import(config)).default, dataDir });
}

export const DOORS: Record<string, Open> = {
  async library(_bench, cleanUp, project) {
    const kernel = await openKernel(project);
    cleanUp.defer(kernel.close);
    const tools = async () => JSON.stringify((await kernel.describe()).tools);
    return { run: stepping(kernel), records: recordsOf(kernel), tools };
  },

  async NATS(bench, cleanUp, project) {
    const { connect }: typeof import("../../../plugins/nats/src/client/index.ts") = await import(built("client"));
    await serve(bench, cleanUp, commandLine(project, "serve", "--port", "0", "--nats", "local"), /^Serving /, {
      POSTERN_NATS_SERVER: obtainNatsServer(),
    });
    const logIn = async (role: string) => {
      const servers = readFileSync(join(project.dataDir, "nats", `${role}.url`), "utf8");
      return cleanUp.adopt(await connect({ servers }), (client) => client.close());
    };
    const [{ exec, wait }, approver] = [await logIn("caller"), await logIn("approver")];
    return { run: stepping({ exec, wait, approvals: approver.approvals }), records: recordsOf(approver) };
  },

  "MCP on stdio": (_bench, cleanUp, project) =>
    eliciting(cleanUp, new StdioClientTransport({ command: process.execPath, args: commandLine(project, "mcp") })),

  async "MCP on HTTP"(bench, cleanUp, project) {
    const url = await serve(bench, cleanUp, commandLine(project, "mcp", "--http", "--port", "0"), /(?<=MCP at ).*/);
    const [{ token }] = JSON.parse(readFileSync(join(project.dataDir, "mcp-tokens.json"), "utf8"));
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    return eliciting(cleanUp, new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  },

  async CLI({ signal }, _cleanUp, project) {
    const printed = (args: string[], input = ""): Promise<string> =>
      new Promise((resolve, reject) => {
        const options = { signal, maxBuffer: Number.POSITIVE_INFINITY };
        // A script that waits ends the command with 3.
        execFile(process.execPath, commandLine(project, ...args), options, (error, stdout) =>
          error && error.code !== 3 ? reject(error) : resolve(stdout),
        ).stdin?.end(input);
      });
    const postern = (args: string[], input?: string) => printed([...args, "--json"], input).then(JSON.parse);
    return {
      run: stepping({
        exec: ({ code }) => postern(["run", "-"], code),
        wait: ({ executionId }) => postern(["run", "--resume", executionId]),
        approvals: { decide: (id) => postern(["approvals", "allow", id]) },
      }),
      records: {
        async events(runId) {
          const lines = (await printed(["events", "--run", runId, "--json"])).trim().split("\n");
          return lines.map((line) => JSON.parse(line));
        },
        runs: (limit) => postern(["runs", "--limit", `${limit}`]),
        approvals: async () => (await postern(["approvals", "list"])).approvals,
      },
      tools: () => printed(["tools"]),
    };
  },
};

function recordsOf({ events, runs, approvals }: Kernel | BusClient): Records {
  return {
    // Followed, since the bus may not have them all yet.
    async events(runId) {
      const seen: PosternEvent[] = [];
      for await (const event of events.follow({ runId })) {
        seen.push(event as PosternEvent);
        if (event.type === "run_state_changed" && event.payload.to === "done") break;
      }
      return seen;
    },
    runs: (limit) => runs.list({ limit }),
    approvals: () => approvals.pending(),
  };
}

function stepping(steps: Steps): Door["run"] {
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
  return {
    async run(code) {
      let result = await call("code_mode_exec", { code });
      while (result.status === "waiting") result = await call("code_mode_wait", { executionId: result.executionId });
      return completedValue(result);
    },
    tools: async () => JSON.stringify(await client.listTools(undefined, { cacheMode: "bypass" })),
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
