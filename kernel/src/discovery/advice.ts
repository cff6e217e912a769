import { type ErrorInfo, missingToolIn } from "@postern/protocol";
import type { View } from "../catalog/views.ts";
import { closest, didYouMean } from "../schemas/spelling.ts";
import { directCallee } from "./lookup.ts";

const MAX_LISTED = 20;
const OUTSIDE = "A script has no modules, network, files or process. Reach the outside through the tools.";
const ABSENT_GLOBALS = new Set([
  "fetch",
  "require",
  "process",
  "fs",
  "window",
  "document",
  "XMLHttpRequest",
  "Deno",
  "Bun",
]);

const SLEEP = "Use `await new Promise((resolve) => setTimeout(resolve, ms))`.";
const INSTEAD: Record<string, string> = {
  Buffer: "Use TextEncoder, TextDecoder, Uint8Array.fromBase64 and bytes.toBase64().",
  AbortController: "Calls cannot be aborted. For a timeout, race the call against setTimeout.",
  Temporal: "Use Date and Intl.",
  print: "Use console.log, or return the value.",
  sleep: SLEEP,
  delay: SLEEP,
};

/** Adds a way out to the message of a script that used a name which does not exist. */
export function withAdvice(error: ErrorInfo, view: View | undefined): ErrorInfo {
  const advice = view && adviceFor(error.message, view);
  return advice ? { ...error, message: `${error.message.replace(/\.$/, "")}. ${advice}` } : error;
}

function adviceFor(message: string, view: View): string | undefined {
  const callees = (): string[] => [
    ...view.scopes.flatMap(({ methods }) => [...methods.keys()]),
    ...[...view.tools.keys()].flatMap((name) => directCallee(name) ?? []),
  ];
  const unknownTool = missingToolIn(message);
  if (unknownTool !== undefined) return didYouMean(unknownTool, view.tools.keys(), "Did you mean ", "?");

  const global = /^ReferenceError: (\S+) is not defined$/.exec(message)?.[1];
  if (global !== undefined) {
    if (ABSENT_GLOBALS.has(global)) return OUTSIDE;
    if (Object.hasOwn(INSTEAD, global)) return INSTEAD[global];
    const globals = view.scopes.map(({ namespace }) => namespace.definition.globalName);
    const guess = closest(global, [...globals, "tools"]) ?? byMethodName(global, callees());
    if (guess !== undefined) return `Did you mean \`${guess}\`?`;
    return /^[A-Z]/.test(global) && globals.length > 0 ? `The namespaces are ${listed(globals)}.` : undefined;
  }

  const property = /^TypeError: Cannot read properties of undefined \(reading '(.*)'\)$/.exec(message)?.[1];
  if (property !== undefined) {
    const meant = callees().find((callee) => callee.endsWith(`.${property}`));
    return meant && `If you meant the tool, it is \`${meant}\`.`;
  }

  const [, owner, method] = /^TypeError: (\S+)\.([^.\s]+) is not a function/.exec(message) ?? [];
  if (owner === undefined || method === undefined) return undefined;
  const all = callees();
  const siblings = all.filter((callee) => callee.startsWith(`${owner}.`));
  if (siblings.length === 0 && owner !== "tools" && !owner.startsWith("namespaces.")) return undefined;
  const guess = byMethodName(method, siblings) ?? byMethodName(method, all);
  if (guess !== undefined) return `Did you mean \`${guess}\`?`;
  if (siblings.length === 0 || siblings.length > MAX_LISTED) return "Find tools with tools.search(query).";
  return `${owner} has ${listed(siblings.map((callee) => callee.slice(owner.length + 1)))}.`;
}

function byMethodName(name: string, callees: string[]): string | undefined {
  const byName = new Map(callees.toReversed().map((callee) => [callee.slice(callee.lastIndexOf(".") + 1), callee]));
  return byName.get(closest(name, [...byName.keys()].reverse()) ?? "");
}

function listed(names: string[]): string {
  return names.slice(0, MAX_LISTED).join(", ");
}
