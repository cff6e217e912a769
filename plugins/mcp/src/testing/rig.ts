// Starts test servers and kernels, and ends them with the test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Kernel, KernelOptions } from "@postern/kernel";
import { testKernel } from "@postern/kernel/testing";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { type McpOptions, type McpService, mcp, type ServerEntry } from "../index.ts";
import type { Catalog } from "./server.ts";

const WARN = 40;

export const KINDS = ["stdio-2025", "stdio-2026", "http-2025", "http-2026"] as const;

export interface TestServer {
  readonly entry: ServerEntry;
  /** Sets the catalog. Over HTTP, each `path` is a server of its own. */
  list(catalog: Catalog, path?: string): void;
  /** What follows the word in each note of that kind. */
  seen(word: "start" | "call" | "cancelled"): string[];
  /** Starts an HTTP server again on its port. One on stdio is started by the plugin. */
  revive(): Promise<void>;
}

export interface Host {
  readonly kernel: Kernel;
  readonly plugin: McpService;
  readonly log: { level: number; msg: string }[];
  warnings(): string[];
  /** The script's value. Throws if it does not complete. */
  run(code: string): Promise<unknown>;
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "postern-mcp-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function toolsNamed(...names: string[]): object[] {
  return names.map((name) => ({ name, inputSchema: { type: "object" } }));
}

export async function testServer(kind: (typeof KINDS)[number], catalog: Catalog): Promise<TestServer> {
  const folder = scratchFolder();
  const args = [join(import.meta.dirname, "server.ts"), kind, folder];
  const list: TestServer["list"] = (it, path = "main") =>
    writeFileSync(join(folder, `${path}.json`), JSON.stringify(it));
  const seen: TestServer["seen"] = (word) =>
    readFileSync(join(folder, "seen"), "utf8").match(new RegExp(`(?<=^${word} ).*`, "gm")) ?? [];
  list(catalog);
  if (kind.startsWith("stdio"))
    return { entry: { command: process.execPath, args }, list, seen, revive: async () => {} };
  let port = "0";
  const revive = async (): Promise<void> => {
    const child = spawn(process.execPath, [...args, port], { stdio: ["pipe", "pipe", "inherit"] });
    onTestFinished(() => void child.kill());
    port = String(await once(child.stdout, "data")).trim();
  };
  await revive();
  return { entry: { url: `http://127.0.0.1:${port}/main` }, list, seen, revive };
}

/** Every write is allowed, unless `kernelOptions` has a policy. */
export async function openHost(
  options: McpOptions,
  { plugins = [], ...kernelOptions }: KernelOptions = {},
): Promise<Host> {
  const log: Host["log"] = [];
  const logger = pino({ level: "info" }, { write: (line) => void log.push(JSON.parse(line)) });
  const plugin = mcp(options);
  const kernel = await testKernel([plugin, ...plugins], { logger, ...kernelOptions });
  onTestFinished(() => kernel.close());
  return {
    kernel,
    plugin,
    log,
    warnings: () => log.filter(({ level }) => level >= WARN).map(({ msg }) => msg),
    async run(code) {
      const result = await kernel.exec({ code });
      if (result.status === "completed") return result.value;
      throw new Error(JSON.stringify([await kernel.approvals.unresolved(), result]));
    },
  };
}
