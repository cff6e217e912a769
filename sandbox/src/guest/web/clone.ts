import { domException } from "./dom-exception.ts";

type Copies = Map<object, object>;
type ViewConstructor = new (buffer: ArrayBuffer, byteOffset: number, length: number) => object;

const errorTypes = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const typedArrayPrototype: object = Object.getPrototypeOf(Uint8Array.prototype);
const uncloneableTags = new Set([
  ...["Promise", "WeakMap", "WeakSet", "Symbol", "URL", "URLSearchParams", "Generator", "AsyncGenerator"],
  ...["Array Iterator", "Map Iterator", "Set Iterator", "String Iterator", "Iterator Helper"],
]);

/** The HTML structured clone algorithm, for the types that exist in the guest. */
export function structuredClone<T>(value: T, options?: { transfer?: Iterable<ArrayBuffer> }): T {
  const transfer = [...(options?.transfer ?? [])];
  if (transfer.some((buffer) => !(buffer instanceof ArrayBuffer) || buffer.detached)) {
    throw domException("DataCloneError", "Only an ArrayBuffer that is not detached can be transferred.");
  }
  const copy = clone(value, new Map());
  for (const buffer of transfer) buffer.transfer(0);
  return copy;
}

function clone<T>(value: T, copies: Copies): T {
  if (typeof value === "function" || typeof value === "symbol") throw uncloneable(`A ${typeof value}`);
  if (typeof value !== "object" || value === null) return value;
  const known = copies.get(value);
  if (known) return known as T;

  const leaf = cloneLeaf(value, copies);
  const copy = leaf ?? emptyLike(value);
  copies.set(value, copy);
  if (!leaf) fill(copy, value, copies);
  return copy as T;
}

/** Copies the built-in types that cannot lead back to themselves. */
function cloneLeaf(value: object, copies: Copies): object | undefined {
  if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) return undefined;
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof ArrayBuffer) {
    if (value.detached) throw uncloneable("A detached ArrayBuffer");
    return value.slice(0);
  }
  if (ArrayBuffer.isView(value)) {
    // The intrinsic getter names the built-in type even for a subclass, and gives undefined for a DataView.
    const name: string = Reflect.get(typedArrayPrototype, Symbol.toStringTag, value) ?? "DataView";
    const View: ViewConstructor = Reflect.get(globalThis, name);
    const length = name === "DataView" ? value.byteLength : (value as Uint8Array).length;
    return new View(clone(value.buffer as ArrayBuffer, copies), value.byteOffset, length);
  }
  if ([Number, String, Boolean, BigInt].some((Box) => value instanceof Box)) return Object(value.valueOf());
  const tag = Reflect.get(value, Symbol.toStringTag);
  if (uncloneableTags.has(tag)) throw uncloneable(`A value of type ${tag}`);
  return undefined;
}

function emptyLike(value: object): object {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Error) return new (errorTypes.find(({ name }) => name === value.name) ?? Error)();
  return {};
}

function fill(copy: object, value: object, copies: Copies): void {
  if (copy instanceof Map) {
    for (const [key, item] of [...(value as Map<unknown, unknown>)]) copy.set(clone(key, copies), clone(item, copies));
  } else if (copy instanceof Set) {
    for (const item of [...(value as Set<unknown>)]) copy.add(clone(item, copies));
  } else if (copy instanceof Error) {
    for (const key of ["message", "stack", "cause"]) {
      if (Object.hasOwn(value, key)) define(copy, key, clone(Reflect.get(value, key), copies), false);
    }
  } else {
    for (const key of Object.keys(value)) {
      const item = clone((value as Record<string, unknown>)[key], copies);
      // Assigning to an inherited key, such as __proto__, would run its setter.
      if (key in copy) define(copy, key, item, true);
      else (copy as Record<string, unknown>)[key] = item;
    }
  }
}

function define(target: object, key: string, value: unknown, enumerable: boolean): void {
  Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
}

function uncloneable(what: string): Error {
  return domException("DataCloneError", `${what} could not be cloned.`);
}
