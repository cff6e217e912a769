import { resolve } from "node:path";
import type { Plugin } from "@postern/kernel";

type Make = (options: Record<string, unknown>, configFolder: string) => Promise<Plugin>;

/** The plugins that a JSON config can name without a path. */
export const BUNDLED_PLUGINS = new Map<string, Make>([
  [
    "workspace",
    async ({ root = ".", ...rest }, folder) => {
      const { workspace } = await import("@postern/workspace");
      return workspace({ ...rest, root: typeof root === "string" ? resolve(folder, root) : (root as never) });
    },
  ],
  ["fictions", async (options) => (await import("@postern/fictions")).fictions(options)],
  ["preview", async (options) => (await import("@postern/preview")).preview(options)],
  ["repair", async () => (await import("@postern/repair")).repair()],
  ["check", async (options) => (await import("@postern/check")).check(options)],
  ["memory", async (options) => (await import("@postern/memory")).memory(options)],
  ["nats", async (options) => (await import("@postern/nats")).nats(options as never)],
  ["agent", async (options) => (await import("@postern/agent")).agent(options)],
  ["chat", async (options) => (await import("@postern/chat")).chat(options)],
  ["gateway", async (options) => (await import("@postern/gateway")).gateway(options)],
  ["console", async () => (await import("@postern/console")).webConsole()],
  [
    "mcp",
    async ({ workspaceFolder: given = ".", ...rest }, folder) => {
      const { mcp } = await import("@postern/mcp");
      return mcp({ ...rest, workspaceFolder: typeof given === "string" ? resolve(folder, given) : (given as never) });
    },
  ],
  [
    "openapi",
    async ({ spec, ...rest }, folder) => {
      const { isSpecPath, openapi } = await import("@postern/openapi");
      return openapi({ ...rest, spec: isSpecPath(spec) ? resolve(folder, spec) : spec } as never);
    },
  ],
]);
