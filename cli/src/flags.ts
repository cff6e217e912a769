// What the declarations of several commands share.
import { type Command, InvalidArgumentError } from "commander";

/** Imports a command's code only when it runs. The handler gets the flags, then the arguments, and gives the exit code. */
export function lazily<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, (flags: never, ...args: never[]) => Promise<number>>>,
  name: Name,
): (this: Command) => Promise<void> {
  return async function (this: Command) {
    const handler = (await load())[name];
    process.exitCode = await handler(this.optsWithGlobals() as never, ...(this.processedArgs as never[]));
  };
}

export function wholeNumber(minimum: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= minimum) return Number(text);
    throw new InvalidArgumentError(`Give a whole number, from ${minimum}.`);
  };
}

export function filtered(command: Command): Command {
  return command
    .option("--session <id>", "only in this session")
    .option("--principal <name>", "only of this principal")
    .option("--json", "print JSON");
}

export function onBus(command: Command, meaning = "ask over NATS, in place of reading the data folder"): Command {
  return command
    .option("--nats <url|local>", meaning)
    .option("--nats-prefix <prefix>", 'what subjects start with (default: "postern")')
    .option("--nats-creds <file>", "a NATS credentials file");
}

/** The parser of a flag that may be repeated. */
export function collect(value: string, all: string[] = []): string[] {
  return [...all, value];
}
