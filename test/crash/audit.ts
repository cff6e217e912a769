// Compares what a data folder holds with what its hosts acknowledged, and with the service's ledger.
import { reduceRun } from "@postern/kernel";
import { expect } from "vitest";
import { receiptOf } from "../fixtures/durable-bank.ts";
import { countingTo } from "../fixtures/durable-desk.ts";

const callIdsIn = (events, ...types) =>
  events.filter(({ type }) => types.includes(type)).map(({ payload }) => payload.callId);

/** `kernel` must not resume anything, so that it shows the store as a dead host left it. */
export async function expectNothingAcknowledgedLost(kernel, job) {
  if (job.latest === undefined) return;
  const { runId, executionId, status } = job.latest;
  const events = await kernel.events.list({ runId });
  expect(events.map(({ seq }) => seq)).toEqual(countingTo(events.length));
  expect(events.slice(0, job.events.length)).toEqual(job.events);
  expect(events.reduce(reduceRun, undefined)).toEqual(await kernel.runs.get(runId));

  const pending = await kernel.approvals.pending({ runId });
  const decided = callIdsIn(events, "tool_approval_decided");
  for (const [id, approval] of job.approvals) {
    expect(pending.find((open) => open.id === id)).toEqual(decided.includes(id) ? undefined : approval);
  }
  for (const [id, decision] of job.decisions) {
    expect(await kernel.approvals.decide(id, "allow_forever")).toEqual({ ...decision, applied: false });
  }
  if (status !== "waiting") expect(await kernel.wait({ executionId })).toEqual(job.latest);
}

/** What a host left undone when it died, given the cursor at which it began. */
export async function damageOf(kernel, ledger, pid, after) {
  const recorded = new Set(callIdsIn(await kernel.events.list({ after }), "tool_call_finished"));
  const unfinished = await Promise.all(
    ["running", "blocked", "previewing"].map((state) => kernel.runs.list({ state })),
  );
  return {
    midWork: unfinished.flat().length > 0,
    unrecordedWrite: ledger.some((entry) => entry.pid === pid && !recorded.has(entry.callId)),
  };
}

export function countWrites(jobs, ledger) {
  const effects = ledger.filter(({ repeat }) => !repeat);
  const keys = new Set(effects.map(({ key }) => key));
  const steps = jobs.flatMap((job) => job.steps);
  return {
    writes: effects.length,
    repeated: effects.length - keys.size,
    lost: steps.filter(({ key, refused }) => !refused && !keys.has(key)).length,
    ranThoughDenied: steps.filter(({ key, refused }) => refused && keys.has(key)).length,
  };
}

/** The script saw what the service was sent, and each call was started, asked about and finished once. */
export async function expectFaithfulEnd(kernel, { steps, latest }, ledger) {
  const value = steps.map(({ key, refused }) =>
    refused
      ? { key, answer: "denied" }
      : { key, answer: receiptOf(key), seen: ledger.find((entry) => entry.key === key).seen },
  );
  expect(latest).toMatchObject({ status: "completed", value });
  const events = await kernel.events.list({ runId: latest.runId });
  const started = callIdsIn(events, "tool_call_started").sort();
  expect(new Set(started).size).toBe(steps.length * 2);
  expect(callIdsIn(events, "tool_call_finished").sort()).toEqual(started);
  expect(callIdsIn(events, "tool_approval_requested")).toHaveLength(steps.filter(({ tool }) => tool !== "note").length);
}
