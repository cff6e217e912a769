// Confirms the checker's findings against what only the host has, and words them for a model.
import type { Member, ScriptCatalog } from "@postern/kernel";
import { type ErrorInfo, formatPath } from "@postern/protocol";
import type { Evidence } from "./evidence.ts";
import type { Finding } from "./messages.ts";
import { slipFor } from "./slips.ts";

const MAX_LISTED = 10;
const MAX_MESSAGE_CHARS = 600;

export function refusalFor(findings: Finding[], catalog: ScriptCatalog, evidence: Evidence): ErrorInfo | undefined {
  const faults = findings.filter(({ absent, unlisted, sample }) => {
    if (absent) {
      const [names, name] = [namesIn(catalog, absent.path.slice(0, -1)), absent.path.at(-1) as string];
      return !names.includes(name) && (!absent.onlyIfSlip || slipFor(name, names) !== undefined);
    }
    return (unlisted === undefined || !evidence.hasField(unlisted)) && (sample === undefined || evidence.shows(sample));
  });
  const [first] = faults;
  if (first === undefined) return undefined;

  const listed = faults.slice(0, MAX_LISTED);
  const lines = listed.map(({ line, column, message }) => {
    const brief = message.slice(0, MAX_MESSAGE_CHARS);
    return `Line ${line}, column ${column}: ${message.includes("Did you mean") ? brief : catalog.advise(brief)}`;
  });
  if (faults.length > listed.length) lines.push("There are more.");
  if (listed.some(({ unlisted }) => unlisted !== undefined))
    lines.push("If such a field does exist, read it with `?.`.");
  const message = ["The script was stopped before its first write. Fix it and run it again.", ...lines].join("\n");
  return { code: "check_failed", message, line: first.line, column: first.column };
}

/** All that a script can reach in a scope, with the aliases that no model is shown. */
function namesIn(catalog: ScriptCatalog, [globalName = "", ...path]: string[]): string[] {
  const scope = catalog.namespaces.find((it) => it.globalName === globalName);
  if (scope === undefined) return [...catalog.tools.keys()];
  let members = scope.members;
  for (const name of path) members = (members.get(name) as Extract<Member, { kind: "scope" }>).members;
  const prefix = formatPath(globalName, path);
  const aliases = [...scope.aliases()].flatMap((callee) => {
    const rest = callee.startsWith(prefix) ? callee.slice(prefix.length) : "";
    const [, plain, quoted] = /^(?:\.([\w$]+)|\[("(?:[^"\\]|\\.)*")\])/.exec(rest) ?? [];
    return plain ?? (quoted ? (JSON.parse(quoted) as string) : []);
  });
  return [...members.keys(), ...aliases];
}
