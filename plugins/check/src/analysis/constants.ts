// Values that are known without running the script. A wrong one can only hide a fault, so this errs towards knowing.
import ts from "typescript-6";
import { isClosed, present } from "./kinds.ts";
import type { Script } from "./script.ts";
import {
  accessAt,
  callOf,
  EQUALITIES,
  inner,
  isChanged,
  isKey,
  isReference,
  lastName,
  nameOfFunction,
  textOf,
} from "./syntax.ts";

const { SyntaxKind } = ts;
/** Ends the search among constants that are defined by each other. */
const MAX_DEPTH = 8;

type Known = { value: unknown } | undefined;

const KEYWORDS = new Map<ts.SyntaxKind, unknown>([
  [SyntaxKind.TrueKeyword, true],
  [SyntaxKind.FalseKeyword, false],
  [SyntaxKind.NullKeyword, null],
]);
const ORDERINGS = new Map<ts.SyntaxKind, (a: number, b: number) => boolean>([
  [SyntaxKind.LessThanToken, (a, b) => a < b],
  [SyntaxKind.LessThanEqualsToken, (a, b) => a <= b],
  [SyntaxKind.GreaterThanToken, (a, b) => a > b],
  [SyntaxKind.GreaterThanEqualsToken, (a, b) => a >= b],
]);

/** Whether a condition always holds, or never does. Undefined if that depends. */
export function truthOf(script: Script, condition: ts.Node): boolean | undefined {
  const known = constantOf(script, condition);
  return known && Boolean(known.value);
}

/** Whether two values are always equal, or never are, as a status and a word that its schema does not list. */
export function areEqual(script: Script, left: ts.Node, right: ts.Node, depth = 0): boolean | undefined {
  const [a, b] = [constantOf(script, left, depth), constantOf(script, right, depth)];
  if (a && b) return a.value === b.value || (isAlike(a.value, b.value) ? undefined : false);
  const word = (a ?? b)?.value;
  if (typeof word !== "string") return undefined;
  const options = present(script.typeAt(a ? right : left));
  return options.length > 0 && options.every((it) => it.isStringLiteral() && it.value !== word) ? false : undefined;
}

/** Whether they are equal to `==`, though not to `===`. */
function isAlike(a: unknown, b: unknown): boolean {
  // biome-ignore lint/suspicious/noDoubleEquals: it is the script's operator
  return a == b;
}

export function constantOf(script: Script, expression: ts.Node, depth = 0): Known {
  const node = inner(expression);
  if (KEYWORDS.has(node.kind)) return { value: KEYWORDS.get(node.kind) };
  if (ts.isStringLiteralLike(node)) return { value: node.text };
  if (ts.isNumericLiteral(node)) return { value: Number(node.text) };
  if (ts.isArrayLiteralExpression(node)) return node.elements.length === 0 ? { value: [] } : undefined;
  if (ts.isBinaryExpression(node)) return operation(script, node, depth);
  if (ts.isPrefixUnaryExpression(node)) {
    const operand = constantOf(script, node.operand, depth);
    if (node.operator === SyntaxKind.MinusToken) return operand && { value: -Number(operand.value) };
    return node.operator === SyntaxKind.ExclamationToken ? operand && { value: !operand.value } : undefined;
  }
  if (textOf(node) === "undefined" || isAbsentField(script, node)) return { value: undefined };
  const sources = depth < MAX_DEPTH ? sourcesOf(script, node) : [];
  const [first, ...others] = sources.map((source) => constantOf(script, source, depth + 1));
  // A list that is named anywhere else may have been filled there.
  const isFilled = Array.isArray(first?.value) && script.mentions.get(lastName(node))?.length !== 2;
  return first && !isFilled && others.every((it) => it && it.value === first.value) ? first : undefined;
}

function operation(script: Script, { left, right, operatorToken }: ts.BinaryExpression, depth: number): Known {
  const { kind } = operatorToken;
  if (EQUALITIES.includes(kind)) {
    const equal = areEqual(script, left, right, depth);
    return equal === undefined ? undefined : { value: equal !== operatorToken.getText().startsWith("!") };
  }
  const [a, b] = [constantOf(script, left, depth), constantOf(script, right, depth)];
  // One side alone can settle whether these two hold, though not their value.
  if (kind === SyntaxKind.AmpersandAmpersandToken) return a ? (a.value ? b : a) : b?.value ? undefined : b;
  if (kind === SyntaxKind.BarBarToken) return a ? (a.value ? a : b) : b?.value === true ? b : undefined;
  if (kind === SyntaxKind.QuestionQuestionToken) return a && (a.value === null || a.value === undefined ? b : a);
  const ordering = ORDERINGS.get(kind);
  return a && b && ordering && { value: ordering(a.value as number, b.value as number) };
}

function isAbsentField(script: Script, node: ts.Node): boolean {
  const access = accessAt(node);
  if (access === undefined || script.added.has(access.name) || access.name in Object.prototype) return false;
  const owners = present(script.typeAt(access.receiver));
  return owners.length > 0 && owners.every((it) => isClosed(it) && !it.getProperty(access.name));
}

/** All that is ever put in a variable, a parameter or a field of the script's own object. None if that is not known. */
function sourcesOf(script: Script, node: ts.Node): ts.Node[] {
  const access = accessAt(node);
  const mentions = script.mentions.get(access?.name ?? textOf(node)) ?? [];
  if (mentions.some((it) => isChanged(accessAt(it.parent)?.nameNode === it ? it.parent : it))) return [];
  if (access !== undefined) {
    const { receiver, name } = access;
    const owners = ts.isParameter(receiver.parent) ? argumentsFor(script, receiver.parent) : [receiver];
    const [field] = (owners.length === 1 && script.typeAt(owners[0] as ts.Node).getProperty(name)?.declarations) || [];
    // With a second key of that name, another object may stand in for this one.
    return field && ts.isPropertyAssignment(field) && mentions.filter(isKey).length === 1 ? [field.initializer] : [];
  }
  const declaration = ts.isIdentifier(node) ? script.declarationOf(node) : undefined;
  if (declaration === undefined) return [];
  if (ts.isBindingElement(declaration)) return [declaration];
  if (ts.isParameter(declaration)) return argumentsFor(script, declaration);
  if (!ts.isVariableDeclaration(declaration) || !ts.isVariableStatement(declaration.parent.parent)) return [];
  return [declaration.initializer ?? ts.factory.createIdentifier("undefined")];
}

function argumentsFor(script: Script, parameter: ts.ParameterDeclaration): ts.Node[] {
  const name = nameOfFunction(parameter.parent);
  if (!name || parameter.dotDotDotToken) return [];
  const index = parameter.parent.parameters.indexOf(parameter);
  const calls = script.otherMentions(name).filter(isReference).map(callOf);
  const given = calls.map((call) => call && (call.arguments[index] ?? parameter.initializer));
  return given.every((it) => it !== undefined) ? given : [];
}
