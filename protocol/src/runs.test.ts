import { expect, test } from "vitest";
import { isFinal, RUN_MOVES, RunState, reduceRun } from "./runs.ts";

const settings = { goal: "Tidy up", mode: "chat", maxSteps: 25, maxFailures: 3, automatic: false };
const origin = { runId: "r", principal: "ann", sessionId: "s" };
const started = ["run_started", settings];

function rebuild(...events) {
  const stamped = events.map(([type, payload], index) => ({ ...origin, type, payload, timestamp: `time ${index}` }));
  return stamped.reduce(reduceRun, undefined);
}

test("only the final states have no moves, and every other can fail", () => {
  for (const state of RunState.enum) {
    expect(RUN_MOVES[state].length === 0).toBe(isFinal(state));
    expect(RUN_MOVES[state].includes("failed")).toBe(!isFinal(state));
  }
});

test("a run is its settings with each later update on top", () => {
  const run = rebuild(started, ["run_updated", { stepIndex: 1, confidence: 0.5 }], ["run_updated", { stepIndex: 2 }]);
  const times = { createdAt: "time 0", updatedAt: "time 2" };
  expect(run).toMatchObject({ id: "r", ...settings, ...times, state: "asking", stepIndex: 2, confidence: 0.5 });
});

test("a reason lasts as long as its state", () => {
  const blocked = ["run_state_changed", { from: "asking", to: "blocked", reason: "Needs a person" }];
  expect(rebuild(started, blocked)).toMatchObject({ state: "blocked", reason: "Needs a person" });
  expect(rebuild(started, blocked, ["run_state_changed", { to: "running" }])).not.toHaveProperty("reason");
});

test("other events change nothing, and there is no run without its start", () => {
  expect(rebuild(started, ["chat_user", { to: "done", stepIndex: 9 }])).toEqual(rebuild(started));
  expect(rebuild(["run_updated", { stepIndex: 1 }])).toBeUndefined();
});
