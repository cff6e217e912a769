// Turns the text of `encodeScope` into a frozen namespace, making only the parts that the script touches.
import { freezeDeep } from "@postern/protocol/values";
import { call } from "./calls.ts";
import { type EncodedMember, Separator } from "./contract.ts";

export type Method = (...args: unknown[]) => Promise<unknown>;

/** A scope with more text than this is searched, not parsed. */
const MAX_PARSED_CHARS = 2048;
const { parse, stringify } = JSON;
const { freeze, defineProperty } = Object;

export function method(route: string): Method {
  const callee: Method = (...args) => call(route, args, callee);
  return freeze(callee);
}

export function buildNamespace(text: string): object {
  const scopes = text.split(Separator.scope);
  const built = new Map<string, unknown>();

  function member(scope: number, entry: string): unknown {
    const key = `${scope}${entry}`;
    if (!built.has(key)) {
      const value = parse(entry.slice(entry.indexOf(Separator.value) + 1)) as EncodedMember;
      built.set(
        key,
        typeof value === "string"
          ? method(value)
          : typeof value === "number"
            ? buildScope(value)
            : freezeDeep(value[0]),
      );
    }
    return built.get(key);
  }

  function fill(target: object, scope: number): object {
    for (const entry of (scopes[scope] as string).split(Separator.member).slice(1)) {
      const at = entry.indexOf(Separator.value);
      const isScope = /^\d/.test(entry[at + 1] as string);
      const field = isScope ? { get: () => member(scope, entry) } : { value: member(scope, entry) };
      defineProperty(target, parse(entry.slice(0, at)), { ...field, enumerable: true });
    }
    return freeze(target);
  }

  function buildScope(scope: number): object {
    const members = scopes[scope] as string;
    if (members.length <= MAX_PARSED_CHARS) return fill({}, scope);
    const target = {};
    const whole = (): object => (Object.isExtensible(target) ? fill(target, scope) : target);
    const found = new Map<string, unknown>();
    const get = (_: object, name: string | symbol): unknown => {
      if (typeof name === "symbol") return undefined;
      if (found.has(name)) return found.get(name);
      const start = members.indexOf(`${Separator.member}${stringify(name)}${Separator.value}`) + 1;
      if (start === 0) return Reflect.get(target, name);
      const end = members.indexOf(Separator.member, start);
      return found.set(name, member(scope, members.slice(start, end === -1 ? undefined : end))).get(name);
    };
    // Anything but reading a member sees the whole frozen object.
    const traps = Reflect.ownKeys(Reflect).map((trap) => [
      trap,
      (_: object, ...args: unknown[]) => (Reflect[trap as "has"] as (...args: unknown[]) => unknown)(whole(), ...args),
    ]);
    return new Proxy(target, { ...Object.fromEntries(traps), get });
  }

  return buildScope(0);
}
