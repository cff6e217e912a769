import { runInNewContext } from "node:vm";
import { POSTERN_GLOBALS, WEB_GLOBALS } from "@postern/sandbox";
import { reservedWords } from "../declarations/syntax.ts";

const HOST_GLOBALS = `setTimeout setInterval clearTimeout clearInterval queueMicrotask crypto performance
  require module exports process`.split(/\s+/);

let reserved: ReadonlySet<string> | undefined;

export function isIdentifier(name: string): boolean {
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name);
}

export function isPrototypeKey(name: string): boolean {
  return name === "__proto__" || name === "constructor" || name === "prototype";
}

/** A scope with a `then` would be taken for a promise. */
export function isReservedMember(name: string): boolean {
  return isPrototypeKey(name) || name === "then";
}

export function isReservedGlobal(name: string): boolean {
  reserved ??= new Set([
    ...(runInNewContext("Object.getOwnPropertyNames(globalThis)") as string[]),
    ...reservedWords,
    ...HOST_GLOBALS,
    ...POSTERN_GLOBALS,
    ...WEB_GLOBALS,
  ]);
  return reserved.has(name) || name in Object.prototype || isReservedMember(name);
}

/** `list-open_items` becomes `listOpenItems`. */
export function methodName(toolName: string): string {
  const camel = toolName.replace(/(?<=[A-Za-z0-9])[-_.]+(.?)/g, (_, next: string) => next.toUpperCase());
  return camel.replace(/[-.]/g, "_").replace(/^(?=\d)/, "_");
}

export const TOOL_NAME = /^[A-Za-z0-9_.-]{1,128}$/;

export function isToolName(name: unknown): name is string {
  return typeof name === "string" && TOOL_NAME.test(name);
}
