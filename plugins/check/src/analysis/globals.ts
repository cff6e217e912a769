// What a script finds in its global scope. This process and the sandbox run the same V8, which is asked where it can be.
import { runInNewContext } from "node:vm";
import { KEEP, POSTERN_GLOBALS, REMOVED_GLOBALS, WEB_GLOBALS } from "@postern/sandbox/source";

/** The guest's own objects, with all their members. */
export const GUEST_OBJECTS: Record<string, string[]> = {
  console: `log info debug trace warn error dir table assert group groupCollapsed groupEnd time timeLog timeEnd count
    clear`.split(/\s+/),
  crypto: ["randomUUID", "getRandomValues"],
  performance: ["now"],
};

const TIMERS = ["setTimeout", "setInterval", "clearTimeout", "clearInterval", "queueMicrotask"];
const language: string[] = runInNewContext("Object.getOwnPropertyNames(globalThis)");

export const GLOBALS: ReadonlySet<string> = new Set([
  ...language.filter((name) => !(REMOVED_GLOBALS as readonly string[]).includes(name)),
  ...Object.keys(GUEST_OBJECTS),
  ...TIMERS,
  ...WEB_GLOBALS,
  ...POSTERN_GLOBALS,
]);

/** A global that is declared nowhere is `any`. */
export const GUEST_DECLARATIONS: string = [
  ...Object.keys(GUEST_OBJECTS).map((it) => `interface $${it} { [name: string]: any } declare var ${it}: $${it};`),
  "declare function structuredClone<T>(value: T, options?: any): T;",
  `declare function ${KEEP}<T>(value: T, isCallback?: true): T;`,
].join("\n");

/** The members of each built-in type that is checked, by the name of its interface. */
export const BUILT_IN_MEMBERS: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  ...[String, Number, Boolean, Array, Map, Set, Date, RegExp, Promise, Uint8Array, Object].flatMap((type) => [
    [`${type.name}Constructor`, namesOf(type)] as const,
    // Anything passes for an `Object`.
    ...(type === Object ? [] : [[type.name, namesOf(type === RegExp ? /./ : type.prototype)] as const]),
  ]),
  ["Math", namesOf(Math)],
  ["JSON", namesOf(JSON)],
  ...Object.entries(GUEST_OBJECTS).map(([name, members]) => [`$${name}`, new Set(members)] as const),
]);

function namesOf(value: object | null): Set<string> {
  return new Set(value ? [...Object.getOwnPropertyNames(value), ...namesOf(Object.getPrototypeOf(value))] : []);
}
