// A plan as text for a person, and the lines that they name in it.
import type { Plan } from "./approvals.ts";
import { escapeLine, toJson } from "./escape.ts";

/** One numbered line for each write, with its whole input. */
export function describePlan({ plan, incomplete, staleReads }: Plan): string {
  const width = `${plan.length}`.length;
  const lines = plan.map(({ tool, input, dependsOn, reason }, index) => {
    const notes = [dependsOn === undefined ? "" : ` in ${toJson(dependsOn)}`, reason ? ` (${reason})` : ""];
    return `${`${index + 1}`.padStart(width)}  ${tool} ${toJson(input)}${notes.join("")}`;
  });
  if (incomplete !== undefined) {
    const place = incomplete.line === undefined ? "" : ` from line ${incomplete.line} of the script`;
    lines.push(`The plan is incomplete${place}: ${incomplete.reason} More writes may follow.`);
  }
  if (staleReads !== undefined) {
    const tools = [...new Set(staleReads.map(({ tool }) => tool))].join(", ");
    lines.push(
      `Reads after planned write ${staleReads[0]?.after} may be stale (${tools}), so the real writes may differ.`,
    );
  }
  return lines.map(escapeLine).join("\n");
}

/** Turns "2,5-7" into indexes from 0. Undefined unless it names only lines of a plan of that length. */
export function parseLines(text: string, length: number): number[] | undefined {
  const indexes: number[] = [];
  for (const part of text.trim().split(/\s*,\s*|\s+/)) {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    if (!(Number(first) >= 1 && Number(first) <= Number(last) && Number(last) <= length)) return undefined;
    for (let line = Number(first); line <= Number(last); line++) indexes.push(line - 1);
  }
  return indexes;
}
