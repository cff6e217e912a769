import type { ExecResult } from "@postern/protocol";
import { createKernel } from "./kernel.ts";
import type { Plugin } from "./plugins/types.ts";
import type { Kernel, KernelOptions } from "./types.ts";

type TestOptions = Omit<KernelOptions, "plugins">;

/** A real kernel and sandbox that keep nothing and allow every write, unless `options` says otherwise. */
export function testKernel(plugins: Plugin | readonly Plugin[], options: TestOptions = {}): Promise<Kernel> {
  return createKernel({ dataDir: ":memory:", policy: { allow: ["*"] }, ...options, plugins: [plugins].flat() });
}

/** Runs one script in a `testKernel`, and closes it. */
export async function runScript(
  plugins: Plugin | readonly Plugin[],
  code: string,
  options?: TestOptions,
): Promise<ExecResult> {
  const kernel = await testKernel(plugins, options);
  try {
    return await kernel.exec({ code });
  } finally {
    await kernel.close();
  }
}
