// What a run has come to, read from its transcript and its events.
import type { Kernel, Run } from "@postern/kernel";
import { usageOf } from "../model/replies.ts";
import type { AgentResult, Records, Usage } from "../types.ts";
import { STRATEGIES } from "./history.ts";
import type { Transcript } from "./transcript.ts";

/** Why a run cannot go on without a person. */
export interface Block extends Pick<AgentResult, "approvals" | "unresolved"> {
  runId: string;
  /** Why no kernel can continue one of its executions. */
  parked: string | undefined;
}

export async function blockOf(kernel: Kernel, runId: string, parked?: string): Promise<Block | undefined> {
  const approvals = await kernel.approvals.pending({ runId });
  const unresolved = await kernel.approvals.unresolved({ runId });
  return approvals.length + unresolved.length > 0 || parked ? { runId, approvals, unresolved, parked } : undefined;
}

export function totalUsage({ steps }: Transcript): Usage {
  const total = usageOf({});
  for (const { reply } of steps)
    for (const field of Object.keys(total) as (keyof Usage)[]) total[field] += reply.usage[field];
  return total;
}

/** For a run that has ended, or else for one that `block` holds up. */
export function resultOf(run: Run, transcript: Transcript, records: Records, block?: Block): AgentResult {
  const { steps, settings } = transcript;
  const { speaks } = STRATEGIES[settings.strategy];
  const spoken = steps.filter(({ role, reply }) => speaks(role) && reply.text.trim() !== "");
  return {
    ...(block === undefined ? ending(run, transcript) : waiting(run, block)),
    runId: run.id,
    principal: run.principal,
    sessionId: run.sessionId,
    response: transcript.response,
    messages: spoken.flatMap(({ reply, feedback }) => (feedback === undefined ? reply.text : [])),
    reasoning: steps.flatMap(({ reply }) => reply.reasoning.trim() || []).join("\n\n"),
    approvals: block?.approvals ?? [],
    unresolved: block?.unresolved ?? [],
    ...records,
    usage: totalUsage(transcript),
    modelTurns: steps.length,
    assistantMessages: spoken.length,
    toolCalls: steps.flatMap(({ next }) => (next.type === "act" ? next.actions : [])).length,
    trimmedTurns: steps.filter(({ trimmed }) => trimmed).length,
    cutResults: steps.flatMap(({ outcomes = [] }) => outcomes.filter(({ cut }) => cut)).length,
  };
}

type Standing = Pick<AgentResult, "status" | "stopReason" | "message" | "blockedBy">;

/** A run that failed without the loop's doing was stopped from outside. */
function ending({ state, reason }: Run, { stop }: Transcript): Standing {
  if (state === "done") return { status: "completed", stopReason: "answered" };
  const stopReason = stop === undefined || stop.reason === "answered" ? "cancelled" : stop.reason;
  return { status: "failed", stopReason, message: reason ?? "The run was stopped." };
}

function waiting(run: Run, { runId, approvals, unresolved, parked }: Block): Standing {
  const [stopReason, message] =
    unresolved.length > 0
      ? (["outcome_unknown", "A write's outcome is unknown."] as const)
      : approvals.length > 0
        ? (["approval", "A call waits for approval."] as const)
        : (["parked", `${parked}`] as const);
  return { status: "waiting_for_approval", stopReason, message, ...(runId !== run.id && { blockedBy: runId }) };
}
