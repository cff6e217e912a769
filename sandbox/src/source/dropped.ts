import type { Node } from "@babel/types";
import { close, type Edit, open } from "./edits.ts";
import { end, start } from "./tree.ts";

/** The compiled script's one parameter: a function that is shown each value which the script drops, and returns it. */
export const KEEP = "$postern$keep";

/** Shows `KEEP` the result of a call that stands as a statement, and what a `forEach` callback in it returns. */
export function keepDropped(expression: Node): Edit[] {
  const call =
    expression.type === "UnaryExpression" && expression.operator === "void" ? expression.argument : expression;
  if (call.type !== "CallExpression" && call.type !== "OptionalCallExpression") return [];
  const { callee } = call;
  if (callee.type === "Super") return [];
  const edits = [open(start(call), `${KEEP}(`), close(end(call), ")")];
  const [callback] = call.arguments;
  const isForEach = "property" in callee && callee.property.type === "Identifier" && callee.property.name === "forEach";
  if (
    isForEach &&
    callback !== undefined &&
    (callback.type === "Identifier" || ("async" in callback && callback.async))
  ) {
    edits.push(open(start(callback), `${KEEP}(`), close(end(callback), ",true)"));
  }
  return edits;
}
