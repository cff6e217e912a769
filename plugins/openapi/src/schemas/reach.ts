// Gives each tool's schema the definitions that it reaches.
import type { Fields } from "../document/fields.ts";
import { DEFS, type Schemas } from "./schemas.ts";

/**
 * Objects in all the inputs, or all the outputs, of one document. Where every schema leads to every other, each tool
 * would otherwise carry the whole document, and loading would take minutes.
 */
const BUDGET = 100_000;
const MIN_SHARE = 100;

interface Outline {
  size: number;
  names: Set<string>;
}

const outlines = new WeakMap<Fields, Outline>();

/** A converted schema, and the definitions that it reaches, nearest first. */
export class Reach {
  readonly #root: Fields;
  readonly #schemas: Schemas;
  readonly #names: Set<string>;
  readonly size: number = 0;

  constructor(root: Fields, schemas: Schemas) {
    this.#root = root;
    this.#schemas = schemas;
    this.#names = new Set(outlineOf(root).names);
    for (const name of this.#names) {
      const { size, names } = outlineOf(schemas.definition(name));
      this.size += size;
      for (const next of names) this.#names.add(next);
    }
  }

  /** The `$ref`s on the way that lead nowhere. */
  get missing(): string[] {
    return [...this.#schemas.missing].filter(([name]) => this.#names.has(name)).map(([, ref]) => ref);
  }

  /** The schema with its `$defs`. Those beyond `share` admit anything, and `onCut` is called for each. */
  within(share: number, onCut: () => void): Fields {
    const names = new Set(outlineOf(this.#root).names);
    const $defs: Fields = {};
    let left = share;
    for (const name of names) {
      $defs[name] = left < 0 ? {} : this.#schemas.definition(name);
      if (left < 0) {
        onCut();
        continue;
      }
      const outline = outlineOf($defs[name] as Fields);
      left -= outline.size;
      for (const next of outline.names) names.add(next);
    }
    return names.size > 0 ? { ...this.#root, $defs } : this.#root;
  }
}

/** How large each may be for all to fit the budget. Only the largest lose anything. */
export function shareOf(reaches: readonly Reach[]): number {
  let left = BUDGET;
  for (const [index, size] of reaches
    .map((it) => it.size)
    .sort((a, b) => a - b)
    .entries()) {
    const share = left / (reaches.length - index);
    if (size > share) return Math.max(share, MIN_SHARE);
    left -= size;
  }
  return Number.POSITIVE_INFINITY;
}

function outlineOf(schema: Fields): Outline {
  const known = outlines.get(schema);
  if (known) return known;
  const outline: Outline = { size: 0, names: new Set() };
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    outline.size++;
    const { $ref } = value as Fields;
    if (typeof $ref === "string") outline.names.add($ref.slice(DEFS.length));
    for (const inner of Object.values(value)) visit(inner);
  };
  visit(schema);
  outlines.set(schema, outline);
  return outline;
}
