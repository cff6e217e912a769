// What a script does with a value: whether it is ready for the value to be missing.
import ts from "typescript-6";
import type { Script } from "./script.ts";
import {
  callOf,
  callTaking,
  containerOf,
  EQUALITIES,
  FALLBACKS,
  inner,
  isOperation,
  lastName,
  nameOfFunction,
  outer,
  STORES,
  textOf,
} from "./syntax.ts";

const { SyntaxKind } = ts;
const PREDICATE_TAKERS = /^(filter|find|findIndex|findLast|findLastIndex|some|every)$/;
const CONVERSIONS = /^(Number|parseInt|parseFloat)$/;
const TESTS = /^(Boolean|isArray|isFinite|isNaN|isInteger)$/;

/** As in `if (x)`, `x ?? y`, `x?.y`, `typeof x` or `x === undefined`. */
export function isTested(value: ts.Node): boolean {
  if (ts.isBindingElement(value)) return value.initializer !== undefined;
  if ((value as { questionDotToken?: ts.Node }).questionDotToken) return true;
  return isInTest(value);
}

function isInTest(value: ts.Node): boolean {
  const node = outer(value);
  const { parent } = node;
  if (ts.isTypeOfExpression(parent) || ts.isDeleteExpression(parent)) return true;
  if (ts.isPrefixUnaryExpression(parent))
    return (
      parent.operator === SyntaxKind.ExclamationToken || (parent.operator === SyntaxKind.PlusToken && isInTest(parent))
    );
  if (ts.isIfStatement(parent) || ts.isWhileStatement(parent) || ts.isDoStatement(parent)) return true;
  if (ts.isForStatement(parent)) return parent.condition === node;
  if (ts.isConditionalExpression(parent)) return parent.condition === node || isInTest(parent);
  if (ts.isAwaitExpression(parent)) return isInTest(parent);
  if (ts.isOptionalChain(parent) && parent.expression === node)
    return "questionDotToken" in parent && !!parent.questionDotToken;
  if (isOperation(parent, ...FALLBACKS, SyntaxKind.InstanceOfKeyword)) return true;
  if (isOperation(parent, SyntaxKind.AmpersandAmpersandToken)) return parent.left === node || isInTest(parent);
  if (isOperation(parent, ...STORES)) return parent.left !== node && isInTest(parent);
  if (isOperation(parent, ...EQUALITIES)) return [parent.left, parent.right].some(isNullish);
  const returning = functionReturning(node);
  if (returning) return PREDICATE_TAKERS.test(calleeName(callTaking(returning)));
  const callee = calleeName(callTaking(node));
  return TESTS.test(callee) || (CONVERSIONS.test(callee) && isInTest(parent));
}

/** Whether it goes into a variable or field that is tested later, or that is never used. */
export function isTestedLater(script: Script, value: ts.Node): boolean {
  const holder = ts.isBindingElement(value) ? value : outer(value).parent;
  if (ts.isBindingElement(holder) || ts.isVariableDeclaration(holder)) {
    const { name } = holder;
    return ts.isIdentifier(name) && (script.tested.has(name.text) || script.otherMentions(name).length === 0);
  }
  if (ts.isExpressionStatement(holder) || ts.isVoidExpression(holder)) return true;
  if (ts.isConditionalExpression(holder) || isOperation(holder, SyntaxKind.AmpersandAmpersandToken))
    return isTestedLater(script, holder);
  if (ts.isPropertyAssignment(holder)) return script.tested.has(textOf(holder.name));
  return isOperation(holder, ...STORES) && script.tested.has(lastName(holder.left));
}

/** Whether it goes where `undefined` may well be expected: to the script's own function, a filter or a comparison. */
export function mayBeOptional(script: Script, value: ts.Node): boolean {
  if (ts.isBindingElement(value)) {
    const { name } = value;
    const hasRest = value.parent.elements.some((it) => "dotDotDotToken" in it && it.dotDotDotToken);
    return hasRest || (ts.isIdentifier(name) && script.otherMentions(name).every((it) => mayBeOptional(script, it)));
  }
  const node = outer(value);
  const { parent } = node;
  if (ts.isSpreadAssignment(parent) || ts.isSwitchStatement(parent) || isOperation(parent, ...EQUALITIES)) return true;
  if (ts.isArrayLiteralExpression(parent)) return isFiltered(parent);
  const returning = functionReturning(node);
  if (returning) {
    const call = callTaking(returning);
    if (call) return isFiltered(call);
    const name = nameOfFunction(returning);
    if (name === undefined) return false;
    return returning.parameters.length > 0 || script.otherMentions(name).some((it) => isTested(callOf(it) ?? it));
  }
  const callee = callTaking(node)?.expression;
  if (callee === undefined) return false;
  if (lastName(callee) === "includes" || lastName(callee) === "has") return true;
  return ts.isIdentifier(callee) && script.declarationOf(callee) !== undefined;
}

function isFiltered(list: ts.Node): boolean {
  const { parent } = outer(list);
  return callOf(parent) !== undefined && PREDICATE_TAKERS.test(lastName(parent) ?? "");
}

function functionReturning(node: ts.Node): ts.SignatureDeclaration | undefined {
  const isReturned =
    ts.isReturnStatement(node.parent) || (ts.isArrowFunction(node.parent) && node.parent.body === node);
  return isReturned ? (containerOf(node) as ts.SignatureDeclaration) : undefined;
}

function calleeName(call: ts.CallExpression | undefined): string {
  return (call && lastName(call.expression)) ?? "";
}

function isNullish(value: ts.Node): boolean {
  const node = inner(value);
  return node.kind === SyntaxKind.NullKeyword || ts.isVoidExpression(node) || textOf(node) === "undefined";
}
