import type { Node, Statement } from "@babel/types";

// Babel's types allow nodes without a range, but its parser makes none.
export const start = (node: Node): number => node.start as number;
export const end = (node: Node): number => node.end as number;

const TRIVIA = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y;

/** The offset of the first token at or after `offset`. */
export function nextToken(text: string, offset: number): number {
  TRIVIA.lastIndex = offset;
  return TRIVIA.test(text) ? TRIVIA.lastIndex : offset;
}

/** Looks through parentheses and type assertions. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case "ParenthesizedExpression":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
      return unwrap(node.expression);
    default:
      return node;
  }
}

/** The declaration behind `export`, or the node itself. */
export function unexported(node: Node): Node {
  return node.type === "ExportNamedDeclaration" && node.declaration ? node.declaration : node;
}

/** "a.b" for the expression `a.b` and "a" for `a`. */
export function pathOf(node: Node): string | undefined {
  if (node.type === "Identifier") return node.name;
  if (node.type !== "MemberExpression" || node.computed) return undefined;
  const { object, property } = node;
  return object.type === "Identifier" && property.type === "Identifier" ? `${object.name}.${property.name}` : undefined;
}

/** The names that a pattern or a declaration binds. */
export function boundNames(target: Node | null | undefined): string[] {
  const node = target && unwrap(target);
  switch (node?.type) {
    case "Identifier":
      return [node.name];
    case "ObjectPattern":
      return node.properties.flatMap((property) => boundNames("value" in property ? property.value : property));
    case "ArrayPattern":
      return node.elements.flatMap(boundNames);
    case "AssignmentPattern":
    case "TSQualifiedName":
      return boundNames(node.left);
    case "RestElement":
      return boundNames(node.argument);
    case "TSParameterProperty":
      return boundNames(node.parameter);
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => boundNames(id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
    case "TSImportEqualsDeclaration":
      return boundNames(node.id);
    default:
      return [];
  }
}

/** Whether a statement or class member leaves nothing behind at run time. */
export function isTypeOnly(node: Node): boolean {
  switch (node.type) {
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
    case "TSDeclareFunction":
    case "TSDeclareMethod":
    case "TSIndexSignature":
    case "TSNamespaceExportDeclaration":
      return true;
    case "VariableDeclaration":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
      return node.declare === true;
    case "ClassProperty":
    case "ClassAccessorProperty":
      return node.declare === true || node.abstract === true;
    case "TSModuleDeclaration":
      return node.declare === true || node.kind === "global" || (node.body?.body ?? []).every(isTypeOnly);
    case "TSImportEqualsDeclaration":
      return node.importKind === "type";
    case "ImportDeclaration":
      return node.importKind === "type" || allTypes(node.specifiers);
    case "ExportAllDeclaration":
      return node.exportKind === "type";
    case "ExportNamedDeclaration":
      return node.declaration ? isTypeOnly(node.declaration) : node.exportKind === "type" || allTypes(node.specifiers);
    case "ExportDefaultDeclaration":
      return isTypeOnly(node.declaration);
    default:
      return false;
  }
}

function allTypes(specifiers: readonly Node[]): boolean {
  const isType = (node: Node): boolean =>
    (node.type === "ImportSpecifier" && node.importKind === "type") ||
    (node.type === "ExportSpecifier" && node.exportKind === "type");
  return specifiers.length > 0 && specifiers.every(isType);
}

/** Whether reaching the statement does nothing, so that it does not count as the script's last. */
export function isInert(statement: Node): boolean {
  const { type } = unexported(statement);
  return (
    type === "EmptyStatement" ||
    type === "FunctionDeclaration" ||
    type === "ExportNamedDeclaration" ||
    isTypeOnly(statement)
  );
}

/** The statements after which nothing else in `body` would run: one for each branch. Loops are not entered. */
export function finalStatements(body: readonly Statement[], found: Statement[] = []): Statement[] {
  const last = body.findLast((statement) => !isInert(statement));
  if (!last) return found;
  found.push(last);
  if (last.type === "BlockStatement") finalStatements(last.body, found);
  const branch = (node: Statement | null | undefined): void => {
    if (node) finalStatements(node.type === "BlockStatement" ? node.body : [node], found);
  };
  if (last.type === "IfStatement") [last.consequent, last.alternate].forEach(branch);
  if (last.type === "TryStatement") [last.block, last.handler?.body].forEach(branch);
  if (last.type === "SwitchStatement") {
    for (const clause of last.cases) {
      const [first, second] = clause.consequent;
      const statements = first?.type === "BlockStatement" && !second ? first.body : clause.consequent;
      const exit = statements.at(-1);
      if (exit?.type === "BreakStatement" && !exit.label) finalStatements(statements.slice(0, -1), found);
      else if (clause === last.cases.at(-1)) finalStatements(statements, found);
    }
  }
  return found;
}
