// Turns the text of `encodeSurface` into the script's `tools` and namespaces.
import { call } from "./calls.ts";
import { DESCRIBE_ROUTE, SEARCH_ROUTE, YIELD_ROUTE } from "./contract.ts";
import { callError } from "./failures.ts";
import { lazyGlobal } from "./globals.ts";
import { buildNamespace, type Method, method } from "./scopes.ts";

/** The namespaces of a surface this small are made with the context, before a script waits for them. */
const MAX_EAGER_CHARS = 2048;
const { parse } = JSON;
const { freeze, defineProperty } = Object;

let surface = "";
let parts: string[] | undefined;
let header: [id: string, globalName: string][] = [];
const scopes: object[] = [];

function part(index: number): string {
  parts ??= surface.split("\t");
  return parts[index] as string;
}

function scopeAt(index: number): object {
  scopes[index] ??= buildNamespace(part(index + 1));
  return scopes[index];
}

/** The globals that every script has, which can be defined before the script is known. */
export function prepareSurface(): void {
  lazyGlobal("namespaces", () => {
    const all: Record<string, object> = {};
    header.forEach(([id, globalName], index) => {
      Object.defineProperty(all, globalName, { get: () => scopeAt(index), configurable: true });
      Object.defineProperty(all, id, { get: () => scopeAt(index), enumerable: true });
    });
    return freeze(all);
  });
  lazyGlobal("tools", () => buildTools(part(header.length + 1)));
  lazyGlobal("yield_control", () => async (): Promise<void> => void (await call(YIELD_ROUTE, [])));
}

export function installSurface(text: string): void {
  surface = text;
  header = parse(text.slice(0, text.indexOf("\t")));
  const isSmall = text.length <= MAX_EAGER_CHARS;
  for (let index = 0; index < header.length; index++) {
    const name = header[index]?.[1] as string;
    if (isSmall) defineProperty(globalThis, name, { value: scopeAt(index), writable: true, configurable: true });
    else lazyGlobal(name, () => scopeAt(index));
  }
}

/** A proxy over the list of names, so that a large catalog costs a script nothing. */
function buildTools(names: string): object {
  const exists = (name: unknown): name is string =>
    typeof name === "string" && /^\S+$/.test(name) && names.includes(` ${name} `);
  const builtIn: Record<string, Method> = {
    call: (name, input) => {
      if (exists(name)) return call(name, [input]);
      const message = `No tool named ${JSON.stringify(`${name}`.slice(0, 128))} is available.`;
      return Promise.reject(callError({ code: "not_found", message }));
    },
    search: (query, options) =>
      call(SEARCH_ROUTE, [typeof query === "string" ? { ...(options as object), query } : query]),
    describe: (name) => call(DESCRIBE_ROUTE, [typeof name === "string" ? { name } : name]),
  };
  const found = new Map<string | symbol, Method | undefined>();
  const find = (name: string | symbol): Method | undefined => {
    if (typeof name === "string" && Object.hasOwn(builtIn, name)) return builtIn[name];
    if (!found.has(name)) found.set(name, name !== "then" && exists(name) ? method(name) : undefined);
    return found.get(name);
  };
  const refuse = (): boolean => false;
  return new Proxy(
    {},
    {
      get: (target, name) => find(name) ?? Reflect.get(target, name),
      has: (_, name) => find(name) !== undefined,
      ownKeys: () => names.split(" ").filter((name) => name !== ""),
      getOwnPropertyDescriptor: (_, name) =>
        exists(name) ? { value: find(name), enumerable: true, configurable: true } : undefined,
      set: refuse,
      defineProperty: refuse,
      deleteProperty: refuse,
      setPrototypeOf: refuse,
      preventExtensions: refuse,
    },
  );
}
