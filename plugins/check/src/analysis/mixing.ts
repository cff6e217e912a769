// TypeScript gives a variable or a list the type of its first value, and JavaScript lets a script put anything there.
import ts from "typescript-6";
import { isRedeclared } from "./dead-code.ts";
import { builtInOf, isScriptObject, isUnknown, present, primitiveOf } from "./kinds.ts";
import type { Script } from "./script.ts";
import { accessAt, containerOf, inner, isOperation, isStoredIn, lastName, outer, STORES } from "./syntax.ts";

/** Which inferred types cannot be relied on. Objects hold primitives, so "objects" means all. */
export type Mixing = "none" | "primitives" | "objects";

/** Methods that put arguments, from this position on, among a collection's values. */
const ADDERS: Record<string, number> = {
  push: 0,
  unshift: 0,
  concat: 0,
  add: 0,
  fill: 0,
  set: 0,
  with: 1,
  splice: 2,
  toSpliced: 2,
};
/** Each can change a value in a way that no type shows. */
const RESHAPERS = ["defineProperty", "defineProperties", "setPrototypeOf", "__proto__", "Reflect", "Proxy", "apply"];

export function mixingIn(script: Script): Mixing {
  const { checker } = script;
  if (RESHAPERS.some((name) => script.mentions.has(name))) return "objects";
  let mixing = "none" as Mixing;
  const writers = new Map<ts.Node, ts.Node | undefined>();

  /** A source that is left out could be anything. */
  const store = (target: ts.Type, source?: ts.Type): void => {
    if (mixing === "objects" || claimsNothing(checker, target) || (source && isAmong(checker, source, target))) return;
    mixing = present(target).every(primitiveOf) ? "primitives" : "objects";
  };

  /** The compiler follows what is put in `let x` or `[]`, but only within one function. */
  const storeUntyped = (place: ts.Node, isInside: boolean): void => {
    const root = rootOf(place);
    const declaration = ts.isIdentifier(root) ? script.declarationOf(root) : undefined;
    const start = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
    if (isInside && !(start && isFresh(start)) && !isAccumulator(declaration)) mixing = "objects";
    if (declaration === undefined || root !== place) return;
    if (writers.has(declaration) && writers.get(declaration) !== containerOf(place)) mixing = "objects";
    writers.set(declaration, containerOf(place));
  };

  const assignment = (target: ts.Node): void => {
    const { parent } = outer(target);
    // The compiler holds that a declared function stays what it is.
    const declaration = ts.isIdentifier(target) ? script.declarationOf(target) : undefined;
    if (declaration && ts.isFunctionDeclaration(declaration)) mixing = "objects";
    const type = script.typeAt(target);
    if (ts.isElementAccessExpression(target) && !accessAt(target)) {
      const owner = script.typeAt(target.expression);
      const isNamed = primitiveOf(script.typeAt(target.argumentExpression)) !== "Number";
      if (isUnknown(owner)) storeUntyped(target.expression, true);
      else if (
        isUnknown(type) &&
        !present(owner).every((it) => isScriptObject(it) || (!isNamed && checker.isArrayType(it)))
      )
        mixing = "objects";
    }
    const field = accessAt(target);
    // An untyped object may be one whose field has a type elsewhere.
    if (field && isUnknown(script.typeAt(field.receiver)) && script.isFieldName(field.name))
      storeUntyped(field.receiver, true);
    if (ts.isIdentifier(target) && isUnknown(type)) storeUntyped(target, false);
    const isWhole = isOperation(parent, ...STORES) && !ts.isArrayLiteralExpression(parent.parent);
    store(type, isWhole ? script.typeAt(parent.right) : undefined);
  };

  const methodCall = (call: ts.CallExpression, receiver: ts.Node, name: string): void => {
    const [first] = call.arguments;
    if (name === "assign") mixing = "objects";
    if (name.startsWith("reduce") && first) {
      const [signature] = script.typeAt(first).getCallSignatures();
      store(script.typeAt(call), signature?.getReturnType());
    }
    if (!Object.hasOwn(ADDERS, name)) return;
    const owner = script.typeAt(receiver);
    const contents = present(owner).flatMap((it) => contentsOf(checker, it));
    if (name !== "concat" && (isUnknown(owner) || (ts.isIdentifier(receiver) && contents.some(isUnknown))))
      storeUntyped(receiver, isUnknown(owner));
    for (const [index, argument] of call.arguments.slice(ADDERS[name]).entries()) {
      const target = contents[name === "set" ? index : 0];
      const source = script.typeAt(argument);
      const isFlattened = name === "concat" && checker.isArrayType(source);
      if (target) store(target, isFlattened ? contentsOf(checker, source)[0] : source);
    }
  };

  for (const node of script.nodes) {
    if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && isBadlyInferred(script, node)) return "objects";
    if (isRedeclared(node) || extendsBuiltIn(node)) return "objects";
    const isPlace = ts.isIdentifier(node) || ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
    if (isPlace && isStoredIn(node)) assignment(node);
    else if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression))
      methodCall(node, node.expression.expression, node.expression.name.text);
    else if (isOperation(node, ts.SyntaxKind.PlusEqualsToken) && !isUnknown(script.typeAt(node)))
      store(script.typeAt(node.left), script.typeAt(node));
    else if ((ts.isParameter(node) || ts.isBindingElement(node)) && node.initializer) {
      // A default gives a parameter its type, whatever is passed.
      if (ts.findAncestor(node, ts.isParameter)) store(script.typeAt(node));
    } else if ((ts.isVariableDeclaration(node) || ts.isBindingElement(node)) && ts.isIdentifier(node.name)) {
      // A second `var` of one name keeps the type of the first.
      const first = script.declarationOf(node.name);
      if (first && first !== node) store(script.typeAt(first));
    } else if (ts.isObjectLiteralExpression(node) && mayPassForItsSource(node)) mixing = "objects";
  }
  return mixing;
}

