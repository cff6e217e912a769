// The work that the crash test keeps a host busy with, and a client that survives the host.
import { expect } from "vitest";
import { readLedger, receiptOf } from "../fixtures/durable-bank.ts";

/** Gives whole numbers below a bound. */
export function seededRandom(seed) {
  let state = seed % 2147483647 || 1;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** Parallel lanes of writes. Each write carries a race's winner, the time and a random number, and so does the result. */
export function newJob(name, random) {
  const lanes = Array.from({ length: 2 + random(3) }, (_, lane) =>
    Array.from({ length: 1 + random(3) }, (_, step) => {
      const tool = ["charge", "charge", "note", "ship"][random(4)];
      const refused = tool !== "note" && random(6) === 0;
      return { tool, key: `${name}-${lane}-${step}`, ms: random(8), refused };
    }),
  );
  const code = `
    const lanes = ${JSON.stringify(lanes)};
    const done = await Promise.all(lanes.map(async (lane) => {
      const results = [];
      for (const { tool, key, ms, refused } of lane) {
        const winner = await Promise.race([
          tools.quote({ ms, echo: "tool" }),
          new Promise((resolve) => setTimeout(resolve, 4, "timer")),
        ]);
        const seen = [winner, Date.now(), Math.random()];
        const answer = await tools.call(tool, { key, ms, refused, seen }).catch((error) => error.code);
        results.push({ key, seen, answer });
      }
      return results;
    }));
    return done.flat();`;
  /** The rest is what a host has acknowledged. */
  return { name, code, steps: lanes.flat(), latest: undefined, approvals: new Map(), decisions: new Map(), events: [] };
}

/** Takes a job to its end, or throws when the host dies. */
export async function drive(host, job, ledgerFile, tally) {
  const request = { code: job.code, idempotencyKey: job.name };
  for (let result = await host.ask("exec", request); ;) {
    const { executionId, runId } = result;
    expect(executionId).toBe(job.latest?.executionId ?? executionId);
    job.latest = result;
    if (result.status !== "waiting") return;
    for (const approval of result.approvals) job.approvals.set(approval.id, approval);
    for (const { id, input } of result.approvals) {
      job.decisions.set(id, await host.ask("approvals.decide", id, input.refused ? "deny" : "allow_once"));
    }
    await resolveUnknown(host, result.reason === "outcome_unknown" ? result.pendingCalls : [], ledgerFile, tally);
    job.events = await host.ask("events.list", { runId });
    result = await host.ask("wait", { executionId });
  }
}

/** Says what the service's ledger says. */
export async function resolveUnknown(host, calls, ledgerFile, tally, otherwise = "retry") {
  for (const { callId, input } of calls) {
    const happened = readLedger(ledgerFile).some((entry) => entry.callId === callId);
    const resolution = happened ? { outcome: "done", value: receiptOf(input.key) } : { outcome: otherwise };
    await host.ask("approvals.resolve", callId, resolution);
    tally[resolution.outcome]++;
  }
}
