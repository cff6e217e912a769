import type { Function as FunctionNode, Node, Statement } from "@babel/types";
import { resolve } from "./scope.ts";
import type { Survey } from "./survey.ts";
import { end, isTypeOnly, start, unexported, unwrap } from "./tree.ts";

/** A function that is declared at the top level, by `function` or as the value of a variable. */
export type TopFunction = { node: FunctionNode; declaration: Node };

export function asFunction(value: Node): FunctionNode | undefined {
  const node = unwrap(value);
  const last = node.type === "SequenceExpression" && node.expressions.at(-1);
  if (last) return asFunction(last);
  return node.type === "ArrowFunctionExpression" || node.type === "FunctionExpression" ? node : undefined;
}

/** In source order. */
export function topFunctions(body: readonly Statement[]): Map<string, TopFunction> {
  const functions = new Map<string, TopFunction>();
  for (const statement of body) {
    const node = statement.type === "ExportDefaultDeclaration" ? statement.declaration : unexported(statement);
    if (node.type === "FunctionDeclaration" && node.id) functions.set(node.id.name, { node, declaration: node });
    if (node.type !== "VariableDeclaration" || isTypeOnly(node)) continue;
    for (const declaration of node.declarations) {
      const value = declaration.init && asFunction(declaration.init);
      if (value && declaration.id.type === "Identifier")
        functions.set(declaration.id.name, { node: value, declaration });
    }
  }
  return functions;
}

export type CallGraph = {
  /** The names that running the top level might call, directly or through other functions. */
  reached: Set<string>;
  /** The names that are used outside their own declaration, even by a function that nothing calls. */
  used: Set<string>;
};

/** Errs towards "reached", so that nothing is called twice. Uses at the `ignored` offsets only name a function. */
export function callGraph(functions: Map<string, TopFunction>, survey: Survey, ignored: Set<number>): CallGraph {
  const owners = [...functions].sort(([, a], [, b]) => start(a.declaration) - start(b.declaration));
  const callees = new Map<string | undefined, string[]>();
  const used = new Set<string>();
  let next = 0;
  for (const { name, scope, offset } of survey.uses.toSorted((a, b) => a.offset - b.offset)) {
    if (ignored.has(offset) || resolve(name, scope) !== survey.topLevel) continue;
    let owner = owners[next];
    while (owner && end(owner[1].declaration) <= offset) owner = owners[++next];
    const caller = owner && start(owner[1].declaration) <= offset ? owner[0] : undefined;
    if (caller === name || !functions.has(name)) continue;
    used.add(name);
    if (!callees.get(caller)?.push(name)) callees.set(caller, [name]);
  }
  const reached = new Set(callees.get(undefined));
  for (const name of reached) for (const callee of callees.get(name) ?? []) reached.add(callee);
  return { reached, used };
}
