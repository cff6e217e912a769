// Writes of which nobody knows whether they took effect, from being found to being resolved.
import { normalize, PosternError, Resolution, type Run, type UnknownCall } from "@postern/protocol";
import type { Core } from "../core.ts";
import { draft } from "../events/drafts.ts";
import { callIndexOf, parentOf } from "../journal/ids.ts";
import { type Change, joined, nothingPending } from "../journal/record.ts";
import type { RunLog } from "../journal/run-log.ts";
import { belongsTo } from "../journal/run-logs.ts";
import type { CallState, ExecutionState } from "../journal/state.ts";
import { Check } from "../schemas/check.ts";
import { exceedsBytes } from "../schemas/json.ts";
import type { Owner } from "../types.ts";
import { callFields, callReference, UNKNOWN_CALLS } from "./records.ts";

export const INTERRUPTED =
  "The host stopped after the write was dispatched, and before its outcome was stored. One that is only paused or cut off may still send it, so make sure that it is gone before you retry.";

const resolutionCheck = new Check(Resolution);

export function unknownOutcome(run: Run, state: ExecutionState, call: CallState, reason: string): Required<Change> {
  const attempt = state.attemptOf(call.index);
  const listed: UnknownCall = { ...callFields(run, state, call), attempt, reason };
  return {
    entries: [{ type: "unknown", execution: state.id, call: call.index }],
    events: [draft("tool_outcome_unknown", { ...callReference(state, call), attempt, reason })],
    items: [{ space: UNKNOWN_CALLS, key: listed.callId, runId: run.id, value: JSON.stringify(listed) }],
  };
}

/** Lists the writes that a crash interrupted, in the runs that no kernel has resumed yet. */
export async function findInterrupted({ store, logs }: Core, onRead?: (log: RunLog) => void): Promise<void> {
  const interrupted = (log: RunLog): Change[] =>
    [...log.unfinished].flatMap((state) =>
      state.calls
        .filter((call) => call.intents > 0 && !call.idempotent && state.canGoOn(call))
        .filter(({ resolution }) => resolution === undefined || resolution.outcome === "retry")
        .map((call) => unknownOutcome(log.run as Run, state, call, INTERRUPTED)),
    );
  for (const runId of await store.claimable(Date.now())) {
    await logs.with(runId, async (log) => {
      onRead?.(log);
      if (interrupted(log).length === 0) return;
      const letGo = log.needLease();
      try {
        // A write is not interrupted if this kernel has begun to drive it meanwhile.
        const build = (): Change | undefined =>
          log.drivers === 1 ? interrupted(log).reduce(joined, nothingPending()) : undefined;
        if (await log.claim()) await log.transact(build);
      } finally {
        await letGo();
      }
    });
  }
}

export async function resolveCall(
  { logs, limits }: Core,
  callId: string,
  given: Resolution,
  owner: Owner,
): Promise<void> {
  const resolution = normalize(given, "resolution") as Resolution;
  resolutionCheck.assert(resolution, "resolution", "invalid_input");
  if (exceedsBytes(JSON.stringify(resolution.value ?? null), limits.maxValueBytes)) {
    throw new PosternError("limit_exceeded", `The value is over ${limits.maxValueBytes} bytes (maxValueBytes).`);
  }
  const { outcome, attempt, by = "local" } = resolution;
  const [executionId, index] = [parentOf(callId), callIndexOf(callId)];
  await logs.with(parentOf(executionId), (log) =>
    log.transact(() => {
      const state = belongsTo(log.run, owner) ? log.executions.get(executionId) : undefined;
      const tool = state?.toolOfUnknown(index);
      if (state === undefined || tool === undefined) {
        throw new PosternError("not_found", `No call "${callId}" has an unknown outcome. It may be resolved already.`);
      }
      if (attempt !== undefined && attempt !== state.attemptOf(index)) {
        throw new PosternError(
          "conflict",
          `The unknown outcome of "${callId}" is that of attempt ${state.attemptOf(index)}, not ${attempt}. Find out what became of that one.`,
        );
      }
      if (state.result !== undefined && outcome === "retry") {
        throw new PosternError(
          "conflict",
          `The execution of "${callId}" has ended. Resolve the call as done or failed.`,
        );
      }
      return {
        entries: [{ type: "resolved", execution: executionId, call: index, resolution }],
        events: [draft("tool_outcome_resolved", { executionId, callId, tool, outcome, by })],
        items: [{ space: UNKNOWN_CALLS, key: callId }],
      };
    }),
  );
}
