/** An edge of the graph: a field, an element, or a member of a union or intersection. */
export interface Part {
  type: TypeNode;
  /** As printed: a property key, an index signature, or `...` for the rest of a tuple. */
  key?: string;
  optional?: boolean;
  note?: string;
}

export interface TypeNode {
  /** Greater than the ids of its parts, except in a `cycle`. */
  id: number;
  /** A `cycle` is a reference back to a type that contains it. Its one part is that type. */
  kind: "text" | "array" | "tuple" | "object" | "union" | "intersection" | "cycle";
  text: string;
  parts: Part[];
  /** About how many characters it would take to print without aliases. */
  size: number;
  /** Whether `{}` is one of its values. */
  acceptsEmpty: boolean;
  /** The highest id of a `cycle` within it, or -1. */
  newestCycle: number;
}

/** Builds types so that equal ones are one node, whichever schemas they came from. */
export class TypeGraph {
  readonly #nodes = new Map<string, TypeNode>();
  #nextId = 0;
  readonly unknown = this.text("unknown");
  readonly never = this.text("never");

  text(text: string): TypeNode {
    return this.node("text", [], text);
  }

  node(kind: TypeNode["kind"], parts: Part[], text = ""): TypeNode {
    const key = JSON.stringify([kind, text, parts.map((part) => partKey(part, part.type.id))]);
    return this.#intern(key, () => ({
      id: this.#nextId++,
      kind,
      text,
      parts,
      size: parts.reduce((sum, part) => sum + partSize(part), text.length),
      acceptsEmpty: acceptsEmpty(kind, parts, text),
      newestCycle: parts.reduce((newest, { type }) => Math.max(newest, type.newestCycle), -1),
    }));
  }

  union(members: Part[]): TypeNode {
    // Only short unions are flattened: long ones keep their alias, and a chain of them stays linear.
    const flat = members.flatMap((part) =>
      part.type.kind === "union" && part.type.parts.length <= 2 && !part.note ? part.type.parts : part,
    );
    const parts = [...new Map(flat.map((part) => [part.type, part])).values()].filter((p) => p.type !== this.never);
    if (parts.some((part) => part.type === this.unknown)) return this.unknown;
    return parts.length > 1 ? this.node("union", parts) : (parts[0]?.type ?? this.never);
  }

  intersection(members: TypeNode[]): TypeNode {
    const parts = [...new Set(members)].filter((type) => type !== this.unknown).map((type) => ({ type }));
    if (members.includes(this.never)) return this.never;
    return parts.length > 1 ? this.node("intersection", parts) : (parts[0]?.type ?? this.unknown);
  }

  /** A stand-in for a type that is still being built. `closeCycle` says which. */
  openCycle(): TypeNode {
    const id = this.#nextId++;
    return { id, kind: "cycle", text: "", parts: [], size: 10, acceptsEmpty: false, newestCycle: id };
  }

  /** TypeScript refuses a type that is its own member with no object or array between, so that becomes `unknown`. */
  closeCycle(cycle: TypeNode, target: TypeNode): void {
    const members = new Set([target]);
    for (const { kind, parts } of members) {
      if (kind === "union" || kind === "intersection" || kind === "cycle") for (const p of parts) members.add(p.type);
    }
    cycle.parts.push({ type: members.has(cycle) ? this.unknown : target });
  }

  /** The first-built type equal to the recursive `type`, whose cycles are all closed and no older than `firstCycle`. */
  shareRecursive(type: TypeNode, firstCycle: TypeNode): TypeNode {
    const order = new Map([[type, 0]]);
    const shape: unknown[] = [];
    const position = (node: TypeNode): number | string => {
      if (node.newestCycle < firstCycle.id) return node.id;
      if (!order.has(node)) order.set(node, order.size);
      return `@${order.get(node)}`;
    };
    for (const [{ kind, text, parts }] of order) {
      shape.push([kind, text, parts.map((part) => partKey(part, position(part.type)))]);
    }
    return this.#intern(JSON.stringify(shape), () => type);
  }

  #intern(key: string, create: () => TypeNode): TypeNode {
    return this.#nodes.getOrInsertComputed(key, create);
  }
}

function partKey(part: Part, type: number | string): unknown[] {
  return [type, part.key ?? "", part.optional ?? false, part.note ?? ""];
}

function partSize({ type, key, note }: Part): number {
  return type.size + (key?.length ?? 0) + (note ? note.length + 8 : 0) + 4;
}

function acceptsEmpty(kind: TypeNode["kind"], parts: Part[], text: string): boolean {
  if (kind === "object") return parts.every(({ key, optional }) => optional || key?.startsWith("["));
  if (kind === "union") return parts.some(({ type }) => type.acceptsEmpty);
  if (kind === "intersection") return parts.every(({ type }) => type.acceptsEmpty);
  return text === "unknown" || text === "{}" || text.startsWith("Record<");
}
