import { copyOf, type FinalResult, type Json, messageOf } from "@postern/protocol";
import type { CallContext } from "../calls/context.ts";
import type { Amendment } from "../plugins/attendants.ts";
import { inTime } from "../plugins/hooks.ts";
import { ExecutionHandle } from "./handle.ts";
import { ending } from "./milestones.ts";
import { executionInfo } from "./program.ts";
import { amended, type Ending, finalResult } from "./results.ts";

/**
 * Stores an execution's result, and never rejects. `letGo` is called as the record is made, so that the lease goes
 * with that record and not before it.
 */
export async function conclude(context: CallContext, how: Ending, letGo: () => void): Promise<void> {
  const { log, state, core } = context;
  const { maxOutputBytes } = core.limits;
  let result = finalResult(state, how, maxOutputBytes);
  if ((result.status === "failed" || result.truncated) && core.hooks.lists.amendResult.length > 0) {
    const amendments = await amendmentsOf(context, how, result);
    if (amendments.length > 0) result = amended(state, how, maxOutputBytes, amendments);
    if (!context.driving) return letGo();
  }
  try {
    await log.transact(() => {
      letGo();
      return ending(context, result);
    });
  } catch (error) {
    if (!log.leased) return;
    // The failure is kept in memory, and the lease with it, until the store takes it.
    const message = `${messageOf(error)}. This failure is not stored either: if the host stops before it is, the execution resumes, so wait on it before you run it again.`;
    result = finalResult(state, { error: { code: "storage_error", message } }, maxOutputBytes);
    log.writeAll(ending(context, result));
    log.notify();
  }
  core.hooks.observe("afterExecution", () => [executionInfo(context), copyOf(result)]);
}

async function amendmentsOf(context: CallContext, how: Ending, result: FinalResult): Promise<Amendment[]> {
  const { hooks, limits } = context.core;
  const cutHere = "value" in how && !how.truncated && result.status === "completed" && result.value !== how.value;
  const whole = ("value" in how ? (cutHere ? how.value : how.whole) : undefined) as Json | undefined;
  const amendments: Amendment[] = [];
  for (const { plugin, run } of hooks.lists.amendResult) {
    try {
      const closing = { result: copyOf(result), whole };
      const amendment = await inTime(run(new ExecutionHandle(context, plugin), closing), limits.hookTimeoutMs);
      if (amendment !== undefined) amendments.push(amendment);
    } catch (error) {
      hooks.report(plugin, "amendResult", error);
    }
  }
  return amendments;
}
