import { escapeText, messageOf } from "@postern/protocol";
import { CommanderError } from "commander";
import { EXIT, exitCodeOf } from "./exit.ts";
import { createProgram, isBuiltIn } from "./program.ts";
import { flush, note, watchPipes } from "./terminal/print.ts";

/** Runs one command line and ends the process, even if a plugin has left a timer or a socket open. */
export async function main(args: string[]): Promise<never> {
  watchPipes();
  try {
    const program = createProgram();
    const [first, second] = program.parseOptions(args).operands;
    if (isBuiltIn(first === "help" ? second : first)) {
      // Standard output belongs to the result, whatever a plugin or a config logs.
      console.log = console.info = console.debug = console.error;
    } else {
      const { mountPluginCommands } = await import("./plugin-commands.ts");
      await mountPluginCommands(program, { helpOnly: first === undefined || first === "help" });
    }
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = report(error);
  }
  await flush();
  process.exit();
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  note(`error: ${escapeText(messageOf(error))}`);
  if (process.env.POSTERN_DEBUG) console.error(error);
  return exitCodeOf(error);
}
