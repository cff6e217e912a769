// What a type says of a value for certain.
import ts from "typescript-6";
import { CLOSED, SCOPE } from "./declarations.ts";
import { BUILT_IN_MEMBERS } from "./globals.ts";
import { Files } from "./program.ts";

const { TypeFlags, SymbolFlags } = ts;

export function branches(type: ts.Type): readonly ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

/** The branches of a union, less `null` and `undefined`, which are never held against a script. */
export function present(type: ts.Type): ts.Type[] {
  const absent = TypeFlags.Null | TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Never;
  return branches(type).filter(({ flags }) => !(flags & absent));
}

export function isUnknown({ flags }: ts.Type): boolean {
  return (flags & (TypeFlags.Any | TypeFlags.Unknown)) !== 0;
}

export function primitiveOf({ flags }: ts.Type): "String" | "Number" | "Boolean" | undefined {
  if (flags & TypeFlags.StringLike) return "String";
  if (flags & TypeFlags.NumberLike) return "Number";
  return flags & TypeFlags.BooleanLike ? "Boolean" : undefined;
}

/** A key of `BUILT_IN_MEMBERS`. */
export function builtInOf(checker: ts.TypeChecker, type: ts.Type): string | undefined {
  if (checker.isTupleType(type)) return "Array";
  const symbol = type.getSymbol();
  const isBuiltIn = symbol?.declarations?.[0]?.getSourceFile().fileName === Files.library;
  return primitiveOf(type) ?? (isBuiltIn && BUILT_IN_MEMBERS.has(symbol.name) ? symbol.name : undefined);
}

/** An object that a schema describes, as against one that the script builds. */
export function isSchemaObject(type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.every(isSchemaObject);
  const symbol = type.getSymbol();
  const declaration = symbol?.declarations?.[0];
  if (!declaration || !ts.isTypeLiteralNode(declaration)) return false;
  return declaration.getSourceFile().fileName !== Files.library;
}

export function isScriptObject(type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.every((part) => isScriptObject(part) || isSchemaObject(part));
  return ((type.getSymbol()?.flags ?? 0) & SymbolFlags.ObjectLiteral) !== 0;
}

export function isClosed(type: ts.Type): boolean {
  return type.isIntersection() ? type.types.every(isClosed) : isSchemaObject(type) && !!type.getProperty(CLOSED);
}

export function fieldsOf(type: ts.Type): string[] {
  return type.getProperties().flatMap(({ name }) => (name === CLOSED || name === SCOPE ? [] : name));
}

/** The path of a namespace, of a scope within one, or of `tools`. */
export function scopeOf(checker: ts.TypeChecker, type: ts.Type): string[] | undefined {
  const mark = isSchemaObject(type) ? type.getProperty(SCOPE) : undefined;
  const path = mark && checker.getTypeOfSymbol(mark);
  return path?.isStringLiteral() ? JSON.parse(path.value) : undefined;
}

/** As in "an array". */
export function describeKind(checker: ts.TypeChecker, type: ts.Type): string {
  const name = builtInOf(checker, type) ?? "Object";
  if (/^\$|Constructor$|^(Math|JSON)$/.test(name)) return "built in";
  if (name === "Array" || name === "Object") return `an ${name.toLowerCase()}`;
  return `a ${primitiveOf(type) || name === "Promise" ? name.toLowerCase() : name}`;
}

export function listed(names: readonly string[], max = 30): string {
  return `${names.slice(0, max).join(", ")}${names.length > max ? ", …" : ""}`;
}
