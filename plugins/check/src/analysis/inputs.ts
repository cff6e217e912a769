// Calls that the tool's schema is sure to refuse, and calls of tools that do not exist.
import { formatPath, noToolNamed } from "@postern/protocol/values";
import ts from "typescript-6";
import { slipFor } from "../slips.ts";
import { isCaught, isGuarded, looksUpTools } from "./guards.ts";
import {
  branches,
  builtInOf,
  describeKind,
  fieldsOf,
  isClosed,
  isSchemaObject,
  isUnknown,
  listed,
  present,
  primitiveOf,
  scopeOf,
} from "./kinds.ts";
import type { Located, Script } from "./script.ts";
import { accessAt, inner, textOf } from "./syntax.ts";

interface Problem {
  at: ts.Node;
  text: string;
  /** It is a misspelling, which no script makes on purpose. */
  isSlip?: boolean;
}

/** An object as the script writes it. */
interface Written {
  at: ts.Node;
  fields: readonly ts.ObjectLiteralElementLike[];
}

export function faultyCall(script: Script, node: ts.Node): Located | undefined {
  if (!ts.isCallExpression(node) || node.arguments.some(ts.isSpreadElement)) return undefined;
  const { checker } = script;
  const access = accessAt(node.expression);
  const owner = access && script.typeAt(access.receiver);
  const scope = owner && scopeOf(checker, owner);
  if (!scope) return undefined;
  const isByName = scope.join() === "tools" && access.name === "call";
  const [first, second] = node.arguments;
  if (isByName && !(first && ts.isStringLiteralLike(first))) return undefined;
  const name = isByName ? (textOf(first) as string) : access.name;
  const path = [...scope, name];
  const isForeseen = (): boolean => isCaught(script, node) || isGuarded(script, node);

  const method = owner.getProperty(name);
  if (method === undefined) {
    if (!isByName || script.tested.has(name)) return undefined;
    const message = noToolNamed(name);
    return { at: first as ts.Node, message, absent: { path, onlyIfSlip: isForeseen() || looksUpTools(script) } };
  }
  const [parameter] = checker.getTypeOfSymbol(method).getCallSignatures()[0]?.parameters ?? [];
  if (parameter?.name !== "input") return undefined;
  const wanted = checker.getTypeOfSymbol(parameter);
  const argument = isByName ? second : first;
  // A call with no argument sends `{}`.
  const problems = argument
    ? problemsOf(script, argument, wanted, "input")
    : inObject(script, { at: access.nameNode, fields: [] }, wanted, "input");
  if (problems.length === 0) return undefined;
  const isLenient = script.declarations.coercing.has(JSON.stringify(path)) || isForeseen();
  const [problem, ...others] = problems.filter(({ isSlip }) => isSlip || !isLenient);
  if (problem === undefined) return undefined;
  const texts = [problem, ...others].slice(0, 4).map(({ text }) => text);
  return {
    at: problem.at,
    message: `Invalid input for ${formatPath(scope[0] as string, path.slice(1))}: ${texts.join("; ")}.`,
  };
}

function problemsOf(script: Script, value: ts.Node, wanted: ts.Type, place: string): Problem[] {
  const { checker } = script;
  const node = literalOf(script, inner(value));
  const options = branches(wanted).filter(({ flags }) => !(flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Never)));
  if (options.length === 0 || options.some(isUnknown)) return [];
  if (ts.isObjectLiteralExpression(node)) return inObject(script, { at: node, fields: node.properties }, wanted, place);
  const [list, ...otherLists] = options.filter((it) => builtInOf(checker, it) === "Array");
  if (ts.isArrayLiteralExpression(node) && list && otherLists.length === 0 && checker.isArrayType(list)) {
    const item = checker.getTypeArguments(list as ts.TypeReference)[0] as ts.Type;
    return node.elements.flatMap((it, index) =>
      ts.isSpreadElement(it) ? [] : problemsOf(script, it, item, `${place}[${index}]`),
    );
  }
  if (node.kind === ts.SyntaxKind.NullKeyword) {
    return options.some(({ flags }) => flags & ts.TypeFlags.Null)
      ? []
      : [mismatch(checker, node, place, options, "null")];
  }

  const given = present(script.typeAt(node));
  const [type] = given;
  if (!type || given.some((it) => mayFit(checker, it, options))) return [];
  if (!ts.isLiteralExpression(node) && given.some((it) => script.mayBeMistyped(it))) return [];
  if (builtInOf(checker, type) === "Promise")
    return [{ at: node, text: `${place} is a promise, which must be awaited` }];
  if (!type.isStringLiteral()) return [mismatch(checker, node, place, options, describeKind(checker, type))];
  const isSlip =
    slipFor(
      type.value,
      options.flatMap((it) => (it.isStringLiteral() ? it.value : [])),
    ) !== undefined;
  return [{ ...mismatch(checker, node, place, options, JSON.stringify(type.value.slice(0, 80))), isSlip }];
}

