import { Script } from "node:vm";
import { offsetAt } from "./position.ts";
import { Refusal } from "./refusal.ts";

const HEAD = "async function script(){";
/** Ends in a deliberate error, because V8 would cache a script that compiled: about 1 KB for each, held for long. */
const TAIL = "\n}\n]";

/**
 * Has V8 parse a function body, without running it, for the errors that Babel leaves to the engine.
 *
 * It also proves that the body cannot close its wrapper, even if the two parsers disagree: only `)` or `,` can follow
 * the arrow function that `compile` emits, and neither can follow the declaration that is parsed here.
 */
export function verify(body: string): void {
  const code = `${HEAD}${body}${TAIL}`;
  try {
    new Script(code, { filename: "script" });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // Node gives the position only as a header on the stack: the line number, the line, and a row of carets.
    const [, line, indent] = /^script:(\d+)\n[^\n]*\n(?:([ \t]*)\^)?/.exec(error.stack ?? "") ?? [];
    const offset = offsetAt(code, { line: Number(line), column: (indent?.length ?? 0) + 1 });
    if (offset === code.length - 1) return;
    throw new Refusal("syntax_error", error.message, offset === undefined ? undefined : offset - HEAD.length);
  }
}
