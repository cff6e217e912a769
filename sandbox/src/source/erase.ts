import type { Class, ClassMethod, Node } from "@babel/types";
import { close, type Edit, open, replace, terminate } from "./edits.ts";
import { Lowerer } from "./lower.ts";
import { boundNames, end, isTypeOnly, nextToken, start } from "./tree.ts";

const MODIFIER = /\b(?:public|private|protected|readonly|override)\b\s*/g;

/** Collects the edits that turn TypeScript into JavaScript. Plain JavaScript gets none. */
export class Eraser {
  readonly #program: Node;
  readonly #text: string;
  readonly #edits: Edit[] = [];
  readonly #unterminated: number[] = [];
  #lowerer: Lowerer | undefined;

  constructor(program: Node, text: string) {
    this.#program = program;
    this.#text = text;
  }

  /** Call it for each node, parents first. False means that the node is gone, children and all. */
  keeps(node: Node, parent: Node): boolean {
    const text = this.#text;
    switch (node.type) {
      case "TSTypeAnnotation": {
        // No line break may come before an arrow's `=>`.
        let from = start(node);
        while (/\s/.test(text.charAt(from - 1))) from--;
        return this.#erase(from, end(node));
      }
      case "TSTypeParameterDeclaration":
        // Nor may one follow `return` or `async`.
        return this.#erase(
          start(node),
          parent.type === "ArrowFunctionExpression" ? nextToken(text, end(node)) : end(node),
        );
      case "TSTypeParameterInstantiation":
        return this.#erase(start(node), end(node));
      case "TSClassImplements":
        return false;
      case "TSAsExpression":
      case "TSSatisfiesExpression":
        // `a + b as T * c` multiplies the sum.
        if (parent.type === "BinaryExpression" || parent.type === "LogicalExpression") this.#parenthesize(node);
        this.#erase(end(node.expression), end(node));
        break;
      case "TSTypeAssertion":
        this.#parenthesize(node);
        this.#erase(start(node), start(node.expression));
        break;
      case "TSNonNullExpression":
        this.#erase(end(node) - 1, end(node));
        break;
      case "Identifier":
      case "ObjectPattern":
      case "ArrayPattern":
        if (node.type === "Identifier" && node.name === "this" && "params" in parent && parent.params[0] === node) {
          const next = nextToken(text, end(node));
          return this.#erase(start(node), text[next] === "," ? next + 1 : next);
        }
        if (node.optional)
          this.#eraseMark(text.lastIndexOf("?", node.typeAnnotation ? start(node.typeAnnotation) : end(node) - 1));
        break;
      case "VariableDeclarator":
        if (node.definite) this.#eraseMark(text.indexOf("!", start(node)));
        break;
      case "TSParameterProperty":
        this.#erase(start(node), start(node.parameter));
        break;
      default:
        return this.#keepsStatement(node, parent);
    }
    return true;
  }

  finish(): Edit[] {
    // An erased type may have been all that kept a line from running on into the next.
    return this.#edits.length === 0 ? [] : this.#edits.concat(this.#unterminated.map(terminate));
  }

  #keepsStatement(node: Node, parent: Node): boolean {
    if (isAssertedType(node, parent)) return false;
    if (isTypeOnly(node)) return this.#erase(start(node), end(node), ";");
    switch (node.type) {
      case "ClassDeclaration":
      case "ClassExpression":
        this.#eraseClassHead(node);
        break;
      case "ClassMethod":
      case "ClassPrivateMethod":
      case "ClassProperty":
      case "ClassPrivateProperty":
        this.#eraseModifiers(node);
        if (node.type === "ClassMethod" && node.kind === "constructor") this.#assignParameters(node);
        if (!("body" in node)) this.#noteEnd(node);
        break;
      case "VariableDeclaration":
        if (!parent.type.startsWith("For") || ("body" in parent && parent.body === node)) this.#noteEnd(node);
        break;
      case "ExpressionStatement":
      case "ReturnStatement":
      case "ThrowStatement":
      case "ExportDefaultDeclaration":
      case "TSExportAssignment":
      case "Directive":
        this.#noteEnd(node);
        break;
      case "TSEnumDeclaration":
      case "TSModuleDeclaration":
      case "TSImportEqualsDeclaration":
        this.#lowerer ??= new Lowerer(this.#text, this.#edits, this.#program);
        this.#lowerer.lower(node, parent);
        break;
    }
    return true;
  }

  #eraseClassHead(node: Class): void {
    const keyword = "abstract" in node && node.abstract ? nextToken(this.#text, start(node) + "abstract".length) : 0;
    if (keyword) this.#erase(start(node), keyword);
    if (!node.implements?.length) return;
    const before = node.superTypeArguments ?? node.superClass ?? node.typeParameters ?? node.id;
    this.#erase(before ? end(before) : (keyword || start(node)) + "class".length, start(node.body));
  }

  #eraseModifiers(node: Extract<Node, { static: boolean; key: Node }>): void {
    const text = this.#text;
    const flags = node as Partial<Record<"accessibility" | "readonly" | "override" | "optional" | "definite", unknown>>;
    if (flags.accessibility || flags.readonly || flags.override) {
      this.#erase(start(node), start(node.key), text.slice(start(node), start(node.key)).replace(MODIFIER, ""));
    }
    if (flags.optional || flags.definite) {
      const next = nextToken(text, end(node.key));
      this.#eraseMark(text[next] === "]" ? nextToken(text, next + 1) : next);
    }
  }

  #assignParameters({ params, body }: ClassMethod): void {
    const names = params.filter(({ type }) => type === "TSParameterProperty").flatMap(boundNames);
    if (names.length === 0) return;
    const superCall = body.body.find(
      (node) =>
        node.type === "ExpressionStatement" && "callee" in node.expression && node.expression.callee.type === "Super",
    );
    const assignments = names.map((name) => `this.${name}=${name};`).join("");
    this.#edits.push(close(superCall ? end(superCall) : start(body) + 1, `;${assignments}`));
  }

  #noteEnd(node: Node): void {
    if (this.#text[end(node) - 1] !== ";") this.#unterminated.push(end(node));
  }

  #parenthesize(node: Node): void {
    this.#edits.push(open(start(node), "("), close(end(node), ")"));
  }

  #eraseMark(offset: number): void {
    this.#erase(offset, offset + 1);
  }

  #erase(from: number, to: number, text?: string): false {
    this.#edits.push(replace(from, to, text));
    return false;
  }
}

/** The `T` of `x as T`, `x satisfies T` or `<T>x`, which goes with the assertion around it. */
function isAssertedType(node: Node, parent: Node): boolean {
  return (parent as { typeAnnotation?: Node }).typeAnnotation === node;
}
