import { messageOf } from "@postern/protocol";
import type { CallContext } from "../calls/context.ts";
import { ending } from "./milestones.ts";
import { executionInfo } from "./program.ts";
import { type Ending, finalResult } from "./results.ts";

/**
 * Stores an execution's result, and never rejects. `letGo` is called as the record is made, so that the lease goes
 * with that record and not before it.
 */
export async function conclude(context: CallContext, how: Ending, letGo: () => void): Promise<void> {
  const { log, state, core } = context;
  const { maxOutputBytes } = core.limits;
  let result = finalResult(state, how, maxOutputBytes);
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
  core.hooks.observe("afterExecution", () => [executionInfo(context), structuredClone(result)]);
}
