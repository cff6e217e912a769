import type { CommandArgument, Redirection, Statement, WordPart } from "unbash";
import { refusal } from "../errors.ts";

const PLAIN_PARTS = new Set<WordPart["type"]>(["Literal", "SingleQuoted", "DoubleQuoted", "AnsiCQuoted"]);

/**
 * Splits a command line into a program and its arguments, by a shell's rules for quotes and escapes.
 * Outside quotes, all else that a shell would act on is refused: passed on as text, it would mean something else.
 */
export async function splitCommandLine(line: string): Promise<[program: string, ...args: string[]]> {
  const { parse } = await import("unbash");
  const { commands, errors = [] } = parse(line);
  if (errors[0]) throw refusal(`The command cannot be parsed: ${errors[0].message}.`);
  const [statement, ...others] = commands;
  if (!statement) throw refusal("The command is empty.");
  const { command } = statement;
  if (others.length > 0) throw needsShell('A second command, after ";", "&" or a new line,', "Make one call for each");
  if (command.type !== "Command" || statement.background) {
    throw needsShell(constructOf(statement), "Make one call for each program, and combine the results in the script");
  }

  const [prefix] = command.prefix;
  if (prefix?.type === "Assignment") throw needsShell(`The assignment ${prefix.text}`, 'Start the command with "env"');
  const words = [...command.prefix, ...(command.name ? [command.name] : []), ...command.suffix];
  const [program, ...args] = words.map(plainValue);
  if (!program) throw refusal("The command is empty.");
  if (line.includes("\0") || [program, ...args].join("").includes("\0")) {
    throw refusal("A command cannot hold a NUL byte.");
  }
  return [program, ...args];
}

function constructOf({ command, background }: Statement): string {
  if (background) return 'The operator "&"';
  if ("operators" in command && command.operators[0]) return `The operator "${command.operators[0]}"`;
  return "A keyword, group or loop";
}

function plainValue(word: CommandArgument | Redirection): string {
  if (word.type === "Assignment") throw needsShell(`The assignment ${word.text}`, 'Start the command with "env"');
  if (word.type !== "Word") {
    throw needsShell(`The redirection "${word.operator}"`, "Use stdout and stderr from the result, and the file tools");
  }
  const expansion = word.parts?.find((part) => !PLAIN_PARTS.has(part.type))?.text ?? /^~/.exec(word.text)?.[0];
  if (expansion !== undefined) {
    throw needsShell(`Expanding ${expansion}`, "Write the value out, or quote it to pass it as it is");
  }
  return word.value;
}

function needsShell(what: string, instead: string): Error {
  return refusal(`${what} needs a shell, and commands run without one. ${instead}.`);
}
