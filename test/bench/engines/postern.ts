import type { ExecResult, Kernel } from "@postern/kernel";
import config from "../workloads/postern.config.ts";
import type { PosternEngine } from "./engine.ts";

/** An ordinary build has no declarations, so the types are the source's. */
const BUILT_PACKAGE = new URL("../../../dist/index.js", import.meta.url).href;

export async function start(dataDir: string): Promise<PosternEngine> {
  const { createKernel }: typeof import("@postern/kernel") = await import(BUILT_PACKAGE);
  return engineOf(await createKernel({ ...config, dataDir }));
}

export function engineOf(kernel: Kernel): PosternEngine {
  return {
    kernel,
    exec: async ({ code, sessionId }) => completedValue(await kernel.exec({ code, sessionId })),
    close: () => kernel.close(),
  };
}

export function completedValue(result: ExecResult): unknown {
  if (result.status !== "completed") throw new Error(`A script did not complete: ${JSON.stringify(result)}`);
  return result.value;
}
