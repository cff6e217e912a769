import type { Node, Program } from "@babel/types";
import { close, type Edit, leadIn, open, replace } from "./edits.ts";
import { removeExports } from "./exports.ts";
import { asFunction, type CallGraph, callGraph, type TopFunction, topFunctions } from "./functions.ts";
import type { Survey } from "./survey.ts";
import { end, finalStatements, isInert, pathOf, start, unwrap } from "./tree.ts";

/** Makes a script return its result, whatever its form: apply `edits`, then append `epilogue`. */
export function returnResult(program: Program, survey: Survey): { edits: Edit[]; epilogue: string } {
  const functions = topFunctions(program.body);
  const { edits, body, entry, mentions } = removeExports(program.body, functions, survey.topLevel);
  const finals = finalStatements(body);
  const values = finals.map(finalValue);
  for (const value of values) if (value && unwrap(value).type === "Identifier") mentions.add(start(unwrap(value)));

  let cached: CallGraph | undefined;
  const graph = (): CallGraph => {
    cached ??= callGraph(functions, survey, mentions);
    return cached;
  };
  const isIdle = (name: string | undefined): boolean => !!name && functions.has(name) && !graph().reached.has(name);

  // What `using` holds must not be disposed while the result is pending.
  const [before, after] = survey.hasUsing ? ["return await(", ")"] : ["return ", ""];

  // An entry that the script calls itself is not called again.
  if (entry && (!functions.has(entry) || isIdle(entry))) {
    return { edits, epilogue: `;${before}typeof ${entry}==="function"?${entry}():${entry}${after}` };
  }

  for (const [index, statement] of finals.entries()) {
    let value = values[index];
    if (!value) continue;
    if (statement.type === "ExpressionStatement") {
      edits.push(leadIn(start(statement), before), close(end(value), after));
      // `void main()` only tells a linter that the promise is not awaited.
      if (value.type === "UnaryExpression" && value.operator === "void" && isCall(value.argument)) {
        edits.push(replace(start(value), start(value.argument)));
        value = value.argument;
      }
    }
    if (asFunction(value) || isIdle(pathOf(unwrap(value))))
      edits.push(open(start(value), "("), close(end(value), ")()"));
  }

  if (body.every(isDeclaration)) {
    const name = isIdle("main") ? "main" : survey.awaitsAtTopLevel ? undefined : soleFunction(functions, graph);
    if (name) return { edits, epilogue: `;${before}${name}()${after}` };
    // The parser takes a script's leading strings for directives.
    const directive = program.directives.at(-1);
    if (directive && finals.length === 0 && directive.value.value !== "use strict") {
      edits.push(open(start(directive), "return "));
    }
  }
  return { edits, epilogue: "" };
}

function finalValue(statement: Node): Node | null | undefined {
  if (statement.type === "ExpressionStatement") return statement.expression;
  return statement.type === "ReturnStatement" ? statement.argument : undefined;
}

function isCall(node: Node): boolean {
  const inner = unwrap(node);
  return inner.type === "AwaitExpression" || inner.type.endsWith("CallExpression");
}

function isDeclaration(statement: Node): boolean {
  return statement.type.endsWith("Declaration") || isInert(statement);
}

/** The one function that nothing uses, the others being its helpers, if it needs no arguments. */
function soleFunction(functions: Map<string, TopFunction>, graph: () => CallGraph): string | undefined {
  const [sole, another] = [...functions].filter(([name]) => !graph().used.has(name));
  if (!sole || another || graph().reached.has("main")) return undefined;
  const [name, { node }] = sole;
  const isOptional = (parameter: Node): boolean =>
    parameter.type === "AssignmentPattern" ||
    parameter.type === "RestElement" ||
    ("optional" in parameter && parameter.optional === true);
  return !node.generator && node.params.every(isOptional) ? name : undefined;
}
