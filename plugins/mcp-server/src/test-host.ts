// For tests: a kernel that serves MCP on loopback, and the official client.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  Client,
  type ElicitRequestFormParams,
  type ElicitResult,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { createKernel, type Kernel, type Plugin } from "@postern/kernel";
import { onTestFinished } from "vitest";
import { type HttpOptions, mcpServer } from "./index.ts";

export const ANN = "token-of-ann-0123456789";
export const BOB = "token-of-bob-0123456789";
export const ERAS = ["2025-11-25", "2026-07-28"] as const;

export type Era = (typeof ERAS)[number];
export type Person = (question: ElicitRequestFormParams, signal: AbortSignal) => ElicitResult | Promise<ElicitResult>;

export interface Host {
  kernel: Kernel;
  url: string;
  dataDir: string;
  /** What `pay`, which asks, and `note`, which does not, were given. */
  written: unknown[];
  /** Each call of `stall` waits here until it is let go. */
  stalled: (() => void)[];
}

export async function startHost(options: Partial<HttpOptions> = {}, dataDir = tempFolder()): Promise<Host> {
  const host = { url: "", dataDir, written: [] as unknown[], stalled: [] as (() => void)[] };
  const bank: Plugin = {
    id: "bank",
    setup(ctx) {
      const input = { type: "object" };
      const execute = (given: unknown): number => host.written.push(given);
      ctx.tool({ name: "pay", description: "Pay someone.", input, execute });
      ctx.tool({ name: "note", description: "Make a note.", input, execute });
      const stall = (_: unknown, { signal }: { signal: AbortSignal }): Promise<unknown> =>
        new Promise((resolve) => {
          host.stalled.push(() => resolve(null));
          signal.addEventListener("abort", () => resolve(null));
        });
      ctx.tool({ name: "stall", description: "Take long.", input, effect: "read", execute: stall });
    },
  };
  const server = mcpServer({
    tokens: [
      { token: ANN, principal: "ann" },
      { token: BOB, principal: "bob" },
    ],
    port: 0,
    commandLine: (...words) => ["postern", ...words].join(" "),
    onListening: (url) => Object.assign(host, { url }),
    ...options,
  });
  const kernel = await createKernel({ plugins: [server, bank], dataDir, policy: { allow: ["note"] } });
  onTestFinished(() => kernel.close());
  return { ...host, kernel };
}

/** With a `person`, the client declares elicitation. */
export async function connect(to: Host | Transport, era: Era, person?: Person, token = ANN): Promise<Client> {
  const client = new Client(
    { name: "test", version: "1" },
    {
      capabilities: person ? { elicitation: {} } : {},
      versionNegotiation: { mode: era === "2025-11-25" ? "legacy" : { pin: era } },
    },
  );
  if (person) {
    client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) =>
      person(params as ElicitRequestFormParams, mcpReq.signal),
    );
  }
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect("kernel" in to ? new StreamableHTTPClientTransport(new URL(to.url), { requestInit }) : to);
  onTestFinished(() => client.close());
  return client;
}

/** What the model reads: of `code_mode_exec` for a script, else of `code_mode_wait`. */
export async function call(client: Client, args: object, signal?: AbortSignal): Promise<Record<string, unknown>> {
  const name = "code" in args ? "code_mode_exec" : "code_mode_wait";
  const { content } = await client.callTool({ name, arguments: { ...args } }, { signal });
  return JSON.parse((content[0] as { text: string }).text);
}

export function choosing(decision: string, reason?: string): ElicitResult {
  return { action: "accept", content: { decision, ...(reason && { reason }) } };
}

function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "postern-mcp-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
