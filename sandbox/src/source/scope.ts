import type { Node } from "@babel/types";
import { boundNames } from "./tree.ts";

export type Scope = { parent: Scope | undefined; names: Set<string> | undefined; holdsVars: boolean };

export function createScope(parent: Scope | undefined, holdsVars: boolean): Scope {
  return { parent, names: undefined, holdsVars };
}

/** The scope that declares `name`, as seen from `scope`. Call it once the whole tree has been entered. */
export function resolve(name: string, scope: Scope): Scope | undefined {
  let current: Scope | undefined = scope;
  while (current && !current.names?.has(name)) current = current.parent;
  return current;
}

function declare(scope: Scope, node: Node | null | undefined): void {
  for (const name of boundNames(node)) {
    scope.names ??= new Set();
    scope.names.add(name);
  }
}

/** Records what `node` declares, and returns the scope of its children. */
export function enter(node: Node, scope: Scope): Scope {
  switch (node.type) {
    case "VariableDeclaration": {
      let owner = scope;
      while (node.kind === "var" && !owner.holdsVars && owner.parent) owner = owner.parent;
      declare(owner, node);
      return scope;
    }
    case "ClassDeclaration":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
    case "TSImportEqualsDeclaration":
      declare(scope, node);
      return scope;
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
    case "ObjectMethod":
    case "ClassMethod":
    case "ClassPrivateMethod": {
      const inner = createScope(scope, true);
      if ("id" in node) declare(node.type === "FunctionDeclaration" ? scope : inner, node.id);
      for (const parameter of node.params) declare(inner, parameter);
      return inner;
    }
    case "ClassExpression":
    case "CatchClause": {
      const inner = createScope(scope, false);
      declare(inner, node.type === "CatchClause" ? node.param : node.id);
      return inner;
    }
    case "StaticBlock":
    case "TSModuleBlock":
      return createScope(scope, true);
    case "BlockStatement":
    case "SwitchStatement":
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
      return createScope(scope, false);
    default:
      return scope;
  }
}
