// The completed writes that pass from a failed execution to its one successor.
import {
  type CallResult,
  type ExecutionRecord,
  type FailedResult,
  type PluginContext,
  PosternError,
  type RecordedCall,
  type RunningExecution,
} from "@postern/kernel";
import type { Json } from "@postern/protocol";

export const PLUGIN_ID = "repair";
const INHERITED = "inherited";

export type Write = Pick<RecordedCall, "callId" | "tool" | "input" | "action"> & { result: CallResult };

/** It is copied into each successor's journal, since the runs of earlier ones may be pruned. */
export interface Inheritance {
  /** The executions that came before, oldest first. */
  chain: string[];
  writes: Write[];
  /** The actions that a person refused. */
  refused: string[];
}

export function inheritanceOf(execution: RunningExecution): Inheritance | undefined {
  return execution.recall(INHERITED) as Inheritance | undefined;
}

export function storedInheritance({ memos }: ExecutionRecord): Inheritance | undefined {
  return memos[PLUGIN_ID]?.[INHERITED] as Inheritance | undefined;
}

export function refusedActions({ calls }: ExecutionRecord): string[] {
  return calls.flatMap(({ refused, action }) => (refused ? action : []));
}

/** Throws `not_found` or `conflict` if the execution may not repair the other. */
export async function inherit(ctx: PluginContext, execution: RunningExecution, failedId: string): Promise<Inheritance> {
  const known = inheritanceOf(execution);
  if (known !== undefined) return known;
  // Reading its run stores the execution, so that a crash cannot leave a successor that does not exist.
  await ctx.kernel.runs.get(execution.runId);
  const inheritance = await succeed(ctx, execution, failedId);
  execution.remember(INHERITED, inheritance as unknown as Json);
  return inheritance;
}

async function succeed(
  ctx: PluginContext,
  { executionId, principal, sessionId }: Pick<ExecutionRecord, "executionId" | "principal" | "sessionId">,
  failedId: string,
): Promise<Inheritance> {
  const failed = await ctx.kernel.executions.get(failedId, { principal, sessionId });
  const name = JSON.stringify(failedId.slice(0, 200));
  if (failed === undefined)
    throw new PosternError("not_found", `There is no execution ${name} in this session to repair.`);
  if (failed.result?.status !== "failed") {
    const state = failed.result === undefined ? "has not ended. Wait for it, or cancel it" : "completed";
    throw new PosternError("conflict", `Only a failed execution can be repaired, and ${name} ${state}.`);
  }
  const own = completedWrites(failed, failed.result);
  // A repair that was refused, or ended before it began, has nothing in its journal and stands for the one that it named.
  const { repairs } = failed.options;
  const earlier =
    storedInheritance(failed) ?? (typeof repairs === "string" ? await succeed(ctx, failed, repairs) : undefined);
  const successor = await ctx.storage.add(`successor/${failedId}`, executionId, { runId: failed.runId });
  if (successor !== executionId) {
    const message = `Execution ${name} has been repaired already, by ${JSON.stringify(successor)}. If that failed too, repair that.`;
    throw new PosternError("conflict", message);
  }
  return {
    chain: [...(earlier?.chain ?? []), failedId],
    writes: [...(earlier?.writes ?? []), ...own],
    refused: [...new Set([...(earlier?.refused ?? []), ...refusedActions(failed)])],
  };
}

function completedWrites({ executionId, calls }: ExecutionRecord, { effects }: FailedResult): Write[] {
  const recorded = new Map(calls.map((call) => [call.callId, call]));
  const own = effects.filter(({ callId, status }) => callId.startsWith(`${executionId}.`) && status !== "failed");
  return own.flatMap(({ callId, tool }) => {
    const call = recorded.get(callId);
    if (call?.status === "failed") return [];
    if (call?.status === "done" && call.result !== undefined)
      return { callId, tool, input: call.input, action: call.action, result: call.result };
    const message = `The outcome of the write ${JSON.stringify(callId)} (${tool}) is unknown. A person must resolve it before a repair.`;
    throw new PosternError("conflict", message);
  });
}
