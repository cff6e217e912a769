import type { Core } from "../core.ts";
import { closest } from "../schemas/spelling.ts";
import { matcher } from "./globs.ts";

/**
 * A policy may name tools that are not loaded. But one that is nearly a tool's name, or is written as a script
 * would call it, is a slip that leaves that tool unguarded.
 */
export function warnOfIdlePatterns({ policy, catalog, logger }: Core): void {
  const names = [...catalog.tools.keys()];
  const globals = [...catalog.namespaces.values()].map(({ definition }) => definition.globalName);
  for (const list of ["deny", "ask", "allow"] as const) {
    for (const pattern of policy[list] ?? []) {
      if (names.some(matcher([pattern]))) continue;
      const method = ["tools", ...globals].some((name) => pattern.startsWith(`${name}.`)) && pattern.split(".").at(-1);
      const meant = closest(method || pattern, names);
      if (meant === undefined && !method) continue;
      const advice =
        meant === undefined ? "It takes tools' names, not namespaces' methods." : `Did you mean "${meant}"?`;
      logger().warn(`policy.${list} has "${pattern}", which matches no tool. ${advice}`);
    }
  }
}
