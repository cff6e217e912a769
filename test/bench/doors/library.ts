import { ok } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { AgentPlugin } from "@postern/agent";
import type { Kernel, KernelOptions } from "@postern/kernel";
import { built } from "../harness/built.ts";
import { administered, adminOf, type Open, type Project } from "./door.ts";

const optionsOf = async (config: string): Promise<KernelOptions> => (await import(config)).default;

export async function openKernel({ config, dataDir }: Project): Promise<Kernel> {
  const { createKernel }: typeof import("@postern/kernel") = await import(built("index"));
  return createKernel({ ...(await optionsOf(config)), dataDir });
}

export const library: Open = async (_bench, cleanUp, project) => {
  const kernel = await openKernel(project);
  cleanUp.defer(kernel.close);
  const bot = (await optionsOf(project.config)).plugins?.find((plugin) => plugin?.id === "agent") as AgentPlugin;
  return {
    ...administered(adminOf(kernel, kernel)),
    tools: async () => JSON.stringify((await kernel.describe()).tools),
    async chat(turns) {
      const sessionId = randomUUID();
      for (const { prompt, ending } of turns) ok((await bot.run({ prompt, sessionId })).response.endsWith(ending));
    },
  };
};
