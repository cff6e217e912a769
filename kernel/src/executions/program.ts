// What an execution runs: a script in the sandbox, or a single call.
import { type ErrorInfo, messageOf, PosternError } from "@postern/protocol";
import { GUEST_VERSION, type Outcomes, type PastSlice, type RawCall, Script, type Slice } from "@postern/sandbox";
import type { CallContext } from "../calls/context.ts";
import type { Caller } from "../catalog/types.ts";
import type { Core } from "../core.ts";
import type { ExecutionState } from "../journal/state.ts";
import { inTime } from "../plugins/hooks.ts";
import type { ExecutionInfo } from "../plugins/types.ts";

export type Program = Pick<Script, "step" | "park" | "close"> & {
  readonly resultText?: Script["resultText"];
  /** The time of the first slice, and the hash of the surface that it sees. */
  readonly first: { at: number; surface: string | undefined };
};

/** Keeps a delivery well below the longest string, and below what a script needs to hold at once. */
const MAX_DELIVERY_CHARS = 4 * 1024 * 1024;

export function executionInfo({ caller, state }: Pick<CallContext, "caller" | "state">): ExecutionInfo {
  return { ...caller, executionId: state.id, code: state.start.code };
}

export function sessionKey(caller: Caller): string {
  return `${caller.principal}\0${caller.sessionId}`;
}

export async function createProgram(context: CallContext): Promise<Program> {
  const { core, log, state } = context;
  const { limits } = core;
  const [first] = state.slices;
  for (const { plugin, run } of state.surface === undefined && first === undefined
    ? core.hooks.lists.beforeExecution
    : []) {
    try {
      await inTime(run(executionInfo(context)), limits.hookTimeoutMs);
    } catch (error) {
      throw new PosternError("denied", `Plugin "${plugin}" refused the execution: ${messageOf(error)}`);
    }
  }
  const { code, call, guest } = state.start;
  if (code === undefined) return singleCall(call as RawCall);
  if (first !== undefined && guest !== GUEST_VERSION) {
    context.leave(`The script began under guest runtime ${guest}, and this kernel has ${GUEST_VERSION}.`);
  }

  const { hash, text } =
    state.surface === undefined ? (await context.view()).surface : await storedSurface(core, state.surface);
  if (state.surface === undefined) log.attachBlob(state.id, hash, text);
  const time = first?.at ?? state.rehearsedAt?.[0] ?? Date.now();
  return Object.assign(scriptOf(core, context.caller, state, text, time), { first: { at: time, surface: hash } });
}

/** Where each pending call stands in the script, by its id. */
export async function placesOfCalls(
  core: Core,
  owner: Caller,
  state: ExecutionState,
): Promise<Map<string, { line: number; column: number }>> {
  const [first] = state.slices;
  if (first === undefined || state.surface === undefined || state.start.guest !== GUEST_VERSION) return new Map();
  const { text } = await storedSurface(core, state.surface);
  const places = await scriptOf(core, owner, state, text, first.at).places();
  return new Map(
    places.flatMap(([index, line, column]) => {
      const call = state.calls[state.base + index];
      return call === undefined ? [] : [[state.callId(call), { line, column }]];
    }),
  );
}

async function storedSurface({ store }: Core, hash: string): Promise<{ hash: string; text: string }> {
  const text = await store.blob(hash);
  if (text !== undefined) return { hash, text };
  throw new PosternError("storage_error", "The store has lost the namespaces that the script saw.");
}

function scriptOf(
  { limits, sandbox, hooks }: Core,
  caller: Caller,
  state: ExecutionState,
  surface: string,
  time: number,
): Script {
  const { memoryMb, maxToolCalls, maxValueBytes, maxOutputBytes } = limits;
  const maxWholeBytes = hooks.lists.amendResult.length > 0 ? maxValueBytes : 0;
  return new Script(sandbox, {
    session: sessionKey(caller),
    source: state.start.code as string,
    surface,
    rehearsal: state.rehearsing,
    seed: state.start.seed,
    time,
    limits: { memoryMb, maxToolCalls, maxValueBytes, maxOutputBytes, maxWholeBytes },
    // The machine may be slower, and V8 may not optimize what it did the first time.
    replayBudgetMs: limits.cpuMs * 10 + 1000,
    history: () => ({ compiled: state.slices[0]?.compiled, slices: pastSlices(state) }),
  });
}

export function nextDeliveryCount({ settled, delivered }: ExecutionState): number {
  let end = delivered;
  for (let chars = 0; end < settled.length && chars < MAX_DELIVERY_CHARS; end++) {
    chars += settled[end]?.outcome?.text.length ?? 0;
  }
  return end - delivered;
}

export function outcomesOf({ settled, base }: ExecutionState, at: number, from: number, count: number): Outcomes {
  return {
    at,
    settled: settled.slice(from, from + count).map(({ index, outcome }) => ({
      index: index - base,
      ok: outcome?.withheld ? 2 : outcome?.ok ? 1 : 0,
      text: outcome?.text as string,
    })),
  };
}

function* pastSlices(state: ExecutionState): Iterable<PastSlice> {
  let from = 0;
  for (const [index, { at, delivered, calls, cpuMs }] of state.slices.entries()) {
    yield { delivery: index === 0 ? undefined : outcomesOf(state, at, from, delivered), calls, cpuMs };
    from += delivered;
  }
}

function singleCall(call: RawCall): Program {
  const step = async (delivery: Outcomes | undefined): Promise<Slice> => {
    if (delivery === undefined) return { cpuMs: 0, calls: [call] };
    const { ok, text } = delivery.settled[0] as Outcomes["settled"][0];
    const value = JSON.parse(text);
    return ok ? { cpuMs: 0, calls: [], value } : { cpuMs: 0, calls: [], error: value as ErrorInfo };
  };
  return { step, park: () => {}, close: () => {}, first: { at: Date.now(), surface: undefined } };
}