/** When no type argument fits all of a call's arguments, the compiler goes on with one that fits the first. */
function isBadlyInferred(script: Script, call: ts.CallExpression | ts.NewExpression): boolean {
  const { checker } = script;
  const signature = checker.getResolvedSignature(call);
  if (!signature?.declaration?.typeParameters || call.arguments?.some(ts.isSpreadElement)) return false;
  if (isUnknown(signature.getReturnType())) return false;
  const fits = (argument: ts.Node, index: number): boolean =>
    checker.isTypeAssignableTo(script.typeAt(argument), signature.getTypeParameterAtPosition(index));
  return call.arguments?.every(fits) === false;
}

/** The methods that such a class inherits give one of its own, and are declared to give the built-in. */
function extendsBuiltIn(node: ts.Node): boolean {
  return ts.isExpressionWithTypeArguments(node) && /^(Array|Promise)$/.test(lastName(node.expression) ?? "");
}

/** `any`, `null`, `{}` and `[]`, against which nothing is reported anyway. */
function claimsNothing(checker: ts.TypeChecker, type: ts.Type): boolean {
  return (
    present(type).every((it) => isUnknown(it) || (isScriptObject(it) && it.getProperties().length === 0)) ||
    (checker.isArrayType(type) && contentsOf(checker, type).every((it) => present(it).length === 0))
  );
}

/** Whether each branch of `source` has no member that `target` does not show. */
function isAmong(checker: ts.TypeChecker, source: ts.Type, target: ts.Type): boolean {
  const isSame = (from: ts.Type, to: ts.Type): boolean => {
    if (from === to) return true;
    if (isUnknown(from)) return false;
    if (primitiveOf(from)) return checker.isTypeAssignableTo(from, to);
    if (!checker.isArrayType(from)) return checker.isTypeAssignableTo(from, to) && checker.isTypeAssignableTo(to, from);
    const [[item], [wanted]] = [contentsOf(checker, from), contentsOf(checker, to)];
    return checker.isArrayType(to) && !!item && !!wanted && (isUnknown(wanted) || isAmong(checker, item, wanted));
  };
  return present(source).every((from) => present(target).some((to) => isSame(from, to)));
}

function contentsOf(checker: ts.TypeChecker, type: ts.Type): readonly ts.Type[] {
  const isCollection = ["Array", "Map", "Set"].includes(builtInOf(checker, type) ?? "");
  return isCollection ? checker.getTypeArguments(type as ts.TypeReference) : [];
}

/** The `a` of `a.b[c]`, `a.get(b)` or `(a[b] ??= [])`. */
function rootOf(place: ts.Node): ts.Node {
  const node = inner(place);
  if (isOperation(node, ...STORES)) return rootOf(node.left);
  const isStep = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node) || ts.isCallExpression(node);
  return isStep ? rootOf(node.expression) : node;
}

function isFresh(node: ts.Node): boolean {
  return ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node) || ts.isNewExpression(node);
}

function isAccumulator(declaration: ts.Node | undefined): boolean {
  const call = declaration && ts.isParameter(declaration) ? declaration.parent.parent : undefined;
  return call !== undefined && ts.isCallExpression(call) && lastName(call.expression) === "reduce";
}

/** In a union with the object that it copies, `{ ...a, ...b }` is absorbed, and its other members with it. */
function mayPassForItsSource({ properties }: ts.ObjectLiteralExpression): boolean {
  const spreads = properties.filter(ts.isSpreadAssignment).length;
  return spreads > 1 || (spreads === 1 && properties.some(({ name }) => name && ts.isComputedPropertyName(name)));
}
