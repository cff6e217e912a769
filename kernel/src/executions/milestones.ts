// What the log is told when an execution pauses, resumes or ends.
import { type FinalResult, isFinal, type Run } from "@postern/protocol";
import { callReference, expiryOf, OPEN_APPROVALS } from "../approvals/records.ts";
import { INTERRUPTED, unknownOutcome } from "../approvals/unknown-outcomes.ts";
import type { CallContext } from "../calls/context.ts";
import { hasStarted, shownError } from "../calls/report.ts";
import { draft } from "../events/drafts.ts";
import type { Change } from "../journal/record.ts";
import type { ExecutionState } from "../journal/state.ts";
import { block, moved, preview, unblock } from "../runs/moves.ts";

export function lifetimeEnd({ start, excusedMs, excusedSince }: ExecutionState, maxLifetimeMs: number): number {
  return excusedSince === undefined ? start.at + excusedMs + maxLifetimeMs : Number.POSITIVE_INFINITY;
}

/** Approvals open in order and live equally long, so the first expires first. */
export function nextExpiry({ asking }: ExecutionState): number {
  const [first] = asking;
  return first === undefined ? Number.POSITIVE_INFINITY : expiryOf(first);
}

export function rehearsing({ log, state }: CallContext, plugin: string): Change {
  return { entries: [{ type: "rehearsal", execution: state.id, plugin }], events: preview(log.run as Run) };
}

export function pausing({ core, log, state }: CallContext): Change {
  const { needsPerson } = state;
  const until = needsPerson ? nextExpiry(state) : lifetimeEnd(state, core.limits.maxLifetimeMs);
  const reason = state.unknown.size > 0 ? "A write's outcome is unknown." : "A call waits for approval.";
  // A run that follows its executions shows that a plan waits. One that a plugin leads need only know that it is blocked.
  const { automatic, state: runState } = log.run as Run;
  const showsPlan = automatic && runState === "previewing" && state.question !== undefined;
  return {
    entries: [
      {
        type: "paused",
        execution: state.id,
        at: Date.now(),
        waiting: state.waitingCalls,
        reason: needsPerson ? "person" : "idle",
        until: Number.isFinite(until) ? until : undefined,
      },
    ],
    events: needsPerson && !showsPlan ? block(log.run as Run, reason) : [],
  };
}

export function parking({ log, state }: CallContext, message: string): Change {
  if (state.paused?.message === message) return {};
  return {
    entries: [
      { type: "paused", execution: state.id, at: Date.now(), waiting: state.waitingCalls, reason: "parked", message },
    ],
    events: block(log.run as Run, message),
  };
}

/** The time since `since`, spent waiting for a person or for a kernel, does not count against the lifetime. */
export function resuming({ log, state }: CallContext, since: number): Change {
  const at = Date.now();
  const excusedMs = state.excusedMs + Math.max(at - since, 0);
  return {
    entries: [{ type: "resumed", execution: state.id, at, excusedMs }],
    events: state.rehearsing && log.run?.state === "previewing" ? [] : unblock(log, state),
  };
}

/** Closes what the script leaves open. The writes `inDoubt` are listed as of unknown outcome. */
export function abandonedCalls({ log, state }: CallContext, inDoubt: ReadonlySet<string>): Required<Change> {
  const change: Required<Change> = { entries: [], events: [], items: [] };
  for (const call of state.asking) change.items.push({ space: OPEN_APPROVALS, key: state.callId(call) });
  for (const call of state.calls.slice(state.base)) {
    if (!hasStarted(state, call) || call.outcome !== undefined) continue;
    const reference = callReference(state, call);
    if (inDoubt.has(reference.callId) && !state.unknown.has(call)) {
      const { events, items } = unknownOutcome(log.run as Run, state, call, INTERRUPTED);
      change.events.push(...events);
      change.items.push(...items);
    }
    const message = `The execution ended ${inDoubt.has(reference.callId) ? "with this write's outcome unknown" : "before the call did"}.`;
    const cancelled = { ok: false, output: null, error: { code: "cancelled" as const, message }, metadata: {} };
    change.events.push(draft("tool_call_finished", { ...reference, result: cancelled }));
  }
  return change;
}

export function ending(context: CallContext, result: FinalResult): Change {
  const { log, state, secrets } = context;
  const run = log.run as Run;
  const error = result.status === "failed" ? shownError(result.error, secrets) : undefined;
  const withdrawn = state.asking.size === 0 ? undefined : [...state.asking].map(({ index }) => index);
  const doubtful = result.status === "failed" ? result.effects.filter(({ status }) => status === "unknown") : undefined;
  const change: Required<Change> = doubtful
    ? abandonedCalls(context, new Set(doubtful.map(({ callId }) => callId)))
    : { entries: [], events: [], items: [] };
  change.entries.push({ type: "ended", execution: state.id, result, withdrawn });
  change.events.push(
    draft("execution_finished", { executionId: state.id, status: result.status, ...(error && { error }) }),
  );
  const unblocking = unblock(log, state);
  change.events.push(...unblocking);
  if (run.automatic && log.unfinished.size === 1 && !isFinal(run.state)) {
    const from = unblocking.length > 0 ? "running" : run.state;
    change.events.push(moved(from, error === undefined ? "done" : "failed", error?.message));
  }
  return change;
}
