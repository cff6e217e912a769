import type { Node, Statement } from "@babel/types";
import { close, type Edit, replace } from "./edits.ts";
import type { TopFunction } from "./functions.ts";
import { resolve, type Scope } from "./scope.ts";
import { end, isTypeOnly, pathOf, start, unwrap } from "./tree.ts";

export type Exports = {
  edits: Edit[];
  /** The statements that still do something. */
  body: Statement[];
  /** The variable that holds the default export. */
  entry: string | undefined;
  /** Where a function is named only to export it. */
  mentions: Set<number>;
};

const DEFAULT = "$$default";

/** Takes ES and CommonJS exports out of the top level, leaving their declarations. */
export function removeExports(statements: Statement[], functions: Map<string, TopFunction>, scope: Scope): Exports {
  const result: Exports = { edits: [], body: [], entry: undefined, mentions: new Set() };
  const isFunctionName = (node: Node): boolean => node.type === "Identifier" && functions.has(node.name);
  const drop = (statement: Node): void => {
    result.edits.push(replace(start(statement), end(statement), ";"));
  };

  for (const statement of statements) {
    if (isTypeOnly(statement)) continue;
    if (statement.type === "ExportNamedDeclaration") {
      const { declaration, specifiers } = statement;
      if (declaration) {
        result.edits.push(replace(start(statement), start(declaration)));
        result.body.push(declaration);
      } else drop(statement);
      for (const specifier of specifiers) {
        const exported = "name" in specifier.exported ? specifier.exported.name : specifier.exported.value;
        if (exported === "default" && "local" in specifier) result.entry = pathOf(specifier.local);
      }
      continue;
    }

    const value = defaultExport(statement, scope);
    const inner = value && unwrap(value);
    if (!value || !inner) {
      result.body.push(statement);
    } else if ((value.type === "FunctionDeclaration" || value.type === "ClassDeclaration") && value.id) {
      result.edits.push(replace(start(statement), start(value)));
      if (value.type === "FunctionDeclaration") result.entry = value.id.name;
    } else if (isFunctionName(inner)) {
      drop(statement);
      result.entry = pathOf(inner);
      result.mentions.add(start(inner));
    } else if (listedValues(inner)?.every(isFunctionName)) {
      // `module.exports = { main }` says what `export { main }` does.
      drop(statement);
      for (const name of listedValues(inner) ?? []) result.mentions.add(start(name));
    } else {
      result.edits.push(replace(start(statement), start(value), `var ${DEFAULT}=`), close(end(statement), ";"));
      result.entry = DEFAULT;
    }
  }
  return result;
}

function defaultExport(statement: Statement, scope: Scope): Node | undefined {
  if (statement.type === "ExportDefaultDeclaration") return statement.declaration;
  if (statement.type === "TSExportAssignment") return statement.expression;
  if (statement.type !== "ExpressionStatement" || statement.expression.type !== "AssignmentExpression")
    return undefined;
  const { left, operator, right } = statement.expression;
  const path = operator === "=" && pathOf(left);
  const global = path === "module.exports" ? "module" : path === "exports.default" ? "exports" : undefined;
  return global && !resolve(global, scope) ? right : undefined;
}

function listedValues(node: Node): Node[] | undefined {
  if (node.type !== "ObjectExpression" || node.properties.length === 0) return undefined;
  return node.properties.map((property) => (property.type === "ObjectProperty" ? property.value : property));
}
