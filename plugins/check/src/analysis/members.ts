// Members that do not exist: `order.totl`, `orders.lenght`, `Shop.getCustomer`.
import { formatPath } from "@postern/protocol/values";
import ts from "typescript-6";
import { slipFor } from "../slips.ts";
import { BUILT_IN_MEMBERS } from "./globals.ts";
import { isCaught, isGuarded, looksUpTools } from "./guards.ts";
import {
  builtInOf,
  describeKind,
  fieldsOf,
  isClosed,
  isSchemaObject,
  isScriptObject,
  listed,
  present,
  scopeOf,
} from "./kinds.ts";
import type { Located, Script } from "./script.ts";
import { type Access, accessAt, callOf, outer, quote } from "./syntax.ts";
import { isTestedLater, mayBeOptional } from "./uses.ts";

interface Shape {
  members: ReadonlySet<string>;
  /** A value of this type has no other members. */
  isExact: boolean;
}

export function missingMember(script: Script, node: ts.Node): Located | undefined {
  const access = accessAt(node);
  // What `this` is depends on the caller.
  if (access === undefined || access.receiver.kind === ts.SyntaxKind.ThisKeyword) return undefined;
  const { name, receiver, nameNode: at } = access;
  if (name in Object.prototype || /^\d+$/.test(name) || script.tested.has(name) || script.added.has(name))
    return undefined;
  const types = present(script.typeAt(receiver));
  const shapes = types.map((type) => shapeOf(script.checker, type));
  const [type] = types;
  if (!type || !shapes.every((shape) => shape !== undefined) || shapes.some(({ members }) => members.has(name)))
    return undefined;
  const isTested = isTestedLater(script, node);

  const isGuardedHere = isGuarded(script, node, receiver);
  const isMixed = types.some((it) => script.mayBeMistyped(it));
  const isForeseen = isTested || isGuardedHere || mayBeOptional(script, node) || isCaught(script, node);
  const scope = types.length === 1 ? scopeOf(script.checker, type) : undefined;
  if (scope) {
    const absent = { path: [...scope, name], onlyIfSlip: isForeseen || looksUpTools(script) };
    const path = formatPath(scope[0] as string, absent.path.slice(1));
    if (isTested || (isMixed && !isNamedOutright(script, receiver))) return undefined;
    return { at, absent, message: callOf(node) ? `TypeError: ${path} is not a function` : `${path} does not exist.` };
  }

  const members = [...new Set(shapes.flatMap((shape) => [...shape.members]))];
  const meant = slipFor(name, members);
  // Whatever else a result may hold, it holds no function.
  const isResult = types.every(isSchemaObject);
  const isExact = !isMixed && (shapes.every((shape) => shape.isExact) || (isResult && callOf(node) !== undefined));
  const isFallback = isTested ? !isExact || script.mentions.has(meant) : isGuardedHere && script.tested.has(meant);
  const isSlip = meant !== undefined && !isFallback && (isExact || !isUsedElsewhere(script, name));
  if (!isSlip && (isMixed || isForeseen)) return undefined;
  const fault = { at, message: explain(script, access, type, members, meant) };
  if (isExact) return fault;
  if (isSlip) return { ...fault, unlisted: name };

  // A field that an open schema does not list may still be there. It is a fault if it would throw on real results.
  const required = type.getProperties().flatMap((it) => (it.flags & ts.SymbolFlags.Optional ? [] : it.name));
  const wouldThrow = accessAt(outer(node).parent) !== undefined || ts.isForOfStatement(outer(node).parent);
  if (!isResult || !wouldThrow || required.length === 0 || script.declarations.words.has(name)) return undefined;
  return { ...fault, unlisted: name, sample: { required, listed: members } };
}

function shapeOf(checker: ts.TypeChecker, type: ts.Type): Shape | undefined {
  const builtIn = BUILT_IN_MEMBERS.get(builtInOf(checker, type) ?? "");
  if (builtIn) return { members: builtIn, isExact: true };
  if (!(isSchemaObject(type) || isScriptObject(type)) || checker.getIndexInfosOfType(type).length > 0) return undefined;
  return { members: new Set(fieldsOf(type)), isExact: isClosed(type) };
}

/** Whether some other kind of value has a member of this name, and so might be what is meant. */
function isUsedElsewhere(script: Script, name: string): boolean {
  return script.isFieldName(name) || BUILT_IN_MEMBERS.values().some((names) => names.has(name));
}

/** As `Shop.orders` is, and a variable that once held it is not. */
function isNamedOutright(script: Script, node: ts.Node): boolean {
  if (ts.isPropertyAccessExpression(node)) return isNamedOutright(script, node.expression);
  return ts.isIdentifier(node) && script.declarationOf(node) === undefined;
}

function explain(
  script: Script,
  { node, receiver, name }: Access,
  type: ts.Type,
  members: string[],
  meant?: string,
): string {
  const kind = describeKind(script.checker, type);
  const subject = quote(receiver);
  if (kind === "a promise" && !meant) return `${subject} is a promise, which has no \`${name}\`. Await it first.`;
  const guess = meant && ` Did you mean \`${meant}\`?`;
  if (kind === "built in") return `${subject} has no \`${name}\`.${guess ?? ""}`;
  if (kind !== "an object") return `${subject} is ${kind}, which has no \`${name}\`.${guess ?? ""}`;
  const noun = callOf(outer(node)) ? "method" : "field";
  return `${subject} has no ${noun} \`${name}\`.${guess ?? ` Its fields are ${listed(members) || "none"}.`}`;
}
