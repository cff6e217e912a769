import type { Approval, Kernel, PosternEvent, Toast, UnknownCall } from "@postern/kernel";
import { batches } from "./batches.ts";
import type { InboxItem, OverviewUpdate } from "./messages.ts";

const MAX_TOASTS = 5;

/** The inbox as it stands, then what changes in it and in the runs. An update costs only what changed. */
export async function* overview(kernel: Kernel, signal: AbortSignal): AsyncGenerator<OverviewUpdate> {
  // Following starts first, so that no change falls between it and the snapshot.
  const events = kernel.events.follow({ after: "now", signal });
  /** The ids that the page has, by execution: its end withdraws its approvals without an event for each. */
  const shown = new Map<string, Set<string>>();
  const show = (call: Approval | UnknownCall): InboxItem => {
    shown.getOrInsert(call.executionId, new Set()).add(call.callId);
    return itemOf(call);
  };
  const waiting = [...(await kernel.approvals.unresolved()), ...(await kernel.approvals.pending())];
  yield { runs: [], inbox: waiting.map(show), closed: [], toasts: [] };

  const callsOf = (event: PosternEvent | Toast): [callId: string, executionId: string][] => {
    switch (event.type) {
      case "tool_approval_requested":
      case "tool_approval_decided":
      case "tool_outcome_unknown":
      case "tool_outcome_resolved":
        return [[event.payload.callId, event.payload.executionId]];
      case "execution_finished": {
        const { executionId } = event.payload;
        return Array.from(shown.get(executionId) ?? [], (callId) => [callId, executionId]);
      }
      default:
        return [];
    }
  };

  for await (const batch of batches(events)) {
    const toasts = batch.filter((event) => event.type === "toast").slice(-MAX_TOASTS);
    const update: OverviewUpdate = { runs: [], inbox: [], closed: [], toasts };
    for (const runId of new Set(batch.filter(({ type }) => type.startsWith("run_")).map(({ runId }) => runId))) {
      const run = await kernel.runs.get(runId);
      if (run !== undefined) update.runs.push(run);
    }
    const changed = [...new Map(batch.flatMap(callsOf))];
    const calls = await Promise.all(changed.map(([callId]) => waitingCall(kernel, callId)));
    for (const [index, [callId, executionId]] of changed.entries()) {
      const [call, ids] = [calls[index], shown.get(executionId)];
      if (call !== undefined) update.inbox.push(show(call));
      else if (ids?.delete(callId)) update.closed.push(callId);
      if (ids?.size === 0) shown.delete(executionId);
    }
    if (Object.values(update).some(({ length }) => length > 0)) yield update;
  }
}

/** The call, if it waits for a decision or a resolution. */
export async function waitingCall({ approvals }: Kernel, callId: string): Promise<Approval | UnknownCall | undefined> {
  return (await approvals.pending({ callId }))[0] ?? (await approvals.unresolved({ callId }))[0];
}

function itemOf(call: Approval | UnknownCall): InboxItem {
  const { callId: id, runId, executionId, principal, tool } = call;
  const fields = { id, runId, executionId, principal, tool };
  if ("attempt" in call) {
    const { attempt } = call;
    const summary = `Did ${attempt > 1 ? `attempt ${attempt} of ` : ""}${tool} take effect?`;
    return { kind: "unknown", ...fields, attempt, summary };
  }
  const { summary, risk, requestedAt, plan } = call;
  return { kind: plan === undefined ? "approval" : "plan", ...fields, summary, risk, requestedAt };
}
