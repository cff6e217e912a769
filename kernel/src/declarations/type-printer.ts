import type { Names } from "./names.ts";
import type { Reading } from "./schema-reader.ts";
import { withComment } from "./syntax.ts";
import type { Part, TypeNode } from "./type-graph.ts";

/** A shorter type reads better in place, even when it is repeated. */
const minAliasChars = 70;
/** Unrelated tools often take the same few fields, and an alias named after one of them would mislead. */
const minInputAliasChars = 400;

/** Prints a set of types, with an alias for each one that is recursive, or large and repeated. */
export class TypePrinter {
  readonly #aliases = new Map<TypeNode, string>();

  /** `roots` lists a type once for each time that it will be printed. */
  constructor(roots: TypeNode[], { hints, inputs }: Reading, names: Names) {
    const rankOf = (type: TypeNode) => Math.min(hints.get(type)?.rank ?? 9, 9);
    // Outer types come first among equals, so that a union keeps the name that its members inherit.
    for (const type of chooseAliases(roots, inputs).sort((a, b) => rankOf(a) - rankOf(b))) {
      this.#aliases.set(type, names.claim(hints.get(type)?.name ?? "Shape"));
    }
  }

  print(type: TypeNode): string {
    return this.#aliases.get(type) ?? this.#expand(type);
  }

  /** One `type Name = ...;` line for each alias. */
  aliases(): string[] {
    return [...this.#aliases]
      .sort(([a], [b]) => a.id - b.id)
      .map(([type, name]) => `type ${name} = ${this.#expand(type)};`);
  }

  #expand(type: TypeNode): string {
    const each = (print: (part: Part) => string) => type.parts.map((part) => withComment(part.note, print(part)));
    switch (type.kind) {
      case "text":
        return type.text;
      case "cycle":
        return this.print(targetOf(type));
      case "array":
        return `${each((part) => this.#operand(part.type))}[]`;
      case "tuple":
        return `[${each((part) => this.#element(part)).join(", ")}]`;
      case "object":
        return `{ ${each((part) => `${part.key}${part.optional ? "?" : ""}: ${this.print(part.type)}`).join("; ")} }`;
      case "union":
        return each((part) => this.print(part.type)).join(" | ");
      case "intersection":
        return each(({ type }) => (type.kind === "union" ? this.#operand(type) : this.print(type))).join(" & ");
    }
  }

  #element({ type, key, optional }: Part): string {
    if (key === "...") return `...${this.#operand(type)}[]`;
    return optional ? `${this.#operand(type)}?` : this.print(type);
  }

  #operand(type: TypeNode): string {
    const loose = (type.kind === "union" || type.kind === "intersection") && !this.#aliases.has(type);
    return loose ? `(${this.print(type)})` : this.print(type);
  }
}

/** Outermost first. What is left without an alias is printed once, or is short, so the text is linear in the graph. */
function chooseAliases(roots: TypeNode[], inputs: Set<TypeNode>): TypeNode[] {
  const reachable = new Set(roots);
  for (const { parts } of reachable) for (const { type } of parts) reachable.add(type);
  const types = [...reachable].filter(({ kind }) => kind !== "cycle").sort((a, b) => b.id - a.id);
  const recursive = new Set([...reachable].filter(({ kind }) => kind === "cycle").map(targetOf));
  // TypeScript resolves an optional or rest element of a tuple eagerly, unless it is an alias.
  for (const { parts } of types.filter(({ kind }) => kind === "tuple")) {
    for (const { type, key, optional } of parts) if ((key || optional) && type.newestCycle >= 0) recursive.add(type);
  }

  const uses = new Map<TypeNode, number>();
  const use = (type: TypeNode, times: number) => uses.set(type, (uses.get(type) ?? 0) + times);
  for (const root of roots) use(root, 1);
  return types.filter((type) => {
    const times = uses.get(type) ?? 0;
    const minChars = inputs.has(type) && type.kind === "object" ? minInputAliasChars : minAliasChars;
    const repeated = times > 1 && type.size >= minChars && !isWrapper(type);
    const aliased = repeated || (recursive.has(type) && type.kind !== "text");
    for (const part of type.parts) use(part.type, aliased ? 1 : times);
    return aliased;
  });
}

/** `Order[]` and `Order | null` need no name of their own. */
function isWrapper(type: TypeNode, depth = 2): boolean {
  const inner = wrapped(type);
  return inner !== undefined && depth > 0 && (wrapped(inner) === undefined || isWrapper(inner, depth - 1));
}

function wrapped({ kind, parts }: TypeNode): TypeNode | undefined {
  if (kind === "array") return parts[0]?.type;
  if (kind !== "union" || parts.length !== 2 || parts.some(({ note }) => note)) return undefined;
  const others = parts.filter(({ type }) => type.text !== "null");
  return others.length === 1 ? others[0]?.type : undefined;
}

function targetOf(cycle: TypeNode): TypeNode {
  let type = cycle;
  while (type.kind === "cycle") type = (type.parts[0] as Part).type;
  return type;
}
