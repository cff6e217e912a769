import { hash } from "node:crypto";
import { delimiter } from "node:path";
import { UsageError } from "../../exit.ts";

/**
 * Stops this command from starting itself for ever, as when a wrapper script hides it in a list of servers. The mark
 * goes in PATH, one of the few variables that servers inherit, as a missing folder beside Node: whoever could make
 * it could replace Node too.
 */
export function refuseLoop(sources: readonly (string | undefined)[]): void {
  const name = `postern-mcp-${hash("sha256", JSON.stringify(sources)).slice(0, 12)}`;
  const { PATH = ["/usr/bin", "/bin"].join(delimiter) } = process.env;
  if (PATH.includes(name)) {
    throw new UsageError("Postern was started from its own list of servers. Take it out of that list.");
  }
  process.env.PATH = `${PATH}${delimiter}${process.execPath}-${name}`;
}
