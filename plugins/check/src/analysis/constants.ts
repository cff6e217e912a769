// Values that are known without running the script. A wrong one can only hide a fault, so this errs towards knowing.
import ts from "typescript-6";
import { isClosed, present } from "./kinds.ts";
import type { Script } from "./script.ts";
import { accessAt, callOf, inner, isChanged, isKey, isReference, nameOfFunction, textOf } from "./syntax.ts";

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
  if (a && b) return a.value === b.value;
  const word = (a ?? b)?.value;
  if (typeof word !== "string") return undefined;
  const options = present(script.typeAt(a ? right : left));
  return options.length > 0 && options.every((it) => it.isStringLiteral() && it.value !== word) ? false : undefined;
}

export function constantOf(script: Script, expression: ts.Node, depth = 0): Known {
  const node = inner(expression);
  if (KEYWORDS.has(node.kind)) return { value: KEYWORDS.get(node.kind) };
  if (ts.isStringLiteralLike(node)) return { value: node.text };
  if (ts.isNumericLiteral(node)) return { value: Number(node.text) };
  if (ts.isArrayLiteralExpression(node)) return node.elements.length === 0 ? { value: [] } : undefined;
  if (ts.isBinaryExpression(node)) return operation(script, node, depth);
  if (ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.ExclamationToken) {
    const operand = constantOf(script, node.operand, depth);
    return operand && { value: !operand.value };
  }
  if (textOf(node) === "undefined" || isAbsentField(script, node)) return { value: undefined };
  const sources = depth < MAX_DEPTH ? sourcesOf(script, node) : [];
  const [first, ...others] = sources.map((source) => constantOf(script, source, depth + 1));
  // A list that has a name may have been filled since.
  return first && !Array.isArray(first.value) && others.every((it) => it && it.value === first.value)
    ? first
    : undefined;
}

function operation(script: Script, { left, right, operatorToken }: ts.BinaryExpression, depth: number): Known {
  const { kind } = operatorToken;
  if (kind === SyntaxKind.EqualsEqualsEqualsToken || kind === SyntaxKind.ExclamationEqualsEqualsToken) {
    const equal = areEqual(script, left, right, depth);
    return equal === undefined ? undefined : { value: equal === (kind === SyntaxKind.EqualsEqualsEqualsToken) };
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
  const name = ts.isIdentifier(node) ? node : accessAt(node)?.nameNode;
  const mentions = script.mentions.get(textOf(name)) ?? [];
  if (!name || mentions.some((it) => isChanged(accessAt(it.parent)?.nameNode === it ? it.parent : it))) return [];
  const declaration = ts.isIdentifier(node)
    ? script.declarationOf(node)
    : script.checker.getSymbolAtLocation(name)?.valueDeclaration;
  if (declaration === undefined) return [];
  if (ts.isParameter(declaration)) return argumentsFor(script, declaration);
  // Another object of the same shape may stand in for this one.
  const isOnlyField = ts.isPropertyAssignment(declaration) && mentions.filter(isKey).length === 1;
  const initializer = (isOnlyField || ts.isVariableDeclaration(declaration)) && declaration.initializer;
  return initializer ? [initializer] : [];
}

function argumentsFor(script: Script, parameter: ts.ParameterDeclaration): ts.Node[] {
  const name = nameOfFunction(parameter.parent);
  if (!name || parameter.dotDotDotToken) return [];
  const index = parameter.parent.parameters.indexOf(parameter);
  const calls = script.otherMentions(name).filter(isReference).map(callOf);
  const given = calls.map((call) => call && (call.arguments[index] ?? parameter.initializer));
  return given.every((it) => it !== undefined) ? given : [];
}
