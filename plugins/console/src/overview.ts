import type { Kernel, PosternEvent, Toast } from "@postern/kernel";
import { batches } from "./batches.ts";
import type { InboxItem, OverviewUpdate } from "./messages.ts";

const OPENS_AN_ITEM = new Set(["tool_approval_requested", "tool_outcome_unknown", "preview_plan"]);
const MAY_CLOSE_AN_ITEM = new Set([
  "tool_approval_decided",
  "tool_outcome_resolved",
  "execution_finished",
  "run_state_changed",
]);
const MAX_TOASTS = 5;

/** The inbox as it stands, then what changes in it and in the runs. An update costs only the runs that changed. */
export async function* overview(kernel: Kernel, signal: AbortSignal): AsyncGenerator<OverviewUpdate> {
  // Following starts first, so that no change falls between it and the snapshot.
  const events = kernel.events.follow({ after: "now", signal });
  const snapshot = Map.groupBy(await inboxOf(kernel), ({ runId }) => runId);
  const inInbox = new Set(snapshot.keys());
  yield { runs: [], inbox: [...snapshot], toasts: [] };

  const changesInbox = ({ type, runId }: PosternEvent | Toast): boolean =>
    OPENS_AN_ITEM.has(type) || (MAY_CLOSE_AN_ITEM.has(type) && inInbox.has(runId));

  for await (const batch of batches(events)) {
    const toasts = batch.filter((event) => event.type === "toast").slice(-MAX_TOASTS);
    const update: OverviewUpdate = { runs: [], inbox: [], toasts };
    for (const runId of runIdsOf(batch.filter(({ type }) => type.startsWith("run_")))) {
      const run = await kernel.runs.get(runId);
      if (run !== undefined) update.runs.push(run);
    }
    for (const runId of runIdsOf(batch.filter(changesInbox))) {
      const items = await inboxOf(kernel, runId);
      update.inbox.push([runId, items]);
      if (items.length > 0) inInbox.add(runId);
      else inInbox.delete(runId);
    }
    if (update.runs.length + update.inbox.length + toasts.length > 0) yield update;
  }
}

function runIdsOf(events: { runId: string }[]): Set<string> {
  return new Set(events.map(({ runId }) => runId));
}

async function inboxOf({ approvals }: Kernel, runId?: string): Promise<InboxItem[]> {
  const unknown = (await approvals.unresolved({ runId })).map(
    ({ callId, attempt, runId, executionId, principal, tool }): InboxItem => {
      const summary = `Did ${attempt > 1 ? `attempt ${attempt} of ` : ""}${tool} take effect?`;
      return { kind: "unknown", id: callId, attempt, runId, executionId, principal, tool, summary };
    },
  );
  const open = (await approvals.pending({ runId })).map(
    ({ id, runId, executionId, principal, tool, summary, risk, requestedAt, plan }): InboxItem => {
      const kind = plan === undefined ? "approval" : "plan";
      return { kind, id, runId, executionId, principal, tool, summary, risk, requestedAt };
    },
  );
  return [...unknown, ...open];
}
