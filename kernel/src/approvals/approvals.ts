import {
  type Approval,
  Decision,
  type DecisionRecord,
  type DecisionResult,
  type Grant,
  type Plan,
  PosternError,
  type Run,
  Strike,
  type UnknownCall,
} from "@postern/protocol";
import { Type } from "typebox";
import type { Core } from "../core.ts";
import { callIndexOf, parentOf } from "../journal/ids.ts";
import type { Change } from "../journal/record.ts";
import type { RunLog } from "../journal/run-log.ts";
import { belongsTo } from "../journal/run-logs.ts";
import type { CallState, ExecutionState } from "../journal/state.ts";
import { Check } from "../schemas/check.ts";
import { filterOf, Id, OwnerFields, OwnerFilter } from "../schemas/requests.ts";
import type { Approvals, CallFilter, DecisionOptions, Owner } from "../types.ts";
import { addDecision, expiredDecision, expiryOf, GRANTS, OPEN_APPROVALS, UNKNOWN_CALLS } from "./records.ts";
import { findInterrupted, resolveCall } from "./unknown-outcomes.ts";

const decisionCheck = new Check(
  Type.Object(
    {
      ids: Type.Array(Type.String()),
      decision: Decision,
      by: Id,
      reason: Type.Optional(Type.String({ maxLength: 4000 })),
      strike: Type.Optional(Strike),
      ...OwnerFields,
    },
    { additionalProperties: false },
  ),
);

const checkedCalls = filterOf({ ...OwnerFilter, runId: Type.String(), callId: Type.String() });
const checkedGrants = filterOf({ principal: OwnerFilter.principal });

/** These only append to a run's log. Whichever kernel drives the run, or can, then acts on it. */
export function createApprovals(core: Core): Approvals {
  const { logs, store } = core;

  async function indexed<T extends UnknownCall | Approval>(space: string, filter: CallFilter): Promise<T[]> {
    const { callId, runId } = checkedCalls(filter);
    // So that one user's list does not cost the parsing of everyone's.
    const containing = JSON.stringify(filter.sessionId ?? filter.principal);
    const texts =
      callId === undefined
        ? (await store.list(space, { runId, containing })).map(({ value }) => value)
        : [await store.get(space, callId)].filter((text) => text !== undefined);
    return texts
      .map((text) => JSON.parse(text) as T)
      .filter((item) => belongsTo(item, filter) && (runId ?? item.runId) === item.runId);
  }

  async function decideMany(
    ids: readonly string[],
    decision: Decision,
    options: DecisionOptions = {},
  ): Promise<DecisionResult[]> {
    decisionCheck.assert({ ...options, ids, decision }, "decide", "invalid_input");
    if (options.strike?.length && ids.length > 1)
      throw new PosternError("invalid_input", "strike goes with one approval, since each plan has its own lines.");
    const byRun = [...Map.groupBy(new Set(ids), (id) => parentOf(parentOf(id)))];
    if (byRun.length > 1) {
      for (const [runId, own] of byRun) await logs.with(runId, (log) => own.map((id) => findAsked(log, id, options)));
    }
    const results = new Map<string, DecisionResult>();
    const decideRun = ([runId, own]: (typeof byRun)[number]): Promise<void> =>
      logs.with(runId, (log) => log.transact(() => decisions(log, own, decision, options, results)));
    await Promise.all(byRun.map(decideRun));
    return ids.map((id) => results.get(id) as DecisionResult);
  }

  return {
    async pending(filter = {}) {
      const now = new Date().toISOString();
      return (await indexed<Approval>(OPEN_APPROVALS, filter)).filter(({ expiresAt }) => expiresAt > now);
    },
    decide: async (id, decision, options) => (await decideMany([id], decision, options))[0] as DecisionResult,
    decideMany,
    async unresolved(filter = {}) {
      if (!core.resumes) await findInterrupted(core);
      return indexed<UnknownCall>(UNKNOWN_CALLS, filter);
    },
    async resolve(callId, resolution, owner = {}) {
      if (!core.resumes && (await store.get(UNKNOWN_CALLS, callId)) === undefined) await findInterrupted(core);
      await resolveCall(core, callId, resolution, owner);
    },

    async grants(filter = {}) {
      const { principal } = checkedGrants(filter);
      const grants = (await store.list(GRANTS, {})).map(({ value }) => JSON.parse(value) as Grant);
      return grants.filter((grant) => principal === undefined || grant.principal === principal);
    },
    revoke: (grantId) => store.put({ space: GRANTS, key: grantId }),
  };
}

function findAsked(log: RunLog, id: string, owner: Owner): { state: ExecutionState; index: number } {
  const state = belongsTo(log.run, owner) ? log.executions.get(parentOf(id)) : undefined;
  const index = callIndexOf(id);
  if (!state?.decisions.has(index)) throw new PosternError("not_found", `There is no approval "${id}".`);
  return { state, index };
}

function decisions(
  log: RunLog,
  ids: string[],
  decision: Decision,
  options: DecisionOptions,
  results: Map<string, DecisionResult>,
): Change {
  const change: Required<Change> = { entries: [], events: [], items: [] };
  const { by = "local", reason } = options;
  const strike = [...new Set(options.strike)].sort((a, b) => a - b);
  const decidedAt = new Date().toISOString();
  const wanted: DecisionRecord = {
    decision,
    by,
    ...(reason !== undefined && { reason }),
    ...(strike.length > 0 && { strike }),
    decidedAt,
  };
  const withdrawn: DecisionRecord = {
    decision: "deny",
    by: "kernel",
    reason: "Withdrawn: its execution has ended.",
    decidedAt,
  };
  for (const id of ids) {
    const { state, index } = findAsked(log, id, options);
    const ending = state.result !== undefined || state.cancelReason !== undefined;
    const earlier = state.decisions.get(index) ?? (ending ? withdrawn : undefined);
    const call = state.calls[index] as CallState;
    if (earlier === undefined && strike.length > 0) assertLines(id, state, call, strike);
    const record = earlier ?? (expiryOf(call) <= Date.now() ? expiredDecision() : wanted);
    if (earlier === undefined) addDecision(change, log.run as Run, state, call, record);
    results.set(id, { id, applied: record === wanted, ...record });
  }
  return change;
}

function assertLines(id: string, { question }: ExecutionState, call: CallState, strike: number[]): void {
  if (call !== question) throw new PosternError("invalid_input", `Approval "${id}" has no plan to strike lines from.`);
  const { length } = (JSON.parse(call.args) as Plan).plan;
  if ((strike.at(-1) as number) < length) return;
  throw new PosternError("invalid_input", `strike names a line that the plan has not: it has ${length}.`);
}
