import { fieldsOf, isFields, listOf } from "@postern/protocol/values";
import { elementHint, type Hint, hint, ranks } from "./names.ts";
import { noteOf, soleBranch } from "./notes.ts";
import { resolveReference, type SchemaObject } from "./references.ts";
import { literal, propertyKey } from "./syntax.ts";
import type { Part, TypeGraph, TypeNode } from "./type-graph.ts";

/** What the schemas of one text share. */
export interface Reading {
  graph: TypeGraph;
  hints: Map<TypeNode, Hint>;
  /** The types that are the whole input of a tool. */
  inputs: Set<TypeNode>;
  withComments: boolean;
}

/** Deeper schemas read as `unknown`, which keeps the call stack safe. */
const maxDepth = 400;
const anyObject = "Record<string, unknown>";
const primitives = new Set(["string", "number", "boolean", "null", "bigint", "undefined", "void"]);
const objectKeywords = ["properties", "required", "additionalProperties", "patternProperties"];

/** Turns the schemas under one root into types, reading each once. */
export class SchemaReader {
  readonly #root: object;
  readonly #reading: Reading;
  readonly #graph: TypeGraph;
  readonly #done = new Map<object, TypeNode>();
  /** The schemas being read, each with its stand-in once something refers back to it. */
  readonly #active = new Map<object, TypeNode | undefined>();
  #openCycles = 0;
  #firstCycle: TypeNode | undefined;

  constructor(root: object, reading: Reading) {
    this.#root = root;
    this.#reading = reading;
    this.#graph = reading.graph;
  }

  read(schema: unknown, context: Hint): TypeNode {
    if (!isFields(schema)) return schema === false ? this.#graph.never : this.#graph.unknown;
    const stated = hint(schema.title, ranks.stated);
    const name = stated.rank <= context.rank ? stated : context;
    const type = this.#done.get(schema) ?? this.#readOnce(schema, name);
    const known = this.#reading.hints.get(type);
    if (!known || name.rank < known.rank) this.#reading.hints.set(type, name);
    return type;
  }

  note(schema: unknown): string {
    return this.#reading.withComments ? noteOf(schema, this.#root) : "";
  }

