// Values that are used as what they are not.
import ts from "typescript-6";
import { slipFor } from "../slips.ts";
import { isCaught, isGuarded } from "./guards.ts";
import { builtInOf, describeKind, fieldsOf, isSchemaObject, listed, present, primitiveOf } from "./kinds.ts";
import type { Located, Script } from "./script.ts";
import { accessAt, EQUALITIES, isOperation, quote } from "./syntax.ts";

/** As in `order.items.length()`. */
export function notCallable(script: Script, node: ts.Node): Located | undefined {
  const access = ts.isCallExpression(node) ? accessAt(node.expression) : undefined;
  if (access === undefined || script.tested.has(access.name) || script.added.has(access.name)) return undefined;
  const isData = (type: ts.Type): boolean =>
    !!primitiveOf(type) || script.checker.isArrayType(type) || isSchemaObject(type);
  const type = certainly(script, access.node, isData);
  return (
    type && {
      at: access.nameNode,
      message: `${quote(access.node)} is ${describeKind(script.checker, type)}, not a function.`,
    }
  );
}

/** As in `for (const order of await Shop.listOrders())`, where the list is a field of the result. */
export function notIterable(script: Script, node: ts.Node): Located | undefined {
  const isUnpacked = ts.isVariableDeclaration(node) && ts.isArrayBindingPattern(node.name);
  const list = ts.isForOfStatement(node) || ts.isSpreadElement(node) ? node.expression : isUnpacked && node.initializer;
  if (!list) return undefined;
  const { checker } = script;
  const isSingle = (type: ts.Type): boolean =>
    isSchemaObject(type) || /^(Promise|Number|Boolean)$/.test(builtInOf(checker, type) ?? "");
  const type = certainly(script, list, isSingle);
  if (type === undefined) return undefined;
  const kind = describeKind(checker, type);
  const advice =
    kind === "a promise"
      ? " Await it first."
      : kind === "an object"
        ? ` Its fields are ${listed(fieldsOf(type))}.`
        : "";
  return { at: list, message: `${quote(list)} is ${kind}, which cannot be iterated.${advice}` };
}

/** As in `order.status === "canceled"`, which is never true of a status that is spelt "cancelled". */
export function misspeltValue(script: Script, node: ts.Node): Located | undefined {
  if (!ts.isStringLiteralLike(node)) return undefined;
  const { parent } = node;
  let other: ts.Node | undefined;
  if (isOperation(parent, ...EQUALITIES)) other = parent.left === node ? parent.right : parent.left;
  else if (ts.isCaseClause(parent)) other = parent.parent.parent.expression;
  const access = other && accessAt(other);
  if (!access || script.added.has(access.name) || !present(script.typeAt(access.receiver)).every(isSchemaObject))
    return undefined;
  const types = present(script.typeAt(access.node));
  if (!types.every((type) => type.isStringLiteral())) return undefined;
  const values = types.map(({ value }) => value);
  const meant = values.includes(node.text) ? undefined : slipFor(node.text, values);
  // A script that has both spellings is making sure.
  if (meant === undefined || script.mentions.get(meant)?.some(ts.isStringLiteralLike)) return undefined;
  if (types.some((type) => script.mayBeMistyped(type))) return undefined;
  return {
    at: node,
    message: `${quote(access.node)} is never ${JSON.stringify(node.text)}. Did you mean ${JSON.stringify(meant)}?`,
  };
}

/** The value's type, if it holds of each branch beyond doubt, and nothing is ready for that. */
function certainly(script: Script, value: ts.Node, holds: (type: ts.Type) => boolean): ts.Type | undefined {
  const types = present(script.typeAt(value));
  if (types.length === 0 || !types.every(holds) || types.some((type) => script.mayBeMistyped(type))) return undefined;
  return isGuarded(script, value) || isCaught(script, value) ? undefined : types[0];
}
