// Whether a script is ready for a fault at some place: it catches it, or tests for it first.
import ts from "typescript-6";
import { isUnknown, present } from "./kinds.ts";
import type { Script } from "./script.ts";
import {
  accessAt,
  callOf,
  callTaking,
  descendants,
  FALLBACKS,
  inner,
  isExit,
  isOperation,
  lastName,
  lineage,
  nameOfFunction,
  statementsBefore,
} from "./syntax.ts";
import { isTested } from "./uses.ts";

const { SyntaxKind } = ts;

/** Whether the script may catch what is thrown here, or comes here only once something else has been thrown. */
export function isCaught(script: Script, place: ts.Node, seen: Set<ts.Node> = new Set()): boolean {
  let isDeferred = false;
  for (const node of lineage(place)) {
    if (seen.has(node)) return false;
    seen.add(node);
    const { parent } = node;
    if (ts.isTryStatement(parent) && parent.tryBlock === node && parent.catchClause && !rethrows(parent.catchClause))
      return true;
    const method = ts.isPropertyAccessExpression(parent) ? parent.name.text : undefined;
    if (method === "catch" || (method === "then" && callOf(parent)?.arguments.length === 2)) return true;
    const callee = callTaking(node)?.expression;
    if (ts.isCatchClause(node) || (callee && /^(allSettled|any|catch)$/.test(lastName(callee) ?? ""))) return true;

    isDeferred ||= ts.isFunctionLike(node) || node === place;
    if (ts.isAwaitExpression(node)) isDeferred = false;
    // A function or a promise that is handed on is caught wherever it ends up.
    const isHandedOn = isDeferred && callee && ts.isIdentifier(callee) && script.declarationOf(callee);
    if (isHandedOn && (script.nodes.some(ts.isCatchClause) || script.mentions.has("catch"))) return true;
    const holder = nameOfFunction(node) ?? (isDeferred ? holderOf(node) : undefined);
    if (holder && script.otherMentions(holder).some((it) => isCaught(script, it, seen))) return true;
  }
  return false;
}

/** Whether it is reached only by way of a test of what exists or of what shape a value has. */
export function isGuarded(script: Script, place: ts.Node, receiver?: ts.Node): boolean {
  const asksShape = (node: ts.Node, isOtherwise: boolean): boolean => {
    if (ts.isTypeOfExpression(node) || isOperation(node, SyntaxKind.InKeyword, SyntaxKind.InstanceOfKeyword))
      return true;
    const access = accessAt(node);
    if (access === undefined) return false;
    if (/^(isArray|hasOwn|hasOwnProperty|keys)$/.test(access.name)) return true;
    if (!isTested(node)) return false;
    const owners = present(script.typeAt(access.receiver));
    if (owners.every((it) => !isUnknown(it) && !script.checker.getApparentType(it).getProperty(access.name)))
      return true;
    return isOtherwise && access.receiver.getText() === receiver?.getText();
  };
  return lineage(place)
    .flatMap(conditionsOf)
    .some(([condition, isOtherwise]) => descendants(condition).some((node) => asksShape(node, isOtherwise)));
}

/** Whether it may find out which tools there are before it calls one. */
export function looksUpTools({ nodes }: Script): boolean {
  return nodes.some((node) => ts.isPropertyAccessExpression(node) && /^tools\.(search|describe)$/.test(node.getText()));
}

/** The conditions that decide whether its parent runs it, and whether it is what happens when one does not hold. */
function conditionsOf(node: ts.Node): [condition: ts.Node, isOtherwise: boolean][] {
  const { parent } = node;
  if (ts.isIfStatement(parent) && parent.expression !== node)
    return [[parent.expression, parent.elseStatement === node || isNegation(parent.expression)]];
  if (ts.isConditionalExpression(parent) && parent.condition !== node)
    return [[parent.condition, parent.whenFalse === node || isNegation(parent.condition)]];
  if (isOperation(parent, SyntaxKind.AmpersandAmpersandToken, ...FALLBACKS) && parent.right === node)
    return [[parent.left, parent.operatorToken.kind !== SyntaxKind.AmpersandAmpersandToken]];
  return statementsBefore(node)
    .filter(ts.isIfStatement)
    .filter(({ thenStatement: then }) => (ts.isBlock(then) ? then.statements.some(isExit) : isExit(then)))
    .map(({ expression }) => [expression, !isNegation(expression)]);
}

function isNegation(node: ts.Node): boolean {
  return ts.isPrefixUnaryExpression(inner(node));
}

function rethrows({ block }: ts.CatchClause): boolean {
  return block.statements.some(ts.isThrowStatement) && descendants(block).filter(isExit).every(ts.isThrowStatement);
}

/** The variable that is given the value, or the list that it is pushed to. */
function holderOf(node: ts.Node): ts.Identifier | undefined {
  const access = accessAt(callTaking(node)?.expression ?? node.parent);
  const holder = ts.isVariableDeclaration(node.parent) ? node.parent.name : access?.name === "push" && access.receiver;
  return holder && ts.isIdentifier(holder) ? holder : undefined;
}