  #readOnce(schema: SchemaObject, name: Hint): TypeNode {
    if (this.#active.has(schema)) return this.#active.get(schema) ?? this.#openCycle(schema);
    if (this.#active.size >= maxDepth) return this.#graph.unknown;
    this.#active.set(schema, undefined);
    let type = this.#combine(schema, name);
    const cycle = this.#active.get(schema);
    this.#active.delete(schema);
    if (cycle) {
      this.#graph.closeCycle(cycle, type);
      if (--this.#openCycles === 0) type = this.#graph.shareRecursive(type, this.#firstCycle ?? cycle);
    }
    this.#done.set(schema, type);
    return type;
  }

  #openCycle(schema: SchemaObject): TypeNode {
    const cycle = this.#graph.openCycle();
    if (this.#openCycles++ === 0) this.#firstCycle = cycle;
    this.#active.set(schema, cycle);
    return cycle;
  }

  /** A value must satisfy every keyword, so a schema is the intersection of what each one says. */
  #combine(schema: SchemaObject, name: Hint): TypeNode {
    const graph = this.#graph;
    if (schema.not === true || (isFields(schema.not) && Object.keys(schema.not).length === 0)) return graph.never;
    const own = this.#own(schema, name);
    const others = listOf(schema.allOf).map((branch) => this.read(branch, name));
    if (typeof schema.$ref === "string") {
      const target = hint(schema.$ref.split(/[/#]/).at(-1), ranks.stated);
      const targetName = target.rank === ranks.stated ? target : name;
      others.unshift(this.read(resolveReference(this.#root, schema.$ref, schema), targetName));
    }
    for (const branches of [schema.anyOf, schema.oneOf]) {
      if (!Array.isArray(branches)) continue;
      const noted = soleBranch(branches) === undefined;
      others.push(graph.union(branches.map((b) => ({ type: this.read(b, name), note: noted ? this.note(b) : "" }))));
    }
    const type = graph.intersection(others.some((other) => implies(other, own)) ? others : [own, ...others]);
    return schema.nullable === true ? graph.union([{ type }, { type: graph.text("null") }]) : type;
  }

  #own(schema: SchemaObject, name: Hint): TypeNode {
    const graph = this.#graph;
    const values = schema.const !== undefined ? [schema.const] : schema.enum;
    if (Array.isArray(values)) return graph.union(values.map((value) => ({ type: graph.text(literal(value)) })));
    const types = [schema.type ?? impliedType(schema)].flat().map((type) => {
      if (type === "object") return this.#object(schema, name);
      if (type === "array") return this.#array(schema, name);
      if (type === "integer") return graph.text("number");
      return typeof type === "string" && primitives.has(type) ? graph.text(type) : graph.unknown;
    });
    return graph.union(types.map((type) => ({ type })));
  }

  /** An object that lists properties and is silent on others is closed, so that a misspelt key is an error. */
  #object(schema: SchemaObject, name: Hint): TypeNode {
    const graph = this.#graph;
    const extra = schema.additionalProperties ?? schema.unevaluatedProperties;
    const extras = [...Object.values(fieldsOf(schema.patternProperties)), ...(extra === undefined ? [] : [extra])];
    const rest = graph.union(extras.map((value) => ({ type: this.read(value, elementHint(name)) })));
    const properties = fieldsOf(schema.properties);
    const required = new Set(listOf(schema.required));
    const fields: Part[] = Object.entries(properties).map(([key, value]) => ({
      key: propertyKey(key),
      type: this.read(value, hint(key, ranks.field)),
      optional: !required.has(key),
      note: this.note(value),
    }));
    for (const key of required) {
      if (typeof key !== "string" || Object.hasOwn(properties, key)) continue;
      fields.push({ key: propertyKey(key), type: rest === graph.never ? graph.unknown : rest });
    }
    if (fields.length === 0 && extras.length === 0) return graph.text(anyObject);
    if (fields.length === 0 && rest.kind === "text") return graph.text(`Record<string, ${rest.text}>`);
    if (rest === graph.never) return graph.node("object", fields);

    // TypeScript wants an index signature to admit the listed properties too.
    const admitted = [rest, ...fields.map(({ type }) => type)];
    if (fields.some(({ optional }) => optional)) admitted.push(graph.text("undefined"));
    const type = graph.union(admitted.map((member) => ({ type: member })));
    const note = extras.length === 1 ? this.note(extras[0]) : "";
    return graph.node("object", [...fields, { key: "[key: string]", type, note }]);
  }

  #array(schema: SchemaObject, name: Hint): TypeNode {
    const graph = this.#graph;
    const element = elementHint(name);
    const isDraft7Tuple = Array.isArray(schema.items);
    const head = isDraft7Tuple ? schema.items : schema.prefixItems;
    const tail = (isDraft7Tuple ? schema.additionalItems : schema.items) ?? schema.unevaluatedItems;
    const rest = this.read(tail, element);
    if (!Array.isArray(head)) return graph.node("array", [{ type: rest }]);

    const min = typeof schema.minItems === "number" ? schema.minItems : 0;
    const max = typeof schema.maxItems === "number" ? schema.maxItems : Number.POSITIVE_INFINITY;
    const parts: Part[] = head
      .slice(0, max)
      .map((item, index) => ({ type: this.read(item, element), optional: index >= min, note: this.note(item) }));
    if (rest !== graph.never && max > head.length) parts.push({ key: "...", type: rest });
    return graph.node("tuple", parts);
  }
}

function impliedType(schema: SchemaObject): string | undefined {
  if (objectKeywords.some((keyword) => typeof schema[keyword] === "object")) return "object";
  return "items" in schema || "prefixItems" in schema ? "array" : undefined;
}

/** Whether `type` plainly lies within the bare type `bare`, which then need not be printed beside it. */
function implies(type: TypeNode, bare: TypeNode, depth = 3): boolean {
  if (bare.kind !== "text" || bare.text === "unknown" || depth === 0) return false;
  if (type.kind === "union") return type.parts.every((part) => implies(part.type, bare, depth - 1));
  if (type.kind === "intersection") return type.parts.some((part) => implies(part.type, bare, depth - 1));
  if (bare.text === anyObject) return type.kind === "object";
  return bare.text === "string" ? type.text.startsWith('"') : bare.text === "number" && /^-?\d/.test(type.text);
}
