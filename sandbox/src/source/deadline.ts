import { type Context, createContext, Script } from "node:vm";
import { Refusal } from "./refusal.ts";

const DEADLINE_MS = 1000;

/** Where a TypeScript parser may try one reading and back up. Matching too much only costs a watchdog. */
const AMBIGUITY = new RegExp(
  [
    /<|\binfer\b/, // Type arguments or a comparison; a constraint or a conditional type.
    /(?<!\?)\?(?!\?|\.\D)|\)\s*[:/]/, // A conditional or an arrow's return type.
    /(?<=\W|\b(?:as|satisfies|extends|is|in|keyof|readonly|unique))\(\s*[{[/]/, // A type or a parameter pattern.
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
/** Each ambiguity can make the parser read what it encloses this many times. */
const REREADS = 3;
const MAX_UNWATCHED_READS = 2_000_000;
const MAX_UNWATCHED_LENGTH = 8192;

let watchdog: { context: Context; script: Script } | undefined;

/**
 * Runs `work` on `source`, and refuses if it takes too long: nested ambiguities take exponential time to parse.
 * The watchdog costs a thread, so a source that cannot be slow goes without.
 */
export function withDeadline<T>(source: string, work: (source: string) => T): T {
  if (source.length <= MAX_UNWATCHED_LENGTH) {
    const ambiguities = source.match(AMBIGUITY)?.length ?? 0;
    if (source.length * REREADS ** ambiguities <= MAX_UNWATCHED_READS) return work(source);
  }
  watchdog ??= { context: createContext({}), script: new Script("work()") };
  const { context, script } = watchdog;
  context.work = (): T => work(source);
  try {
    return script.runInContext(context, { timeout: DEADLINE_MS, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Refusal("limit_exceeded", "The script took too long to parse. Shorten it, or nest its expressions less.");
  } finally {
    context.work = undefined;
  }
}
