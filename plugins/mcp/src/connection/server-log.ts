import type { Readable } from "node:stream";
import type { PluginContext } from "@postern/kernel";
import type { ServerConfig } from "../config/resolve.ts";

const MAX_MESSAGE_CHARS = 2000;
const MAX_LINE_CHARS = 65_536;
const MAX_LINES_A_MINUTE = 200;
const TAIL_LINES = 8;

/** All that is said about one server: it names the server, holds none of its secrets, and is bounded. */
export class ServerLog {
  readonly #ctx: PluginContext;
  readonly #config: ServerConfig;
  readonly #budgets = { info: { minute: 0, lines: 0 }, warn: { minute: 0, lines: 0 } };
  #tail: string[] = [];

  constructor(ctx: PluginContext, config: ServerConfig) {
    this.#ctx = ctx;
    this.#config = config;
  }

  /** A sentence whose subject is the server. */
  sentence(predicate: string): string {
    return `MCP server ${JSON.stringify(this.#config.name)} ${this.#clean(predicate)}`;
  }

  warn(predicate: string): void {
    this.#write("warn", predicate);
  }

  info(predicate: string): void {
    this.#write("info", predicate);
  }

  /** With the last lines of the process's stderr, which usually hold the cause. */
  warnWithOutput(predicate: string): void {
    this.warn(this.#tail.length === 0 ? predicate : `${predicate} Its last output:\n${this.#tail.join("\n")}`);
  }

  /** Logs whole lines only, since a secret may be split between two chunks. */
  follow(stderr: Readable): void {
    this.#tail = [];
    let partial = "";
    const onLine = (line: string): void => {
      if (line.trim() === "") return;
      this.#tail = [...this.#tail, this.#clean(line).slice(0, MAX_MESSAGE_CHARS / 10)].slice(-TAIL_LINES);
      this.info(`wrote: ${line}`);
    };
    stderr.setEncoding("utf8");
    stderr.on("data", (chunk: string) => {
      const lines = (partial + chunk).split(/\r?\n/);
      partial = (lines.pop() as string).slice(0, MAX_LINE_CHARS);
      lines.forEach(onLine);
    });
    stderr.on("end", () => onLine(partial));
  }

  #write(level: "info" | "warn", predicate: string): void {
    const budget = this.#budgets[level];
    const minute = Math.floor(performance.now() / 60_000);
    if (budget.minute !== minute) Object.assign(budget, { minute, lines: 0 });
    if (++budget.lines > MAX_LINES_A_MINUTE) return;
    const notice = budget.lines === MAX_LINES_A_MINUTE ? " (Further lines are dropped for up to a minute.)" : "";
    this.#ctx.log[level](this.sentence(predicate) + notice);
  }

  #clean(text: string): string {
    return this.#config.secrets.scrub(text).slice(0, MAX_MESSAGE_CHARS).toWellFormed();
  }
}
