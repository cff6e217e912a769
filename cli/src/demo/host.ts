import { once } from "node:events";
import { createFictionsService, fictions } from "@postern/fictions";
import type { ExecResult } from "@postern/kernel";
import { EXIT, UsageError } from "../exit.ts";
import { withKernel } from "../kernels.ts";

export type HostJob = { code: string } | { executionId: string };

export interface HostReport {
  result: ExecResult;
  /** The methods that the service saw called in this process: evidence that does not rest on the kernel's word. */
  served: string[];
}

/** The demo's child process. It does one job, reports, and stays up until it is killed or its parent lets go. */
export async function host({ dataDir }: { dataDir?: string }): Promise<number> {
  if (!process.send) throw new UsageError("Only the demo starts this command.");
  const released = once(process, "disconnect");
  const [job] = (await once(process, "message")) as [HostJob];
  const served: string[] = [];
  const service = new Proxy(createFictionsService(), {
    get(target, name) {
      served.push(String(name));
      return Reflect.get(target, name);
    },
  });
  return withKernel({ plugins: [fictions({ service })], dataDir, resume: false }, async (kernel) => {
    const result = await ("code" in job ? kernel.exec(job) : kernel.wait(job));
    if (process.connected) process.send?.({ result, served } satisfies HostReport);
    await released;
    return EXIT.ok;
  });
}
