// Questions about the tree that need no types.
import { KEEP } from "@postern/sandbox/source";
import ts from "typescript-6";

const { SyntaxKind } = ts;
const MAX_QUOTED_CHARS = 60;

/** A read of a member by a fixed name: `a.b`, `a["b"]`, or the `b` of `const { b } = a`. */
export interface Access {
  node: ts.Node;
  /** An expression, or the pattern that stands for it. */
  receiver: ts.Node;
  name: string;
  nameNode: ts.Node;
}

export function accessAt(node: ts.Node): Access | undefined {
  let receiver: ts.Node;
  let nameNode: ts.Node;
  if (ts.isPropertyAccessExpression(node)) [receiver, nameNode] = [node.expression, node.name];
  else if (ts.isElementAccessExpression(node) && ts.isStringLiteralLike(node.argumentExpression))
    [receiver, nameNode] = [node.expression, node.argumentExpression];
  else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken)
    [receiver, nameNode] = [node.parent, node.propertyName ?? node.name];
  else return undefined;
  const name = textOf(nameNode);
  return name === undefined ? undefined : { node, receiver, name, nameNode };
}

export function textOf(node: ts.Node | undefined): string | undefined {
  return node && (ts.isIdentifier(node) || ts.isStringLiteralLike(node)) ? node.text : undefined;
}

/** The `c` of `c` or of `a.b.c`. */
export function lastName(node: ts.Node): string | undefined {
  return ts.isIdentifier(node) ? node.text : accessAt(node)?.name;
}

/** In source order, without types. */
export function descendants(root: ts.Node, found: ts.Node[] = []): ts.Node[] {
  if (ts.isTypeNode(root) && !ts.isExpressionWithTypeArguments(root)) return found;
  found.push(root);
  ts.forEachChild(root, (child) => void descendants(child, found));
  return found;
}

/** The node, then each one that encloses it, up to the outermost statement. */
export function* lineage(node: ts.Node): Generator<ts.Node> {
  for (let current = node; current.parent; current = current.parent) yield current;
}

export function containerOf(node: ts.Node): ts.Node | undefined {
  return ts.findAncestor(node.parent, (it) => ts.isFunctionLike(it) || ts.isPropertyDeclaration(it));
}

export function statementsBefore(node: ts.Node): ts.Statement[] {
  const { parent } = node;
  const hasStatements = ts.isBlock(parent) || ts.isCaseClause(parent) || ts.isDefaultClause(parent);
  return hasStatements ? parent.statements.filter(({ end }) => end <= node.pos) : [];
}

export function isExit(node: ts.Node): boolean {
  return ts.isReturnStatement(node) || ts.isThrowStatement(node) || ts.isBreakOrContinueStatement(node);
}

function wrapped(node: ts.Node): ts.Expression | undefined {
  if (ts.isParenthesizedExpression(node)) return node.expression;
  return ts.isCallExpression(node) && textOf(node.expression) === KEEP ? node.arguments[0] : undefined;
}

/** Without parentheses, or the wrapper that the sandbox puts around calls. */
export function inner(node: ts.Node): ts.Node {
  const content = wrapped(node);
  return content ? inner(content) : node;
}

/** With them. */
export function outer(node: ts.Node): ts.Node {
  return wrapped(node.parent) === node ? outer(node.parent) : node;
}

export function isOperation(node: ts.Node, ...operators: ts.SyntaxKind[]): node is ts.BinaryExpression & { _?: 0 } {
  return ts.isBinaryExpression(node) && operators.includes(node.operatorToken.kind);
}

export const EQUALITIES: ts.SyntaxKind[] = [
  SyntaxKind.EqualsEqualsEqualsToken,
  SyntaxKind.ExclamationEqualsEqualsToken,
  SyntaxKind.EqualsEqualsToken,
  SyntaxKind.ExclamationEqualsToken,
];
export const FALLBACKS: ts.SyntaxKind[] = [SyntaxKind.BarBarToken, SyntaxKind.QuestionQuestionToken];
/** The assignments that put the right side's own value in place. */
export const STORES: ts.SyntaxKind[] = [
  SyntaxKind.EqualsToken,
  SyntaxKind.BarBarEqualsToken,
  SyntaxKind.QuestionQuestionEqualsToken,
  SyntaxKind.AmpersandAmpersandEqualsToken,
];

/** Whether a value is stored in it, also by destructuring or a loop. */
export function isStoredIn(target: ts.Node): boolean {
  const node = outer(target);
  const { parent } = node;
  if (isOperation(parent, ...STORES)) return parent.left === node;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  if (ts.isPropertyAssignment(parent)) return parent.initializer === node && isStoredIn(parent.parent);
  if (ts.isShorthandPropertyAssignment(parent)) return parent.name === node && isStoredIn(parent.parent);
  if (ts.isSpreadAssignment(parent) || ts.isSpreadElement(parent)) return isStoredIn(parent.parent);
  return ts.isArrayLiteralExpression(parent) && isStoredIn(parent);
}

/** Whether it is stored in, or updated as by `++` or `+=`. */
export function isChanged(place: ts.Node): boolean {
  const node = outer(place);
  const { parent } = node;
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
    return parent.operator === SyntaxKind.PlusPlusToken || parent.operator === SyntaxKind.MinusMinusToken;
  if (!ts.isBinaryExpression(parent)) return isStoredIn(node);
  const { kind } = parent.operatorToken;
  return parent.left === node && kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;
}

/** False for the name of a property, a label or a declaration. */
export function isReference(node: ts.Node): node is ts.Identifier & { _?: 0 } {
  if (!ts.isIdentifier(node)) return false;
  const { name, propertyName, label } = node.parent as { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node };
  return ts.isShorthandPropertyAssignment(node.parent) || (node !== name && node !== propertyName && node !== label);
}

/** Whether it names a field where an object is made, or is a string that might. */
export function isKey(node: ts.Node): boolean {
  const { parent } = node;
  if (accessAt(parent)?.nameNode === node) return false;
  return (
    ts.isStringLiteralLike(node) ||
    ts.isShorthandPropertyAssignment(parent) ||
    (!isReference(node) && (ts.isObjectLiteralElement(parent) || ts.isClassElement(parent)))
  );
}

/** The call that has it as an argument. */
export function callTaking(argument: ts.Node): ts.CallExpression | undefined {
  const node = outer(argument);
  return ts.isCallExpression(node.parent) && node.parent.expression !== node ? node.parent : undefined;
}

/** The call that has it as its callee. */
export function callOf(callee: ts.Node): ts.CallExpression | undefined {
  const node = outer(callee);
  return ts.isCallExpression(node.parent) && node.parent.expression === node ? node.parent : undefined;
}

/** The identifier by which other code reaches a function. */
export function nameOfFunction(node: ts.Node): ts.Identifier | undefined {
  if (!ts.isFunctionLike(node)) return undefined;
  const { name } = (ts.isExpression(node) ? outer(node).parent : node) as { name?: ts.Node };
  return name && ts.isIdentifier(name) ? name : undefined;
}

/** The expression as a message shows it. */
export function quote(node: ts.Node): string {
  const text = ts.isExpression(node) ? node.getText() : "";
  return text === "" || text.length > MAX_QUOTED_CHARS || /\n|\$postern/.test(text) ? "the value" : `\`${text}\``;
}
