// A project that has every plugin of tools, plans, telemetry and chat, and a history of runs.
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { CONFIG, type Project } from "../doors/door.ts";
import { openKernel } from "../doors/library.ts";
import { startModel } from "../engines/model.ts";
import type { Bench } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { parallelCalls } from "./scripts.ts";

/** At scale 1. */
export const USUAL = {
  tools: 300,
  files: 200,
  fileBytes: 300_000,
  rows: 2000,
  calls: 300,
  waitingRuns: 100,
  grants: 100,
};

export interface Sized extends Project {
  scale: number;
  /** A run that made `USUAL.calls` times `scale` calls. */
  runId: string;
  /** The file that `traced` writes. */
  traces: string;
}

const LINE = "export const total = sum(prices);\n";
const body = { content: { "application/json": { schema: { type: "array", items: { type: "object" } } } } };
const SPEC = {
  openapi: "3.1.0",
  info: { title: "Echo", version: "1" },
  paths: {
    "/": { post: { operationId: "echo", requestBody: body, responses: { 200: { description: "", ...body } } } },
  },
};

export async function makeProject(bench: Bench, cleanUp: AsyncDisposableStack, scale: number): Promise<Sized> {
  const root = bench.newFolder();
  writeFileSync(join(root, "large.txt"), "".padEnd(USUAL.fileBytes * scale, LINE));
  for (let index = 0; index < USUAL.files * scale; index++) {
    const folder = join(root, "src", `${Math.floor(index / 10)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${index}.ts`), LINE.repeat(100) + (index % 100 === 0 ? "// TODO\n" : ""));
  }

  const echo = createServer((request, response) =>
    request.pipe(response.setHeader("content-type", "application/json")),
  );
  await once(cleanUp.use(echo).listen(0, "127.0.0.1"), "listening");
  const args = [join(import.meta.dirname, "mcp-server.ts"), `${USUAL.tools * scale}`];
  const plugins = Object.entries({
    workspace: { root },
    mcp: { servers: { depots: { command: process.execPath, args, trusted: true } } },
    openapi: { id: "service", spec: SPEC, baseUrl: `http://127.0.0.1:${(echo.address() as AddressInfo).port}` },
    preview: undefined,
    repair: undefined,
    check: undefined,
    memory: undefined,
    agent: { baseUrl: await startModel(cleanUp), model: "scripted", maxSteps: 1000 },
  }).map(([name, options]) => `(await import(${JSON.stringify(built(name))})).${name}(${JSON.stringify(options)})`);
  const config = join(bench.newFolder(), "postern.config.mjs");
  const traces = join(bench.newFolder(), "traces");
  writeFileSync(traces, "");
  writeFileSync(
    config,
    `import shop from ${JSON.stringify(CONFIG)};
    import { traced } from ${JSON.stringify(join(import.meta.dirname, "traces.ts"))};
    export default {
      plugins: [...shop.plugins, ${plugins}, await traced(${JSON.stringify(traces)})],
      policy: { allow: ["reserveItem", "file_write", "shell_exec_safe", "service_echo"] },
    };`,
  );

  const dataDir = bench.newFolder();
  const kernel = await openKernel({ config: CONFIG, dataDir });
  try {
    const { runId } = await kernel.exec({ code: parallelCalls(USUAL.calls * scale).code });
    // No job's script has these ids, or it would not ask.
    const granted = `for (let id = 1; id <= ${USUAL.grants * scale}; id++) Shop.refundItem({ id: ${USUAL.waitingRuns * scale} + id })`;
    await kernel.exec({ code: granted, onApproval: () => "allow_forever" });
    const waiting = Array.from({ length: USUAL.waitingRuns * scale }, (_, id) => kernel.call("refundItem", { id }));
    await Promise.all(waiting);
    return { config, dataDir, scale, runId, traces };
  } finally {
    await kernel.close();
  }
}
