// What a withheld call resolves to in a rehearsal. It can be awaited, kept and returned, and nothing else.
import { firedTimers } from "./clock.ts";
import { callError, fail } from "./failures.ts";
import { silence } from "./output.ts";

export const OPAQUE = "opaque";

const MAX_POLLS = 3;
const TESTING_METHODS = ["every", "some", "filter", "find", "findIndex", "findLast", "findLastIndex"];

let placeholder: object | undefined;
/** The calls since the last placeholder: how often each came again after a timer, and how many timers had fired. */
let polls: Map<string, { count: number; timers: number }> | undefined;

export function makePlaceholder(): object {
  polls?.clear();
  if (placeholder !== undefined) return placeholder;
  // Nobody sees what such a rehearsal prints, and printing a placeholder decides nothing.
  silence();
  watchBuiltIns();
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

/** Stands in for `owner` in `owner.key ||= value`, to look at what is read there. */
export function lookInto(owner: Record<PropertyKey, unknown> | null | undefined): unknown {
  if (owner === null || owner === undefined) return owner;
  const traps: ProxyHandler<object> = {
    get: (_, key) => look(owner[key]),
    set: (_, key, value) => Reflect.set(Object(owner), key, value, owner),
  };
  return new Proxy({}, traps);
}

/** A script that polls for what a withheld write would change would never end. */
export function noteCall(text: string): void {
  polls ??= new Map();
  const timers = firedTimers();
  const { count, timers: before } = polls.get(text) ?? { count: 0, timers };
  polls.set(text, { count: count + Number(timers > before), timers });
  if (count + Number(timers > before) >= MAX_POLLS)
    stop("The script waits for a change that a planned call would make.");
}

/** The built-ins that test a value without a trap seeing it. */
function watchBuiltIns(): void {
  const watch = (owner: object, name: string, shown: (self: unknown[], args: unknown[]) => unknown[]): void => {
    const apply = (real: () => unknown, self: unknown[], args: unknown[]): unknown =>
      Reflect.apply(real, self, shown(self, args));
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
  };
  for (const name of TESTING_METHODS) {
    watch(Array.prototype, name, (_, [test, self]) => [
      (...args: unknown[]) => look(Reflect.apply(test as () => unknown, self, args)),
    ]);
  }
  for (const name of ["includes", "indexOf", "lastIndexOf"]) {
    watch(Array.prototype, name, (items, args) => Array.prototype.forEach.call(items, look) ?? args.map(look));
  }
  watch(globalThis, "Boolean", (_, args) => args.map(look));
  watch(Object, "is", (_, args) => args.map(look));
  watch(Array, "isArray", (_, args) => args.map(look));
}

function refuse(): never {
  return stop("The script uses the result of a planned call.");
}

/** The script has failed from here on, even if it catches the error. */
function stop(message: string): never {
  // The script's own frame may lie below those of serializing a call's input.
  Error.stackTraceLimit = 64;
  const error = callError({ code: OPAQUE, message });
  fail(error);
  throw error;
}
