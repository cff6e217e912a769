import { unescape as percentDecode } from "node:querystring";
import { isFields } from "@postern/protocol/values";

export type SchemaObject = Record<string, unknown>;
export type Schema = SchemaObject | boolean;

/** Where a schema stands: its base URI, the resource that `#` means there, and the `$id`s defined closest to it. */
interface Scope {
  base: string;
  resource: SchemaObject;
  nearby: Map<string, SchemaObject>;
  parent?: Scope;
}

interface Index {
  top: Scope;
  scopes: Map<object, Scope>;
  /** By absolute URI. An anchor's includes its fragment. */
  named: Map<string, SchemaObject>;
  dangling?: string;
}

const schemaMaps = new Set("properties patternProperties dependentSchemas dependencies $defs definitions".split(" "));
const schemaValues = new Set(
  `items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties
  propertyNames allOf anyOf oneOf not if then else contentSchema`.split(/\s+/),
);
const defaultBase = "schema://root/";
const indexes = new WeakMap<object, Index>();

/**
 * The schema that `ref` names, without following it further. Nothing is fetched.
 * `holder`, the schema that has the `$ref`, settles relative references under a nested `$id`.
 * `root` is indexed on first use and must not change afterwards.
 */
export function resolveReference(root: object, ref: string, holder?: object): object | boolean | undefined {
  const index = indexes.get(root) ?? buildIndex(root);
  return locate(index, ref, index.scopes.get(holder ?? root) ?? index.top)?.schema;
}

/** The first `$ref` in a schema position that does not resolve. */
export function danglingReference(root: object): string | undefined {
  return buildIndex(root).dangling;
}

/** Whether `$ref`s alone lead from `start` back to it, so that checking any value would never end. */
export function refersToItself(root: object, start: SchemaObject): boolean {
  const seen = new Set<unknown>();
  for (let at: unknown = start; isFields(at) && typeof at.$ref === "string" && !seen.has(at);) {
    seen.add(at);
    at = resolveReference(root, at.$ref, at);
    if (at === start) return true;
  }
  return false;
}

/** The root and every schema inside it. */
export function schemasIn(root: object): SchemaObject[] {
  return [...(indexes.get(root) ?? buildIndex(root)).scopes.keys()] as SchemaObject[];
}

function buildIndex(root: object): Index {
  const resource = root as SchemaObject;
  const top: Scope = { base: defaultBase, resource, nearby: new Map() };
  const index: Index = { top, scopes: new Map(), named: new Map([[defaultBase, resource]]) };
  visit(index, resource, top);
  // A target may lie outside the schema keywords, as under `components`. Visiting it extends this loop.
  for (const [schema, scope] of index.scopes) {
    const ref = (schema as SchemaObject).$ref;
    if (typeof ref !== "string") continue;
    const target = locate(index, ref, scope);
    if (target) visit(index, target.schema, target.scope);
    else index.dangling ??= ref;
  }
  indexes.set(root, index);
  return index;
}

function visit(index: Index, start: unknown, startScope: Scope): void {
  const stack: [unknown, Scope][] = [[start, startScope]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [schema, outer] = next;
    if (!isFields(schema) || index.scopes.has(schema)) continue;
    const scope = enter(index, schema, outer);
    index.scopes.set(schema, scope);
    for (const child of subschemas(schema).reverse()) stack.push([child, scope]);
  }
}

function subschemas(schema: SchemaObject): unknown[] {
  return Object.entries(schema).flatMap(([keyword, value]) => {
    if (schemaMaps.has(keyword)) return isFields(value) ? Object.values(value) : [];
    return schemaValues.has(keyword) ? value : [];
  });
}

function enter(index: Index, schema: SchemaObject, outer: Scope): Scope {
  const register = (uri: string | undefined) => {
    if (uri && !index.named.has(uri)) index.named.set(uri, schema);
  };
  const id = absolute(schema.$id, outer.base);
  register(id);
  // In draft 7, an `$id` with a fragment is an anchor.
  let scope = id && !id.includes("#") ? { base: id, resource: schema, nearby: new Map(), parent: outer } : outer;
  for (const anchor of [schema.$anchor, schema.$dynamicAnchor]) {
    if (typeof anchor === "string") register(absolute(`#${anchor}`, scope.base));
  }
  // Two Type.Cyclic schemas in one root may use the same `$id`, each meaning its own.
  if (isFields(schema.$defs)) {
    scope = { ...scope, nearby: new Map(), parent: scope };
    for (const definition of Object.values(schema.$defs).filter(isFields)) {
      const uri = absolute(definition.$id, scope.base);
      if (uri) scope.nearby.set(uri, definition);
    }
  }
  return scope;
}

function locate(index: Index, ref: string, scope: Scope): { schema: Schema; scope: Scope } | undefined {
  const hash = ref.includes("#") ? ref.indexOf("#") : ref.length;
  const fragment = ref.slice(hash + 1);
  const isAnchor = fragment !== "" && !/^(\/|%2f)/i.test(fragment);
  const uri = hash === 0 && !isAnchor ? undefined : absolute(isAnchor ? ref : ref.slice(0, hash), scope.base);
  let starts = [scope.resource, index.top.resource];
  if (hash > 0 || isAnchor) {
    const named = uri === undefined ? undefined : findNamed(index, uri, scope);
    starts = named ? [named] : [];
  }
  // Generators often add an `$id` to a subschema and leave its pointers relative to the root, hence the second start.
  for (const start of starts) {
    const schema = isAnchor ? start : follow(start, fragment);
    if (typeof schema === "boolean" || isFields(schema)) {
      return { schema, scope: index.scopes.get(start) ?? scope };
    }
  }
  return undefined;
}

function findNamed(index: Index, uri: string, scope: Scope): SchemaObject | undefined {
  for (let around: Scope | undefined = scope; around; around = around.parent) {
    const schema = around.nearby.get(uri);
    if (schema) return schema;
  }
  return index.named.get(uri);
}

function follow(start: unknown, pointer: string): unknown {
  let value = start;
  for (const token of percentDecode(pointer).split("/").slice(1)) {
    const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as SchemaObject)[key];
  }
  return value;
}

/** A name that cannot be resolved against its base, such as a `urn:`, is taken as relative to the root. */
function absolute(uri: unknown, base: string): string | undefined {
  if (typeof uri !== "string") return undefined;
  const url = URL.parse(uri, base) ?? URL.parse(uri, defaultBase);
  return url?.href.replace(/#$/, "");
}
