// What is done with a write that may have been made before.
import type { CallResult, GuardedCall, Kernel, RunningExecution, Verdict } from "@postern/kernel";
import { type Inheritance, refusedActions, storedInheritance } from "./inheritance.ts";

interface Reuse {
  answer(call: GuardedCall): CallResult | undefined;
  gate(call: GuardedCall): Verdict | undefined;
}

const REFUSED: Verdict = { action: "ask", reason: "A person refused this call in an earlier script." };

/** Each recorded write answers one equal call. While any of a tool is left over, that tool's other writes ask. */
export function reuseWrites(execution: RunningExecution, { writes, refused }: Inheritance): Reuse {
  const refusals = new Set(refused);
  const byAction = Map.groupBy(writes, ({ action }) => action);
  const unmatched = new Map(writes.map(({ tool }) => [tool, new Set<string>()]));
  for (const { tool, action } of writes)
    if (execution.counted(action) < (byAction.get(action)?.length ?? 0)) unmatched.get(tool)?.add(action);

  return {
    answer({ tool, action, callId }) {
      const equal = byAction.get(action);
      if (equal === undefined) return undefined;
      const place = execution.count(action, callId);
      if (place >= equal.length - 1) unmatched.get(tool)?.delete(action);
      return equal[place]?.result;
    },
    gate({ tool, action }) {
      if (refusals.has(action)) return REFUSED;
      if (!unmatched.get(tool)?.size) return undefined;
      const reason = `The failed script made a ${tool} call that this one has not matched. This call differs, and may do the same thing again.`;
      return { action: "ask", reason };
    },
  };
}

/** Undefined unless an execution of the same run, other than those in `repaired`, had a setback. */
export function askBeforeRepeats(
  kernel: Kernel,
  execution: RunningExecution,
  repaired: readonly string[],
): { gate(call: GuardedCall): Promise<Verdict | undefined> } | undefined {
  const earlier = execution.setbacksInRun().filter((id) => !repaired.includes(id));
  if (earlier.length === 0) return undefined;
  let verdicts: Promise<Map<string, Verdict>> | undefined;
  return {
    async gate({ action }) {
      verdicts ??= verdictsAfter(kernel, earlier);
      return (await verdicts).get(action);
    },
  };
}

/** By action: each that was refused, and each that a failed execution made or may have made. */
async function verdictsAfter(kernel: Kernel, executionIds: readonly string[]): Promise<Map<string, Verdict>> {
  const verdicts = new Map<string, Verdict>();
  for (const id of executionIds) {
    const record = await kernel.executions.get(id);
    if (record === undefined) continue;
    const inherited = storedInheritance(record);
    for (const action of [...refusedActions(record), ...(inherited?.refused ?? [])]) verdicts.set(action, REFUSED);
    if (record.result?.status !== "failed") continue;
    const made = record.calls.filter(({ status }) => status === "done" || status === "unknown");
    const reason = `The same write was made by execution ${id} of this run, which then failed.`;
    for (const { action } of [...made, ...(inherited?.writes ?? [])]) verdicts.set(action, { action: "ask", reason });
  }
  return verdicts;
}
