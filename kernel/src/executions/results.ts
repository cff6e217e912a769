import {
  copyOf,
  type Effect,
  type ErrorInfo,
  type FailedResult,
  type FinalResult,
  fit,
  type Json,
  jsonBytes,
  type OutputItem,
  type PendingCall,
  type Run,
  type WaitingResult,
} from "@postern/protocol";
import { approvalOf } from "../approvals/records.ts";
import { isBuiltIn, toolNameOf } from "../calls/input.ts";
import { parentOf } from "../journal/ids.ts";
import { type CallState, type ExecutionState, effectOf, inputTextOf } from "../journal/state.ts";
import type { Amendment } from "../plugins/attendants.ts";

export type Ending = { value: unknown; whole?: unknown; truncated: boolean } | { error: ErrorInfo };

/** A result lists calls for a model to read, so a large input is cut. An approval holds the whole of it. */
const MAX_LISTED_INPUT_BYTES = 4096;

/** For a request that started nothing. */
export function refusal(executionId: string, error: ErrorInfo): FailedResult {
  return { status: "failed", executionId, runId: parentOf(executionId), output: [], error, effects: [] };
}

export function finalResult(state: ExecutionState, ending: Ending, maxOutputBytes: number): FinalResult {
  const ids = { executionId: state.id, runId: parentOf(state.id) };
  if ("error" in ending) {
    return {
      status: "failed",
      ...ids,
      error: ending.error,
      effects: effectsOf(state),
      output: fitOutput(state.output, maxOutputBytes),
    };
  }
  // The guest has cut it already, but is not trusted to.
  const value = fit(ending.value as Json, maxOutputBytes - "[]".length);
  const room = state.output.length === 0 ? 2 : maxOutputBytes - jsonBytes(value, maxOutputBytes);
  const output = fitOutput(state.output, room);
  return {
    status: "completed",
    ...ids,
    value,
    output,
    ...((ending.truncated || value !== ending.value || output !== state.output) && { truncated: true }),
  };
}

/** The advice of a completed result takes its room from the value and the output. */
export function amended(
  state: ExecutionState,
  ending: Ending,
  maxOutputBytes: number,
  amendments: Amendment[],
): FinalResult {
  const advice = amendments.flatMap((amendment) => amendment.advice ?? []).join(" ");
  const note: OutputItem[] = advice === "" ? [] : [{ type: "text", text: fit(advice, maxOutputBytes >> 1) as string }];
  const result = finalResult(state, ending, maxOutputBytes - jsonBytes(note as Json, maxOutputBytes));
  if (result.status === "completed") return { ...result, output: [...result.output, ...note] };
  const effects = amendments.flatMap((amendment) => amendment.effects ?? []);
  return {
    ...result,
    error: { ...result.error, message: `${result.error.message}\n${advice}`.trimEnd() },
    effects: [
      ...effects.map((effect) => ({ ...effect, input: fit(effect.input as Json, MAX_LISTED_INPUT_BYTES) })),
      ...result.effects,
    ],
  };
}

export function waitingResult(run: Run, state: ExecutionState): WaitingResult {
  const { unknown, asking, yielding, paused } = state;
  const reason =
    unknown.size > 0 ? "outcome_unknown" : asking.size > 0 ? "approval" : yielding.size > 0 ? "yield" : "pending_tools";
  const pending =
    unknown.size > 0
      ? [...unknown]
      : state.calls.slice(state.base).filter(({ outcome, route }) => !outcome && !isBuiltIn(route));
  return {
    status: "waiting",
    executionId: state.id,
    runId: run.id,
    reason,
    approvals: [...asking].map((call) => approvalOf(run, state, call)),
    pendingCalls: pending.map((call) => listed(state, call)),
    output: state.rehearsing ? [] : copyOf(state.output),
    ...(paused?.reason === "parked" && { parked: paused.message }),
  };
}

function effectsOf(state: ExecutionState): Effect[] {
  return state.calls.flatMap((call) => {
    const status = call.admitted?.internal ? undefined : effectOf(call);
    return status === undefined ? [] : [{ ...listed(state, call), status }];
  });
}

function listed(state: ExecutionState, call: CallState): PendingCall {
  let input: Json = null;
  try {
    input = fit(JSON.parse(inputTextOf(call)), MAX_LISTED_INPUT_BYTES);
  } catch {
    // Arguments that are still queued are as the sandbox sent them. If they are malformed, the call will say so.
  }
  return { callId: state.callId(call), tool: toolNameOf(call.route), input };
}

/** Returns `items` itself if they fit. */
function fitOutput(items: OutputItem[], maxBytes: number): OutputItem[] {
  if (jsonBytes(items as Json, maxBytes) <= maxBytes) return items;
  const kept: OutputItem[] = [];
  let room = maxBytes - 2;
  for (const item of items) {
    const bytes = jsonBytes(item as Json, room) + 1;
    if (bytes + 48 <= room) {
      kept.push(item);
      room -= bytes;
    } else {
      const text = item.type === "text" ? item.text : JSON.stringify(item.value);
      return [...kept, { type: "text", text: fit(`${text} …`, room - 24) as string }];
    }
  }
  return kept;
}
