// What the guest runtime and the code outside the isolate agree on.
import type * as Op from "./ops.ts";

/** Raise it with any change that could make a stored journal replay differently. */
export const GUEST_VERSION = 1;

export type Operation = (typeof Op)[keyof typeof Op];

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
export const SEARCH_ROUTE = "#search";
export const DESCRIBE_ROUTE = "#describe";
export const YIELD_ROUTE = "#yield";
export const MAPPED = "@";
export const VIA = "!";

/** A namespace as a script sees it. A string is a method's route, and a constant is wrapped in an array. */
export interface ScopeTree {
  [name: string]: string | [unknown] | ScopeTree;
}

// `JSON.stringify` never writes either raw, and the second is white space to `JSON.parse`.
export const SCOPE_MARK = "\x1d";
export const MEMBER_MARK = "\r";

/** As in a `ScopeTree`, but a nested scope is its number. */
export type EncodedMember = string | [unknown] | number;

/**
 * Each scope by itself, the root first, as a JSON array of names and members in turn. Each name has a mark before it,
 * so that the guest can find one member without parsing the rest.
 */
export function encodeScope(root: ScopeTree): string {
  const scopes = [root];
  const texts: string[] = [];
  for (const scope of scopes) {
    const members = Object.entries(scope).map(([name, member]) => {
      const encoded: EncodedMember =
        typeof member === "string" || Array.isArray(member) ? member : scopes.push(member) - 1;
      return `${MEMBER_MARK}${JSON.stringify(name)},${JSON.stringify(encoded)}`;
    });
    texts.push(`[${members.join(",")}]`);
  }
  return texts.join(SCOPE_MARK);
}

/** All that a script can call, laid out so that the guest parses only the parts that the script touches. */
export function encodeSurface(
  toolNames: readonly string[],
  namespaces: readonly { id: string; globalName: string; tree: string }[],
): string {
  const header = JSON.stringify(namespaces.map(({ id, globalName }) => [id, globalName]));
  return [header, ...namespaces.map(({ tree }) => tree), ` ${toolNames.join(" ")} `].join("\t");
}

/** The globals of each part of the web's source text, in its order. */
export const WEB_PARTS = {
  clone: ["structuredClone"],
  base64: ["atob", "btoa"],
  encoding: ["TextEncoder", "TextDecoder"],
  urls: ["URL", "URLSearchParams"],
  idna: [],
} as const;
export const WEB_PART_MARK = "\x1e";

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
