import { createInterface } from "node:readline";
import { isatty } from "node:tty";
import { EXIT_CODES } from "../interrupt.ts";
import type { Prompt } from "../terminal/prompt.ts";

/** What the person types: prompts, answers to approvals, and interrupts. It takes over SIGINT and SIGTERM. */
export class ChatInput {
  /** Only a terminal answers approvals: a piped line was written before its question was shown. */
  readonly onTerminal = isatty(0) && isatty(2);
  /** Set once a signal has asked for the process to end. */
  exitCode: number | undefined;
  readonly #lines: string[] = [];
  #ended = false;
  #wake = (): void => {};
  #turn: AbortController | undefined;

  constructor() {
    // The terminal keeps its own line editing, so Ctrl-C stays a signal and no mode needs restoring.
    createInterface({ input: process.stdin, terminal: false, crlfDelay: Number.POSITIVE_INFINITY })
      .on("line", (line) => {
        this.#lines.push(line);
        this.#wake();
      })
      .on("close", () => {
        this.#ended = true;
        this.#wake();
      });
    for (const [name, code] of Object.entries(EXIT_CODES)) process.on(name, () => this.#interrupt(code));
  }

  get hasMore(): boolean {
    return this.#lines.some((line) => line.trim() !== "");
  }

  /** The next prompt. Undefined when it is time to leave. */
  next(): Promise<string | undefined> {
    this.#turn = undefined;
    return this.#read("\n> ", 0);
  }

  /** The signal aborts on an interrupt, until the next prompt is asked for. */
  beginTurn(): AbortSignal {
    this.#turn = new AbortController();
    return this.#turn.signal;
  }

  /** Lines that were typed ahead stay prompts, so that a stray "yes" approves nothing unseen. */
  answers(signal: AbortSignal): Prompt {
    const typedAhead = this.#lines.length;
    return { ask: (question) => this.#read(question, typedAhead, signal), close() {} };
  }

  async #read(question: string, index: number, signal?: AbortSignal): Promise<string | undefined> {
    if (this.onTerminal) process.stderr.write(question);
    while (this.exitCode === undefined && !signal?.aborted) {
      if (index < this.#lines.length) return this.#lines.splice(index, 1)[0];
      if (this.#ended) break;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    if (this.onTerminal) process.stderr.write("\n");
    return undefined;
  }

  /** A second interrupt, while the turn is still stopping, ends the process at once. */
  #interrupt(code: number): void {
    if (this.#turn?.signal.aborted || this.exitCode !== undefined) process.exit(code);
    if (!this.onTerminal || code !== EXIT_CODES.SIGINT) this.exitCode = code;
    else if (this.#turn === undefined) process.stderr.write("\n(Ctrl-D leaves.)\n> ");
    this.#turn?.abort();
    this.#wake();
  }
}
