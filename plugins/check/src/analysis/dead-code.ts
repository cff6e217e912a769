// Code that never runs, where a fault does no harm.
import ts from "typescript-6";
import { areEqual, constantOf, truthOf } from "./constants.ts";
import type { Script } from "./script.ts";
import { descendants, isExit, isOperation, lineage, nameOfFunction, statementsBefore } from "./syntax.ts";

const { SyntaxKind } = ts;

/** After a `return`, under a condition that cannot hold, or in a function that only such code names. */
export function isDead(script: Script, place: ts.Node, seen: Set<ts.Node> = new Set()): boolean {
  return lineage(place).some((node) => {
    if (isUncalled(script, node, seen) || isPassedOver(script, node)) return true;
    return !ts.isFunctionDeclaration(node) && statementsBefore(node).some((it) => alwaysLeaves(script, it));
  });
}

/** Whether a later function of the same name takes its place. */
export function isRedeclared(node: ts.Node): boolean {
  if (!ts.isFunctionDeclaration(node) || !ts.isBlock(node.parent)) return false;
  const isNamesake = (it: ts.Node): boolean => ts.isFunctionDeclaration(it) && it.name?.text === node.name?.text;
  return node.parent.statements.findLast(isNamesake) !== node;
}

function isUncalled(script: Script, node: ts.Node, seen: Set<ts.Node>): boolean {
  const name = nameOfFunction(node);
  if (name === undefined) return false;
  if (ts.isMethodDeclaration(node)) return script.otherMentions(name).length === 0;
  if (!ts.isFunctionDeclaration(name.parent) && !ts.isVariableDeclaration(name.parent)) return false;
  // A function that is being looked into already gives no new way to reach this one.
  if (seen.has(node) || isRedeclared(node)) return true;
  seen.add(node);
  return script.otherMentions(name).every((it) => isDead(script, it, seen));
}

/** Whether its parent never runs it. */
function isPassedOver(script: Script, node: ts.Node): boolean {
  const { parent } = node;
  const is = (condition: ts.Node | undefined, truth: boolean): boolean =>
    condition !== undefined && condition !== node && truthOf(script, condition) === truth;
  if (ts.isIfStatement(parent)) return is(parent.expression, parent.elseStatement === node);
  if (ts.isConditionalExpression(parent)) return is(parent.condition, parent.whenFalse === node);
  if (isOperation(parent, SyntaxKind.AmpersandAmpersandToken)) return is(parent.left, false);
  if (isOperation(parent, SyntaxKind.BarBarToken)) return is(parent.left, true);
  if (isOperation(parent, SyntaxKind.QuestionQuestionToken))
    return parent.right === node && (constantOf(script, parent.left)?.value ?? null) !== null;
  if (ts.isWhileStatement(parent)) return is(parent.expression, false);
  if (ts.isForStatement(parent)) return parent.initializer !== node && is(parent.condition, false);
  if (ts.isForOfStatement(parent))
    return parent.statement === node && Array.isArray(constantOf(script, parent.expression)?.value);
  return ts.isCaseClause(parent) && parent.expression !== node && isNeverEntered(script, parent);
}

function isNeverEntered(script: Script, clause: ts.CaseOrDefaultClause): boolean {
  const { clauses, parent } = clause.parent;
  if (!ts.isCaseClause(clause) || areEqual(script, parent.expression, clause.expression) !== false) return false;
  const above = clauses[clauses.indexOf(clause) - 1];
  return !above || above.statements.some((it) => alwaysLeaves(script, it)) || isNeverEntered(script, above);
}

/** Whether what follows the statement is out of reach. */
function alwaysLeaves(script: Script, node: ts.Node | undefined): boolean {
  if (node === undefined) return false;
  const leaves = (it: ts.Node | undefined): boolean => alwaysLeaves(script, it);
  if (ts.isBlock(node)) return node.statements.some(leaves);
  if (ts.isIfStatement(node)) {
    const [then, otherwise] = [leaves(node.thenStatement), leaves(node.elseStatement)];
    return then === otherwise ? then : truthOf(script, node.expression) === then;
  }
  if (ts.isTryStatement(node))
    return leaves(node.finallyBlock) || (leaves(node.tryBlock) && leaves(node.catchClause?.block ?? node.tryBlock));
  if (ts.isWhileStatement(node) || ts.isForStatement(node)) {
    const condition = ts.isWhileStatement(node) ? node.expression : node.condition;
    return (!condition || truthOf(script, condition) === true) && !descendants(node).some(ts.isBreakStatement);
  }
  return isExit(node);
}
