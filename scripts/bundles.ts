import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type InlineConfig } from "tsdown";
import { checkBundles } from "../plugins/check/src/bundling.ts";
import { bundleWeb } from "../sandbox/src/guest/web/bundling.ts";
import { consoleBundles } from "./console.ts";
import { compileEagerly } from "./eager.ts";

/** An entry in public/ leaves out what its package exports only to the command line. */
const LIBRARY = {
  index: "kernel/src/index.ts",
  testing: "kernel/src/testing.ts",
  agent: "plugins/agent/src/index.ts",
  "agent-testing": "plugins/agent/src/testing/index.ts",
  nats: "public/nats.ts",
  client: "plugins/nats/src/client/index.ts",
  eval: "plugins/eval/src/index.ts",
  mcp: "plugins/mcp/src/index.ts",
  "mcp-server": "public/mcp-server.ts",
  openai: "plugins/adapters/src/openai.ts",
  "ai-sdk": "plugins/adapters/src/ai-sdk.ts",
  otel: "plugins/otel/src/index.ts",
  openapi: "public/openapi.ts",
  workspace: "plugins/workspace/src/index.ts",
  fictions: "public/fictions.ts",
  chat: "plugins/chat/src/index.ts",
  "chat-client": "plugins/chat-client/src/index.ts",
  gateway: "plugins/gateway/src/index.ts",
  console: "plugins/console/src/index.ts",
  qa: "plugins/qa/src/index.ts",
  "qa-host": "plugins/qa/src/host.ts",
  preview: "plugins/preview/src/index.ts",
  repair: "plugins/repair/src/index.ts",
  check: "plugins/check/src/index.ts",
  memory: "plugins/memory/src/index.ts",
};

const GUEST = "sandbox/dist/guest.iife.js";

/** Package folders of which some code was bundled. */
const bundled = new Set<string>();

const common: InlineConfig = {
  config: false,
  logLevel: "error",
  clean: false,
  hash: false,
  dts: false,
  plugins: [
    {
      name: "note-bundled-packages",
      renderChunk(_, { moduleIds }): void {
        for (const id of moduleIds) {
          const folder = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0];
          if (folder !== undefined) bundled.add(folder);
        }
      },
    },
  ],
};
const sandbox: InlineConfig = { ...common, outDir: "sandbox/dist", deps: { onlyBundle: false } };

export async function bundle(withTypes: boolean): Promise<void> {
  const configs: InlineConfig[] = [
    {
      ...sandbox,
      entry: { guest: "sandbox/src/guest/main.ts" },
      format: "iife",
      globalName: "guest",
      platform: "neutral",
      minify: { mangle: false },
    },
    { ...sandbox, entry: { main: "sandbox/src/child/main.ts" }, format: "cjs" },
    { ...sandbox, entry: { thread: "sandbox/src/child/thread.ts" }, format: "cjs" },
    {
      ...common,
      entry: { ...LIBRARY, cli: "cli/src/bin.ts" },
      fixedExtension: false,
      // Loading TypeBox's several hundred files one by one would take longer than all the rest.
      deps: { onlyBundle: false, alwaysBundle: [/^typebox/] },
    },
    ...consoleBundles(common),
    ...checkBundles(common),
  ];
  if (withTypes) configs.push({ ...common, entry: LIBRARY, fixedExtension: false, dts: { emitDtsOnly: true } });
  for (const config of configs) await build(config);
  writeFileSync("sandbox/dist/web.txt", await bundleWeb(common));
  // Few scripts print, so the formatter is left to be compiled on first use.
  const formatter = readFileSync("sandbox/src/guest/format.ts", "utf8");
  writeFileSync(
    GUEST,
    compileEagerly(readFileSync(GUEST, "utf8"), (name) => formatter.includes(`function ${name}(`)),
  );
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", [...bundled].sort().map(licenseOf).join("\n\n\n"));
}

function licenseOf(folder: string): string {
  const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`${name} (${license})`, ...texts.map((file) => readFileSync(join(folder, file), "utf8").trim())].join("\n\n");
}
