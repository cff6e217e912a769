// What the guest runtime and the code outside the isolate agree on.

/** Raise it with any change that could make a stored journal replay differently. */
export const GUEST_VERSION = 1;

/** The first argument of the guest's one entry point. */
export const Op = { start: 0, deliver: 1, next: 2, unhandled: 3, finish: 4, drain: 5, places: 6 } as const;
export type Op = (typeof Op)[keyof typeof Op];

/** `drain` answers with the slice's text, or with the operation that must run before it can. */
export type Drained = string | typeof Op.next | typeof Op.finish;

/** Before the text of a failed script's last slice: this mark, a `Failure` as JSON, and a tab. */
export const FAILURE_MARK = "!";

/** How the text of a completed script's last slice begins. */
export const COMPLETED_MARK = '{"value":';

export interface Failure {
  code: string;
  message: string;
  stack: string;
}

/** The name of the script in stack traces. */
export const SCRIPT_NAME = "script";

/**
 * A route names what a call is for. It is `<tool>` or `<tool>!<namespace>`, whose arguments are the input itself; or
 * `<tool>@<method>`, whose arguments are an object keyed by position; or one of these.
 */
export const BuiltInRoute = { search: "#search", describe: "#describe", yield: "#yield" } as const;
export const MAPPED = "@";
export const VIA = "!";

/** A namespace as a script sees it. A string is a method's route, and a constant is wrapped in an array. */
export interface ScopeTree {
  [name: string]: string | [unknown] | ScopeTree;
}

/** Control characters, which JSON text never holds raw. */
export const Separator = { scope: "\x1d", member: "\x1e", value: "\x1f" } as const;

/** As in a `ScopeTree`, but a nested scope is its number. */
export type EncodedMember = string | [unknown] | number;

/** Each scope by itself, the root first, so that the guest can find one member without parsing the rest. */
export function encodeScope(root: ScopeTree): string {
  const scopes = [root];
  const texts: string[] = [];
  for (const scope of scopes) {
    const members = Object.entries(scope).map(([name, member]) => {
      const encoded: EncodedMember =
        typeof member === "string" || Array.isArray(member) ? member : scopes.push(member) - 1;
      return `${Separator.member}${JSON.stringify(name)}${Separator.value}${JSON.stringify(encoded)}`;
    });
    texts.push(members.join(""));
  }
  return texts.join(Separator.scope);
}

/** All that a script can call, laid out so that the guest parses only the parts that the script touches. */
export function encodeSurface(
  toolNames: readonly string[],
  namespaces: readonly { id: string; globalName: string; tree: string }[],
): string {
  const header = JSON.stringify(namespaces.map(({ id, globalName }) => [id, globalName]));
  return [header, ...namespaces.map(({ tree }) => tree), ` ${toolNames.join(" ")} `].join("\t");
}

export const WEB_GLOBALS = [
  "URL",
  "URLSearchParams",
  "TextEncoder",
  "TextDecoder",
  "atob",
  "btoa",
  "structuredClone",
] as const;

/** Each escapes the memory limit, runs code outside a timed call, or would differ on replay. */
export const REMOVED_GLOBALS = [
  "WebAssembly",
  "SharedArrayBuffer",
  "Atomics",
  "FinalizationRegistry",
  "WeakRef",
  "Temporal",
];

/** Globals of Postern's own. Those of JavaScript and of the web are reserved as well. */
export const POSTERN_GLOBALS = ["tools", "namespaces", "text", "json", "yield_control"] as const;
