// What a converted schema amounts to, seen through its `$ref`s and combinations.
import { type Fields, fieldsOf, listOf } from "../document/fields.ts";
import { UPLOAD } from "./file.ts";
import { hasType } from "./keywords.ts";
import type { Schemas } from "./schemas.ts";

export interface ObjectShape {
  properties: Map<string, Fields>;
  required: Set<string>;
  /** The schema of other properties, if it says that there may be any. */
  rest: unknown;
}

/** Undefined unless the schema is one kind of object, with listed properties. */
export function objectShape(schema: Fields, schemas: Schemas): ObjectShape | undefined {
  const shape: ObjectShape = { properties: new Map(), required: new Set(), rest: undefined };
  const parts = new Set([schema]);
  for (const part of parts) {
    if (part.type !== undefined && !hasType(part, "object")) return undefined;
    // Branches that only say which properties go together are left to the server.
    const kinds = branchesOf(part.anyOf).filter(
      (branch) => branch.type !== "null" && Object.keys(branch).some((key) => !/^(required|not|title)$/.test(key)),
    );
    if (kinds.length > 1) return undefined;
    for (const next of [schemas.target(part), ...branchesOf(part.allOf), ...kinds]) if (next) parts.add(next);
    for (const [name, property] of Object.entries(fieldsOf(part.properties))) {
      const other = shape.properties.get(name);
      shape.properties.set(name, other ? { allOf: [other, property] } : fieldsOf(property));
    }
    for (const name of listOf(part.required)) shape.required.add(`${name}`);
    shape.rest ||= part.additionalProperties;
  }
  if (shape.properties.size === 0) return undefined;
  for (const name of shape.required) if (!shape.properties.has(name)) shape.properties.set(name, {});
  return shape;
}

/** The schema, and all that a value of it or an item of that value may be. An upload is not looked into. */
export function possibilities(schema: Fields, schemas: Schemas): Fields[] {
  const parts = new Set([schema]);
  for (const part of parts) {
    if (part === UPLOAD) continue;
    const next = [schemas.target(part), part.items, ...listOf(part.allOf), ...listOf(part.anyOf)];
    for (const it of next) if (it) parts.add(fieldsOf(it));
  }
  return [...parts];
}

function branchesOf(list: unknown): Fields[] {
  return listOf(list).map(fieldsOf);
}
