import ts from "typescript-6";
import type { Fault } from "../messages.ts";
import type { Declarations } from "./declarations.ts";
import { primitiveOf } from "./kinds.ts";
import { type Mixing, mixingIn } from "./mixing.ts";
import { checkerFor } from "./program.ts";
import { accessAt, descendants, isKey, isOperation, isStoredIn, lastName, textOf } from "./syntax.ts";
import { isTested } from "./uses.ts";

export interface Located extends Fault {
  at: ts.Node;
}

/** One typed script, and what is known of it as a whole. Names are matched by spelling, which errs towards silence. */
export class Script {
  readonly checker: ts.TypeChecker;
  readonly declarations: Declarations;
  readonly nodes: ts.Node[];
  /** Each identifier and string, by its text. */
  readonly mentions: Map<string | undefined, ts.Node[]>;
  /** Variables and members whose presence the script tests somewhere. */
  readonly tested: Set<string | undefined> = new Set();
  /** Members that it adds to an object, or to a copy of one. */
  readonly added: Set<string | undefined> = new Set();
  #mixing: Mixing | undefined;

  constructor(file: ts.SourceFile, tools: ts.SourceFile, declarations: Declarations) {
    this.checker = checkerFor(tools, file);
    this.declarations = declarations;
    this.nodes = descendants(file);
    this.mentions = Map.groupBy(this.nodes, textOf);
    for (const node of this.nodes) this.#note(node);
    for (const names of [this.mentions, this.tested, this.added]) names.delete(undefined);
  }

  typeAt(node: ts.Node): ts.Type {
    return this.checker.getTypeAtLocation(node);
  }

  /** The declaration of the variable or function, if the script makes it. */
  declarationOf(name: ts.Identifier): ts.Declaration | undefined {
    return this.checker.resolveName(name.text, name, ts.SymbolFlags.Value, true)?.valueDeclaration;
  }

  /** The other places that have the same name. */
  otherMentions(name: ts.Identifier): ts.Node[] {
    return this.mentions.get(name.text)?.filter((node) => node !== name) ?? [];
  }

  /** Whether a schema, or an object or a class of the script's, may have a field of this name. */
  isFieldName(name: string): boolean {
    return this.declarations.words.has(name) || (this.mentions.get(name)?.some(isKey) ?? false);
  }

  /** Whether a value of this type may in fact be something else, because the script mixes kinds of values. */
  mayBeMistyped(type: ts.Type): boolean {
    this.#mixing ??= mixingIn(this);
    return this.#mixing === "objects" || (this.#mixing === "primitives" && primitiveOf(type) !== undefined);
  }

  #note(node: ts.Node): void {
    const name = lastName(node);
    if (name !== undefined && isTested(node)) this.tested.add(name);
    if (accessAt(node) && isStoredIn(node)) this.added.add(name);
    if (isOperation(node, ts.SyntaxKind.InKeyword)) this.tested.add(textOf(node.left));
    if (ts.isCallExpression(node) && /^has(Own|OwnProperty)?$|^includes$/.test(lastName(node.expression) ?? "")) {
      const key = node.arguments.at(-1);
      if (key && ts.isStringLiteralLike(key)) this.tested.add(key.text);
    }
    if (ts.isObjectLiteralExpression(node) && node.properties.some(ts.isSpreadAssignment)) {
      for (const property of node.properties) this.added.add(textOf(property.name));
    }
  }
}
