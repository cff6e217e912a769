// What a document's schema inherits through `$ref` and `allOf`.
import { type Fields, fieldsOf, listOf } from "../document/fields.ts";

/** The schema that another's `$ref` names, always as the same object. Empty if there is none. */
export type Source = (schema: Fields) => Fields;

/** The properties with this flag, inherited ones included. */
export function flaggedNames(schema: Fields, flag: "readOnly" | "writeOnly", source: Source): Set<string> {
  const names = new Set<string>();
  for (const part of lineageOf(schema, source)) {
    for (const [name, property] of Object.entries(fieldsOf(part.properties))) {
      if ([...lineageOf(fieldsOf(property), source)].some((it) => it[flag] === true)) names.add(name);
    }
  }
  return names;
}

/** Whether the parent has the heir among its alternatives, as a `Pet` that is a `Cat` or a `Dog`, both `Pet`s. */
export function listsHeir(parent: Fields, heir: Fields, source: Source): boolean {
  const alternatives = [...listOf(parent.oneOf), ...listOf(parent.anyOf)];
  return alternatives.some((it) => lineageOf(fieldsOf(it), source, parent).has(heir));
}

function lineageOf(schema: Fields, source: Source, end?: Fields): Set<Fields> {
  const parts = new Set([schema]);
  for (const part of parts) {
    if (part === end) continue;
    if (part.$ref) parts.add(source(part));
    for (const branch of listOf(part.allOf)) parts.add(fieldsOf(branch));
  }
  return parts;
}
