import type { Node, Program } from "@babel/types";
import { type Edit, replace } from "./edits.ts";
import { Eraser } from "./erase.ts";
import { depthRefusal, importRefusal, Refusal } from "./refusal.ts";
import { createScope, enter, resolve, type Scope } from "./scope.ts";
import { boundNames, end, pathOf, start } from "./tree.ts";

export type Survey = {
  /** Turn the script into JavaScript. */
  edits: Edit[];
  /** Statements whose value may be a promise that nobody awaits. */
  dropped: Node[];
  /** Names that are assigned to but declared nowhere. */
  undeclared: string[];
  /** The top-level names, and each place that could call one. */
  topLevel: Scope;
  uses: Use[];
  awaitsAtTopLevel: boolean;
  hasUsing: boolean;
  /** No types, regular expressions, classes or `using`: nothing in which V8 finds errors that Babel does not. */
  isPlain: boolean;
};

export type Use = { name: string; scope: Scope; offset: number };

/** Far beyond real code, and well within what V8 compiles on an isolate's stack. */
const MAX_DEPTH = 1500;

/** Walks the tree once: refuses imports, erases types and records how names are used. */
export function survey(program: Program, text: string): Survey {
  const topLevel = createScope(undefined, true);
  const eraser = new Eraser(program, text);
  const uses: Use[] = [];
  const assigned: Use[] = [];
  const requires: Use[] = [];
  const entryGuards: { node: Node; scope: Scope }[] = [];
  const expressions: Node[] = [];
  let makesPromises = false;
  let awaitsAtTopLevel = false;
  let hasUsing = false;
  let isPlain = true;

  const inspect = (node: Node, parent: Node, scope: Scope): void => {
    makesPromises ||= "async" in node && node.async === true;
    switch (node.type) {
      case "ExpressionStatement":
        expressions.push(node.expression);
        break;
      case "Identifier":
        makesPromises ||= node.name === "then" || node.name === "Promise";
        if (mayBeCalled(node, parent)) uses.push({ name: node.name, scope, offset: start(node) });
        break;
      case "AssignmentExpression":
      case "ForInStatement":
      case "ForOfStatement":
        if (node.left.type === "VariableDeclaration" || ("operator" in node && node.operator !== "=")) break;
        for (const name of boundNames(node.left)) assigned.push({ name, scope, offset: start(node) });
        break;
      case "CallExpression":
      case "OptionalCallExpression":
        if (pathOf(node.callee) === "require") requires.push({ name: "require", scope, offset: start(node) });
        break;
      case "BinaryExpression":
        if (node.operator !== "===" && node.operator !== "==") break;
        if (pathOf(node.left) === "require.main" && pathOf(node.right) === "module") entryGuards.push({ node, scope });
        break;
      case "RegExpLiteral":
      case "ClassBody":
        isPlain = false;
        break;
      case "VariableDeclaration":
        hasUsing ||= node.kind.endsWith("using");
        break;
      case "AwaitExpression":
        awaitsAtTopLevel ||= scope === topLevel;
        break;
      case "ImportDeclaration":
      case "ImportExpression":
      case "ExportAllDeclaration":
        throw importRefusal(start(node));
      case "TSImportEqualsDeclaration":
        if (node.moduleReference.type === "TSExternalModuleReference") throw importRefusal(start(node));
        break;
      case "ExportNamedDeclaration":
      case "ExportDefaultDeclaration":
        if ("source" in node && node.source) throw importRefusal(start(node));
        if (parent === program || parent.type === "TSModuleBlock") break;
        throw new Refusal("syntax_error", "'export' may only appear at the top level.", start(node));
    }
  };

  const visitChildren = (parent: Node, scope: Scope, depth: number): void => {
    if (depth > MAX_DEPTH) throw depthRefusal(start(parent));
    for (const value of Object.values(parent)) {
      if (typeof value !== "object" || value === null) continue;
      if (!Array.isArray(value)) visit(value, parent, scope, depth);
      else for (const item of value) if (item) visit(item, parent, scope, depth);
    }
  };

  const visit = (node: Node, parent: Node, scope: Scope, depth: number): void => {
    if (node.type === undefined || !eraser.keeps(node, parent)) return;
    inspect(node, parent, scope);
    visitChildren(node, enter(node, scope), depth + 1);
  };

  visitChildren(program, topLevel, 0);

  const isFree = ({ name, scope }: Use): boolean => !resolve(name, scope);
  const required = requires.find(isFree);
  if (required) throw importRefusal(required.offset);
  const edits = eraser.finish();
  for (const { node, scope } of entryGuards) {
    if (!resolve("require", scope)) edits.push(replace(start(node), end(node), "true"));
  }
  const undeclared = [...new Set(assigned.filter(isFree).map(({ name }) => name))];
  const dropped = makesPromises ? expressions : [];
  return {
    edits,
    dropped,
    undeclared,
    topLevel,
    uses,
    hasUsing,
    awaitsAtTopLevel,
    isPlain: isPlain && !hasUsing && edits.length === 0,
  };
}

/** False for a property name, a label, and the `f` of `f.description`. */
function mayBeCalled(node: Node, parent: Node): boolean {
  switch (parent.type) {
    case "MemberExpression":
    case "OptionalMemberExpression":
      if (parent.computed) return true;
      return parent.object === node && /^(?:call|apply|bind)$/.test(pathOf(parent.property) ?? "");
    case "ObjectProperty":
    case "ObjectMethod":
    case "ClassProperty":
    case "ClassMethod":
      return parent.key !== node || parent.computed === true;
    case "TSEnumMember":
    case "PrivateName":
      return parent.id !== node;
    case "LabeledStatement":
    case "BreakStatement":
    case "ContinueStatement":
    case "ExportSpecifier":
      return false;
    default:
      return true;
  }
}
