// Turns the text of `encodeScope` into a frozen namespace, making only the parts that the script touches.
import { freezeDeep } from "@postern/protocol/values";
import { call, pendingAt } from "./calls.ts";
import { type EncodedMember, MEMBER_MARK, SCOPE_MARK } from "./contract.ts";
import { HARMLESS_GETTER } from "./format.ts";

export type Method = (...args: unknown[]) => Promise<unknown>;

/** A scope with more text than this is searched, not parsed. */
const MAX_PARSED_CHARS = 2048;
const { parse, stringify } = JSON;
const { freeze, defineProperty, setPrototypeOf, prototype: objectPrototype } = Object;

export function method(route: string): Method {
  // A script that prints a namespace sees this name.
  const tool: Method = (...args) => call(route, args, pendingAt(tool));
  return freeze(tool);
}

export function buildNamespace(text: string): object {
  return buildScope(text.split(SCOPE_MARK), 0);
}

function buildScope(scopes: string[], index: number): object {
  const members = scopes[index] as string;
  return members.length <= MAX_PARSED_CHARS ? fill({}, scopes, members, undefined) : searchedScope(scopes, members);
}

function decode(scopes: string[], member: EncodedMember): unknown {
  if (typeof member === "string") return method(member);
  return typeof member === "number" ? buildScope(scopes, member) : freezeDeep(member[0]);
}

/** `found` has the members that were made already. */
function fill(target: object, scopes: string[], members: string, found: Map<string, unknown> | undefined): object {
  const list = parse(members) as EncodedMember[];
  // Assigning is quicker than defining, and without a prototype it meets no setter.
  const fields: Record<string, unknown> = setPrototypeOf(target, null);
  for (let at = 0; at < list.length; at += 2) {
    const name = list[at] as string;
    const member = list[at + 1] as EncodedMember;
    if (found?.has(name)) fields[name] = found.get(name);
    else if (typeof member === "number") defineScope(fields, name, scopes, member);
    else fields[name] = decode(scopes, member);
  }
  return freeze(setPrototypeOf(fields, objectPrototype));
}

function defineScope(target: object, name: string, scopes: string[], index: number): void {
  let scope: object | undefined;
  const get = Object.assign(() => (scope ??= buildScope(scopes, index)), { [HARMLESS_GETTER]: true });
  defineProperty(target, name, { __proto__: null, get, enumerable: true } as PropertyDescriptor);
}

function searchedScope(scopes: string[], members: string): object {
  const target = {};
  const found = new Map<string, unknown>();
  const whole = (): object => (Object.isExtensible(target) ? fill(target, scopes, members, found) : target);
  const get = (_: object, name: string | symbol): unknown => {
    if (typeof name === "symbol") return undefined;
    if (found.has(name)) return found.get(name);
    const label = `${MEMBER_MARK}${stringify(name)},`;
    const start = Object.isExtensible(target) ? members.indexOf(label) : -1;
    if (start === -1) return Reflect.get(target, name);
    const text = members.slice(start + label.length, members.indexOf(`,${MEMBER_MARK}`, start));
    return found.set(name, decode(scopes, parse(text))).get(name);
  };
  // Anything but reading a member sees the whole frozen object.
  const traps = Reflect.ownKeys(Reflect).map((trap) => [
    trap,
    (_: object, ...args: unknown[]) => (Reflect[trap as "has"] as (...args: unknown[]) => unknown)(whole(), ...args),
  ]);
  return new Proxy(target, { ...Object.fromEntries(traps), get });
}
