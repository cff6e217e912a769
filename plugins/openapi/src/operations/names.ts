import { createHash } from "node:crypto";
import { isReservedMember, methodName } from "@postern/kernel";
import type { Route } from "./routes.ts";

/** Leaves room in a tool's name for the plugin's id. */
const MAX_CHARS = 80;
const HASH_CHARS = 8;

/**
 * Each route's method name. Names that collide are all changed, and by the route alone, so that reordering a document
 * never hands one operation's name, and with it its policy, to another.
 */
export function nameRoutes(routes: readonly Route[]): Map<Route, string> {
  const names = new Map(routes.map((route) => [route, firstName(route)]));
  const renamings = [
    (name: string, route: Route) => (name === routeName(route) ? name : `${name}_${routeName(route)}`),
    (name: string, route: Route) => `${name.slice(0, MAX_CHARS - HASH_CHARS - 1)}_${hashOf(route)}`,
  ];
  for (const rename of renamings) {
    for (const [name, group] of Map.groupBy(routes, (route) => names.get(route) as string)) {
      if (group.length === 1 && name.length <= MAX_CHARS) continue;
      for (const route of group) names.set(route, rename(name, route));
    }
  }
  return names;
}

export function globalNameOf(id: string): string {
  return methodName(id).replace(/^./, (first) => first.toUpperCase());
}

function firstName(route: Route): string {
  const { operationId } = route.operation;
  const name = (typeof operationId === "string" && identifier(operationId)) || routeName(route);
  // JavaScript itself calls these, to await or to print a namespace.
  return isReservedMember(name) || name === "toJSON" || name in Object.prototype ? `${name}_` : name;
}

/** `GET /pets/{id}` is `getPetsById`. */
function routeName({ method, path }: Route): string {
  return identifier(`${method.toLowerCase()} ${path.replaceAll("{", " by ")}`);
}

function identifier(text: string): string {
  const words = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[A-Za-z0-9]+/g);
  const name = words?.join("_") ?? "";
  // `DeletePet` and `DELETE_PET` are both `deletePet`, so that a policy's `delete*` holds for them.
  const capitals = /[a-z]/.test(name) ? /^[A-Z]+?(?=[A-Z][a-z]|[^A-Z])/ : /.+/;
  return methodName(name.replace(capitals, (it) => it.toLowerCase()));
}

function hashOf({ method, path }: Route): string {
  return createHash("sha256").update(`${method} ${path}`).digest("hex").slice(0, HASH_CHARS);
}
