// Gives the script's own functions the types of what they are called with, so that `total(order)` is checked inside.
import { close, type Edit, open } from "@postern/sandbox/source";
import ts from "typescript-6";
import { isSchemaObject, present } from "./kinds.ts";
import type { Script } from "./script.ts";
import { callOf, callTaking, isReference, nameOfFunction, outer } from "./syntax.ts";

const MAX_TYPE_CHARS = 20_000;
const WHOLE = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

/** Annotations for each parameter that is only ever given one kind of tool result. */
export function parameterTypes(script: Script): Edit[] {
  return script.nodes.filter(ts.isFunctionLike).flatMap((node) => {
    const name = nameOfFunction(node);
    if (!name || !(ts.isFunctionDeclaration(name.parent) || ts.isVariableDeclaration(name.parent))) return [];
    // A function expression with a name of its own can be called by that too.
    if (ts.isFunctionExpression(node) && node.name) return [];
    const uses = script.otherMentions(name).filter(isReference);
    return node.parameters.flatMap((parameter, index): Edit[] => {
      if (parameter.type || parameter.initializer || parameter.dotDotDotToken) return [];
      const [type, ...others] = new Set(uses.map((use) => argumentType(script, use, index)));
      if (!type || others.length > 0 || !isResult(script.checker, type)) return [];
      const text = script.checker.typeToString(type, undefined, WHOLE);
      if (text.length > MAX_TYPE_CHARS) return [];
      const isBare = !node.getChildren().some(({ kind }) => kind === ts.SyntaxKind.OpenParenToken);
      return [open(parameter.getStart(), isBare ? "(" : ""), close(parameter.end, `: ${text}${isBare ? ")" : ""}`)];
    });
  });
}

function argumentType(script: Script, use: ts.Identifier, index: number): ts.Type | undefined {
  const { checker } = script;
  const given = callOf(use)?.arguments;
  if (given) return given[index] && !given.some(ts.isSpreadElement) ? script.typeAt(given[index]) : undefined;
  const expected = callTaking(use) && checker.getContextualType(outer(use) as ts.Expression);
  const parameter = expected?.getNonNullableType().getCallSignatures()[0]?.parameters[index];
  return parameter && checker.getTypeOfSymbol(parameter);
}

function isResult(checker: ts.TypeChecker, type: ts.Type): boolean {
  const [item] = checker.isArrayType(type) ? checker.getTypeArguments(type as ts.TypeReference) : [type];
  return item !== undefined && present(item).length > 0 && present(item).every(isSchemaObject);
}
