// Approvals and unknown outcomes as the journal holds them, and as their indexes do.
import type { Approval, DecisionRecord, Grant, Plan, Run, UnknownCall } from "@postern/protocol";
import { draft } from "../events/drafts.ts";
import type { Admitted, Asked } from "../journal/entries.ts";
import type { Change } from "../journal/record.ts";
import { type CallState, type ExecutionState, inputTextOf } from "../journal/state.ts";

export const OPEN_APPROVALS = "approvals";
export const UNKNOWN_CALLS = "unknown";
export const GRANTS = "grants";

export function callFields(run: Run, state: ExecutionState, call: CallState): Omit<UnknownCall, "attempt" | "reason"> {
  return {
    callId: state.callId(call),
    principal: run.principal,
    sessionId: run.sessionId,
    runId: run.id,
    executionId: state.id,
    tool: (call.admitted as Admitted).tool,
    input: JSON.parse(inputTextOf(call)),
  };
}

export function approvalOf(run: Run, state: ExecutionState, call: CallState): Approval {
  const fields = callFields(run, state, call);
  const plan = call === state.question ? (fields.input as Plan) : undefined;
  return { ...plan, id: fields.callId, ...fields, ...structuredClone((call.asked as Asked).request) };
}

/** The fields that every event about a call has. */
export function callReference(
  state: ExecutionState,
  call: CallState,
): Record<"executionId" | "callId" | "tool", string> {
  return { executionId: state.id, callId: state.callId(call), tool: (call.admitted as Admitted).tool };
}

export function expiryOf(call: CallState): number {
  return Date.parse((call.asked as Asked).request.expiresAt);
}

export function expiredDecision(): DecisionRecord {
  const reason = "The approval expired before anyone decided.";
  return { decision: "deny", by: "kernel", reason, expired: true, decidedAt: new Date().toISOString() };
}

/** Adds a decision, its event, and its grant if it makes one, to a change. */
export function addDecision(
  change: Required<Change>,
  run: Run,
  state: ExecutionState,
  call: CallState,
  record: DecisionRecord,
): void {
  const reference = callReference(state, call);
  change.entries.push({ type: "decided", execution: state.id, call: call.index, record });
  change.events.push(draft("tool_approval_decided", { ...reference, approvalId: reference.callId, ...record }));
  change.items.push({ space: OPEN_APPROVALS, key: reference.callId });
  if (record.decision !== "allow_forever" || call === state.question) return;
  const { grantId: id, plugin, request } = call.asked as Asked;
  const { summary, dependsOn } = request;
  const grant: Grant = {
    id,
    principal: run.principal,
    plugin,
    tool: reference.tool,
    summary,
    dependsOn,
    by: record.by,
    grantedAt: record.decidedAt,
  };
  change.items.push({ space: GRANTS, key: id, value: JSON.stringify(grant) });
}

/** Denies the approvals whose time is up. */
export function expiries(run: Run, state: ExecutionState): Change {
  const change: Required<Change> = { entries: [], events: [], items: [] };
  for (const call of state.asking)
    if (expiryOf(call) <= Date.now()) addDecision(change, run, state, call, expiredDecision());
  return change;
}
