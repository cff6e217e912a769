// An execution read back from its journal.
import type { Json, Resolution } from "@postern/protocol";
import type { Core } from "../core.ts";
import type { Entry } from "../journal/entries.ts";
import { actionDigest, parentOf } from "../journal/ids.ts";
import { belongsTo } from "../journal/run-logs.ts";
import { type CallState, ExecutionState, effectOf, inputTextOf } from "../journal/state.ts";
import type { CallResult } from "../plugins/types.ts";
import type { ExecutionRecord, Executions, RecordedCall } from "../types.ts";
import { placesOfCalls } from "./program.ts";

export function createExecutions(core: Core): Executions {
  return {
    async get(executionId, { lines = false, ...owner } = {}) {
      const runId = parentOf(`${executionId}`);
      await core.logs.loaded.get(runId)?.commit();
      const head = await core.store.read(runId, 0);
      if (head === undefined || !belongsTo(head.run, owner)) return undefined;
      const entries = head.journals.flatMap((journal) => JSON.parse(journal) as Entry[]);
      const { state, result } = fold(entries.filter(({ execution }) => execution === executionId));
      if (state === undefined) return undefined;
      const { principal, sessionId } = head.run;
      const { code, options = {} } = state.start;
      const places = lines && result === undefined ? await placesOfCalls(core, head.run, state) : undefined;
      const calls = recordedCalls(state).map((call) => ({ ...call, ...places?.get(call.callId) }));
      return { executionId, runId, principal, sessionId, code, options, result, calls, memos: memosOf(state) };
    },
  };
}

export function recordedCalls(state: ExecutionState): RecordedCall[] {
  const struck = new Set(state.verdict?.strike);
  let line = 0;
  return state.calls.flatMap((call): RecordedCall | [] => {
    const { admitted, outcome } = call;
    if (admitted === undefined || call === state.question) return [];
    const refused = outcome?.withheld
      ? struck.has(line++) || state.verdict?.decision === "deny"
      : state.decisions.get(call.index)?.decision === "deny";
    const input = JSON.parse(inputTextOf(call));
    return {
      callId: state.callId(call),
      tool: admitted.tool,
      effect: admitted.internal ? "internal" : admitted.effect,
      input,
      action: actionDigest(admitted.tool, input),
      status: effectOf(call),
      result: admitted.effect === "write" ? resultOf(call) : undefined,
      withheld: outcome?.withheld && structuredClone(outcome.withheld),
      refused,
    };
  });
}

/** Unlike a run's log, this keeps the calls of an execution that has ended. */
function fold(entries: readonly Entry[]): { state?: ExecutionState; result?: ExecutionRecord["result"] } {
  const [first] = entries;
  if (first?.type !== "started") return {};
  const state = new ExecutionState(first.execution, first);
  let result: ExecutionRecord["result"];
  for (const entry of entries) {
    if (entry.type === "ended") result = entry.result;
    else if (result === undefined) state.apply(entry);
    else if (entry.type === "resolved") resolveLate(state.calls[entry.call], entry.resolution);
  }
  return { state, result };
}

function resolveLate(call: CallState | undefined, resolution: Resolution): void {
  if (call !== undefined) call.resolution = resolution;
}

function resultOf({ outcome, resolution }: CallState): CallResult | undefined {
  if (outcome === undefined)
    return resolution?.outcome === "done" ? { ok: true, output: resolution.value ?? null } : undefined;
  if (outcome.withheld !== undefined) return undefined;
  return outcome.ok ? { ok: true, output: JSON.parse(outcome.text) } : { ok: false, error: JSON.parse(outcome.text) };
}

function memosOf({ memos }: ExecutionState): ExecutionRecord["memos"] {
  const parsed = (texts: Map<string, string>): Record<string, Json> =>
    Object.fromEntries([...texts].map(([key, text]) => [key, JSON.parse(text)]));
  return Object.fromEntries([...(memos ?? [])].map(([plugin, texts]) => [plugin, parsed(texts)]));
}
