// OpenTelemetry with its real SDK, and a file in which any process can see what was exported.
import { appendFileSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type SpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import type { Plugin } from "@postern/kernel";
import { built } from "../harness/built.ts";

const PATIENCE_MS = 10_000;

/** Writes a line for each run, with the number of its calls' spans. */
export async function traced(file: string): Promise<Plugin> {
  const { otel }: typeof import("../../../plugins/otel/src/index.ts") = await import(built("otel"));
  let calls = 0;
  const counter: SpanProcessor = {
    onStart() {},
    onEnd({ name }) {
      if (name.startsWith("execute_tool")) calls++;
      if (name !== "postern.run") return;
      appendFileSync(file, `${calls}\n`);
      calls = 0;
    },
    async forceFlush() {},
    async shutdown() {},
  };
  return otel({ tracerProvider: new TracerProvider({ spanProcessors: [counter] }) });
}

/** Does `work`, and waits for a trace of so many calls. */
export async function untilTraced(file: string, calls: number, work: () => Promise<void>): Promise<void> {
  const before = readFileSync(file, "utf8").length;
  await work();
  const signal = AbortSignal.timeout(PATIENCE_MS);
  while (!readFileSync(file, "utf8").slice(before).split("\n").includes(`${calls}`)) await sleep(1, 0, { signal });
}
