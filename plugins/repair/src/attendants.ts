// What is done with a write that may have been made before.
import type { CallResult, GuardedCall, Kernel, RunningExecution, Verdict } from "@postern/kernel";
import { storedInheritance, type Write } from "./inheritance.ts";

interface Reuse {
  answer(call: GuardedCall): CallResult | undefined;
  gate(call: GuardedCall): Verdict | undefined;
}

/** Each recorded write answers one equal call. While any of a tool is left over, that tool's other writes ask. */
export function reuseWrites(execution: RunningExecution, writes: readonly Write[]): Reuse {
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
    gate({ tool }) {
      if (!unmatched.get(tool)?.size) return undefined;
      const reason = `The failed script made a ${tool} call that this one has not matched. This call differs, and may do the same thing again.`;
      return { action: "ask", reason };
    },
  };
}

/** Undefined unless an execution of the same run, other than those in `repaired`, failed after a write. */
export function askBeforeRepeats(
  kernel: Kernel,
  execution: RunningExecution,
  repaired: readonly string[],
): { gate(call: GuardedCall): Promise<Verdict | undefined> } | undefined {
  const failed = execution.failedInRun().filter((id) => !repaired.includes(id));
  if (failed.length === 0) return undefined;
  let makers: Promise<Map<string, string>> | undefined;
  return {
    async gate({ action }) {
      makers ??= makersOfWrites(kernel, failed);
      const maker = (await makers).get(action);
      if (maker === undefined) return undefined;
      return { action: "ask", reason: `The same write was made by execution ${maker} of this run, which then failed.` };
    },
  };
}

/** For each write that was or may have been made, the last of the executions that lists it. */
async function makersOfWrites(kernel: Kernel, executionIds: readonly string[]): Promise<Map<string, string>> {
  const makers = new Map<string, string>();
  for (const id of executionIds) {
    const record = await kernel.executions.get(id);
    if (record === undefined) continue;
    const made = record.calls.filter(({ status }) => status === "done" || status === "unknown");
    for (const { action } of [...made, ...(storedInheritance(record)?.writes ?? [])]) makers.set(action, id);
  }
  return makers;
}