/** In a union, it is at fault only if it fits no branch, and the nearest branch says why. */
function inObject(script: Script, { at, fields }: Written, wanted: ts.Type, place: string): Problem[] {
  const { checker } = script;
  const options = present(wanted);
  if (options.length === 0 || options.some(isUnknown) || fields.some(({ name }) => textOf(name) === "toJSON"))
    return [];
  const objects = options.filter((it) => !primitiveOf(it) && builtInOf(checker, it) !== "Array");
  if (objects.length === 0) return [mismatch(checker, at, place, options, "an object")];
  const each = objects.map((type) => (isSchemaObject(type) ? inFields(script, { at, fields }, type, place) : []));
  return each.sort((a, b) => a.length - b.length)[0] as Problem[];
}

function inFields(script: Script, { at, fields }: Written, wanted: ts.Type, place: string): Problem[] {
  const { checker } = script;
  const names = fields.map(({ name }) => textOf(name));
  const absent = new Set(fieldsOf(wanted).filter((name) => !names.includes(name)));
  const isOpenEnded = checker.getIndexInfosOfType(wanted).length > 0;
  const problems: Problem[] = [];
  // A spread or a computed name may replace any field before it.
  for (const field of fields.slice(names.lastIndexOf(undefined) + 1)) {
    const name = textOf(field.name) as string;
    const value = ts.isPropertyAssignment(field)
      ? field.initializer
      : ts.isShorthandPropertyAssignment(field) && field.name;
    if (!value || names.lastIndexOf(name) !== fields.indexOf(field)) continue;
    const path = formatPath(place, [name]);
    const property = wanted.getProperties().find((it) => it.name === name);
    if (property) problems.push(...problemsOf(script, value, checker.getTypeOfSymbol(property), path));
    if (property || isOpenEnded) continue;
    const meant = slipFor(name, absent);
    // A field that is undefined is not sent.
    const isSent = branches(script.typeAt(value)).every((it) => !isUnknown(it) && present(it).length > 0);
    if (meant !== undefined) {
      absent.delete(meant);
      problems.push({ at: field, text: `${path} is not a field (did you mean \`${meant}\`?)`, isSlip: true });
    } else if (isSent && isClosed(wanted)) {
      problems.push({
        at: field,
        text: `${path} is not allowed (the fields are ${listed(fieldsOf(wanted)) || "none"})`,
      });
    }
  }
  for (const { name, flags } of names.includes(undefined) ? [] : wanted.getProperties()) {
    if (absent.has(name) && !(flags & ts.SymbolFlags.Optional))
      problems.push({ at, text: `${formatPath(place, [name])} is required` });
  }
  return problems;
}

/** Sees through a constant that is used only here, so that nothing can have changed it. */
function literalOf(script: Script, node: ts.Node): ts.Node {
  if (!ts.isIdentifier(node) || script.otherMentions(node).length !== 1) return node;
  const declaration = script.declarationOf(node);
  const value = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return value && value.end <= node.pos && ts.isObjectLiteralExpression(value) ? value : node;
}

/** Values cross as JSON, so a `Date` may pass for a string and a `Set` for an array. Only plain values are judged. */
function mayFit(checker: ts.TypeChecker, given: ts.Type, options: ts.Type[]): boolean {
  const kind = isSchemaObject(given) ? "Object" : builtInOf(checker, given);
  if (kind === "Promise") return false;
  if (!/^(String|Number|Boolean|Array|Object)$/.test(kind ?? "")) return true;
  return options.some((option) => {
    if (option.flags & ts.TypeFlags.Null) return kind === "Number";
    // An intersection may be of anything.
    if (option.isIntersection()) return true;
    if (given.isLiteral() && option.isLiteral()) return given.value === option.value;
    return (builtInOf(checker, option) ?? "Object") === kind;
  });
}

function mismatch(
  checker: ts.TypeChecker,
  at: ts.Node,
  place: string,
  options: readonly ts.Type[],
  given: string,
): Problem {
  const kinds = options.map((it) => {
    if (it.isLiteral() || it.flags & ts.TypeFlags.Null) return checker.typeToString(it);
    const fields = isSchemaObject(it) ? listed(fieldsOf(it)) : "";
    return fields ? `{ ${fields} }` : describeKind(checker, it);
  });
  return { at, text: `${place} must be ${[...new Set(kinds)].slice(0, 30).join(" or ")}, not ${given}` };
}
