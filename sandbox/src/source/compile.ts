import { positionAt } from "./position.ts";
import { depthRefusal, Refusal } from "./refusal.ts";
import { translate } from "./translate.ts";

export type CompileError = { code: "syntax_error" | "limit_exceeded"; message: string; line?: number; column?: number };
export type Compiled = { ok: true; code: string } | { ok: false; error: CompileError };

/**
 * Turns a script, in any form that a model writes, into an expression for an async function that runs it and resolves
 * with its result. Its one argument is described at `KEEP`. Evaluating the expression runs none of the script. Never throws.
 */
export function compile(source: string, rehearsal = false): Compiled {
  try {
    return { ok: true, code: translate(source, rehearsal).text };
  } catch (error) {
    const { code, message, offset } = toRefusal(error);
    return { ok: false, error: { code, message, ...(offset === undefined ? {} : positionAt(source, offset)) } };
  }
}

function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof RangeError) return depthRefusal();
  return new Refusal("syntax_error", `The script could not be parsed: ${String(error)}`);
}
