import { parse } from "@babel/parser";

/**
 * Rewrites a bundle's top-level function declarations as parenthesized expressions, which V8 compiles at once. They
 * are then in the code cache, and a new isolate need not compile each on its first call. `lazy` names those to leave.
 */
export function compileEagerly(iife: string, lazy: (name: string) => boolean): string {
  const [declaration] = parse(iife).program.body;
  const call = declaration?.type === "VariableDeclaration" ? declaration.declarations[0]?.init : undefined;
  if (call?.type !== "CallExpression" || call.callee.type !== "FunctionExpression") throw new Error("Not an IIFE.");
  const { body } = call.callee.body;
  const start = body[0]?.start as number;
  const hoisted: string[] = [];
  let rest = "";
  let cursor = start;
  for (const statement of body) {
    if (statement.type !== "FunctionDeclaration" || !statement.id || lazy(statement.id.name)) continue;
    hoisted.push(`var ${statement.id.name}=(${iife.slice(statement.start as number, statement.end as number)});`);
    rest += `${iife.slice(cursor, statement.start as number)};`;
    cursor = statement.end as number;
  }
  return iife.slice(0, start) + hoisted.join("") + rest + iife.slice(cursor);
}
