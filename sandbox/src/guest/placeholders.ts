// What a withheld call resolves to in a rehearsal. It can be awaited, kept and returned, and nothing else.
import { callError, fail } from "./failures.ts";
import { silence } from "./output.ts";

export const OPAQUE = "opaque";

let placeholder: object | undefined;

export function makePlaceholder(): object {
  if (placeholder !== undefined) return placeholder;
  // Nobody sees what such a rehearsal prints, and printing a placeholder decides nothing.
  silence();
  const traps = Object.fromEntries(Reflect.ownKeys(Reflect).map((trap) => [trap, refuse]));
  placeholder = new Proxy({}, { ...traps, get: (_, name) => (name === "then" ? undefined : refuse()) });
  return placeholder;
}

export function hasPlaceholder(): boolean {
  return placeholder !== undefined;
}

/** Is shown what a rehearsed script tests or compares, which no trap sees. */
export function look(value: unknown): unknown {
  return placeholder !== undefined && value === placeholder ? refuse() : value;
}

/** The script has failed from here on, even if it catches the error. */
function refuse(): never {
  // The script's own frame may lie below those of serializing a call's input.
  Error.stackTraceLimit = 64;
  const error = callError({ code: OPAQUE, message: "The script uses the result of a call that was not made." });
  fail(error);
  throw error;
}
