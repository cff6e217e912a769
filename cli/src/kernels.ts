import { createKernel, type Kernel, type KernelOptions, type Policy } from "@postern/kernel";
import { escapeLine, messageOf } from "@postern/protocol";
import { UsageError } from "./exit.ts";
import { isBuiltIn } from "./program.ts";
import { note } from "./terminal/print.ts";

/** For a kernel that is only looked at. */
export const IN_MEMORY = { dataDir: ":memory:", resume: false } as const;

/** The config's kernel with nothing kept: not in a folder, and not in a plugin's store. */
export function inMemory(options: KernelOptions): KernelOptions {
  const plugins = options.plugins?.map((plugin) => (plugin?.openStore ? { ...plugin, openStore: undefined } : plugin));
  return { ...options, ...IN_MEMORY, plugins: plugins ?? [] };
}

/** Lends a kernel, and closes it afterwards. Whatever stops it from starting counts as a mistake in the config. */
export async function withKernel<T>(options: KernelOptions, use: (kernel: Kernel) => Promise<T>): Promise<T> {
  const kernel = await createKernel(options).catch((cause: unknown) => {
    throw new UsageError(messageOf(cause), { cause });
  });
  try {
    for (const { name } of kernel.commands().filter((command) => isBuiltIn(command.name))) {
      note(`warning: A plugin's command "${escapeLine(name)}" is ignored, because that name is built in. Rename it.`);
    }
    return await use(kernel);
  } finally {
    await kernel.close();
  }
}

/** The policy, with the globs of `--allow`. */
export function allowing(policy: Policy | undefined, globs: string[]): Policy {
  return { ...policy, allow: globs.concat(policy?.allow ?? []) };
}
