// Holds the real run of a script to the plan that was approved.
import type { Attendant, Plan, RunningExecution, Verdict } from "@postern/kernel";
import { isWithheld } from "./plan.ts";

const STRUCK: Verdict = { action: "block", reason: "it was struck out of the plan." };

export function followPlan(execution: RunningExecution, requested: boolean): Attendant["gate"] {
  const { allowed } = execution;
  if (allowed === undefined) {
    // A preview that found nothing to approve has shown nobody a write.
    const unseen: Verdict = { action: "ask", reason: "The preview did not come to this write." };
    return requested ? () => (execution.rehearsing ? undefined : unseen) : undefined;
  }
  const strike = new Set(allowed.strike);
  const lines = execution
    .calls()
    .filter(isWithheld)
    .slice(0, (allowed.input as Plan).plan.length)
    .map(({ tool, withheld }, index) => ({ tool, binding: withheld.binding, struck: strike.has(index) }));
  const byBinding = Map.groupBy(lines, ({ binding }) => binding);
  const struck = lines.filter((line) => line.struck);
  const struckBindings = new Set(struck.map(({ binding }) => binding));
  const struckTools = new Set(struck.map(({ tool }) => tool));

  return ({ tool, binding, callId }) => {
    const line = byBinding.get(binding)?.[execution.count(binding, callId)];
    if (line !== undefined) return line.struck ? STRUCK : { action: "vouch" };
    if (struckBindings.has(binding)) return STRUCK;
    // It may be the struck write with a new timestamp in it, which an allowance must not let through.
    if (!struckTools.has(tool)) return undefined;
    return { action: "ask", reason: "It is not in the plan, from which another call of this tool was struck out." };
  };
}
