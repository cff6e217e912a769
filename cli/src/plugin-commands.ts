import type { Command as PluginCommand } from "@postern/kernel";
import { escapeText, messageOf } from "@postern/protocol";
import type { Command } from "commander";
import { type ConfigFlags, loadConfig } from "./config/load.ts";
import { EXIT, UsageError } from "./exit.ts";
import { catchInterrupts } from "./interrupt.ts";
import { inMemory, withKernel } from "./kernels.ts";
import { isBuiltIn } from "./program.ts";
import { note } from "./terminal/print.ts";

/**
 * Adds the commands that the config's plugins register. They are looked up on a kernel that keeps nothing, so that
 * `--help` or a mistyped name neither makes a data folder nor resumes an execution.
 */
export async function mountPluginCommands(program: Command, { helpOnly }: { helpOnly: boolean }): Promise<void> {
  try {
    const { options } = await loadConfig(program.opts<ConfigFlags>());
    const commands = await withKernel(inMemory(options), async (kernel) => kernel.commands());
    for (const declared of commands.filter(({ name }) => !isBuiltIn(name))) {
      const command = declare(program, declared);
      command.action(async () => {
        process.exitCode = await withKernel(options, async (kernel) => {
          const live = kernel.commands().find(({ name }) => name === declared.name);
          if (!live) throw new UsageError(`No plugin registers the command "${declared.name}" any more.`);
          const code = await live.run({ args: command.args, options: command.opts(), signal: catchInterrupts() });
          return Number.isInteger(code) ? (code as number) : EXIT.ok;
        });
      });
    }
  } catch (error) {
    if (!helpOnly) throw error;
    note(`warning: The plugins' commands are not listed. ${escapeText(messageOf(error))}`);
  }
}

function declare(program: Command, declared: PluginCommand): Command {
  const command = program.command(declared.name).description(declared.description).helpGroup("Plugin commands:");
  if (declared.arguments?.trim()) command.arguments(declared.arguments);
  for (const option of declared.options ?? []) command.option(option.flags, option.description, option.default);
  return command;
}
