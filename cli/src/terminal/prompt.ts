import { openSync } from "node:fs";
import { createInterface } from "node:readline";
import { isatty, ReadStream } from "node:tty";

export interface Prompt {
  /** The line that was typed. Undefined at the end of input, or once the signal has aborted. */
  ask(question: string): Promise<string | undefined>;
  close(): void;
}

/** Undefined when there is nobody to ask. If standard input held the script, answers come from /dev/tty. */
export function openPrompt(stdinUsed: boolean, signal: AbortSignal): Prompt | undefined {
  if (!isatty(2)) return undefined;
  const input = stdinUsed ? controllingTerminal() : isatty(0) ? process.stdin : undefined;
  if (!input) return undefined;
  // The terminal keeps its own line editing, so Ctrl-C stays a signal and no mode needs restoring.
  const reader = createInterface({ input, terminal: false, signal });
  const lines = reader[Symbol.asyncIterator]();
  return {
    async ask(question) {
      process.stderr.write(question);
      const { value, done } = await lines.next();
      if (!done && !signal.aborted) return value;
      process.stderr.write("\n");
      return undefined;
    },
    close: () => reader.close(),
  };
}

function controllingTerminal(): ReadStream | undefined {
  try {
    return new ReadStream(openSync("/dev/tty", "r"));
  } catch {
    return undefined;
  }
}
