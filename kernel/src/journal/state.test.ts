import { expect, test } from "vitest";
import { ExecutionState } from "./state.ts";

const calls = [0, 1].map(() => ({ route: "pay", args: "{}" }));
const asked = (call) => ({ type: "asked", call, request: {} });
const decided = (call, decision) => ({ type: "decided", call, record: { decision } });
const paused = { type: "paused", at: 10, reason: "person", until: 5000, waiting: 2 };

/** An execution that has made two calls, after these entries. */
function after(...entries) {
  const state = new ExecutionState("run.1", { type: "started", at: 0, seed: "", guest: 1, code: "" });
  for (const entry of [{ type: "slice", at: 0, delivered: 0, cpuMs: 0, calls }, ...entries]) state.apply(entry);
  return state;
}

test("is due at once unless it is paused, and then at its first deadline or timer", () => {
  const ticked = { type: "slice", at: 5, delivered: 0, cpuMs: 0, calls: [], wakeAt: 3000 };
  expect(after(asked(0), asked(1)).dueAt).toBe(0);
  expect(after(asked(0), asked(1), paused).dueAt).toBe(5000);
  expect(after(asked(0), asked(1), ticked, paused).dueAt).toBe(3000);
});

test.each([
  ["a decision", decided(0, "deny")],
  ["a cancellation", { type: "cancel", reason: "No." }],
])("%s makes a paused execution due", (_, entry) => {
  expect(after(asked(0), asked(1), paused, entry).dueAt).toBe(0);
});

test("a pause that was stored after a decision it had not seen does not count", () => {
  expect(after(asked(0), asked(1), decided(0, "allow_once"), paused).dueAt).toBe(0);
});

test("the first of two decisions counts, and outlasts the execution", () => {
  const ended = { type: "ended", result: { status: "completed" } };
  const state = after(asked(0), decided(0, "deny"), decided(0, "allow_once"), ended);
  expect(state.decisions.get(0)).toEqual({ decision: "deny" });
});

test("an intent stands until it is taken back, or a person asks for a retry", () => {
  const intent = { type: "intent", call: 0, idempotent: false };
  const unknown = { type: "unknown", call: 0, reason: "" };
  const resolved = (outcome) => ({ type: "resolved", call: 0, resolution: { outcome } });
  const intentsAfter = (...entries) => after(intent, ...entries).calls[0].intents;
  expect(intentsAfter(unknown)).toBe(1);
  expect(intentsAfter({ type: "unsent", call: 0 })).toBe(0);
  expect(intentsAfter(unknown, resolved("retry"))).toBe(0);
  expect(intentsAfter(unknown, resolved("done"), resolved("retry"))).toBe(1);
});

test("outcomes are kept in the order in which they came", () => {
  const state = after(...[1, 0].map((call) => ({ type: "outcome", call, ok: true, text: "null" })));
  expect(state.settled.map((call) => state.callId(call))).toEqual(["run.1.2", "run.1.1"]);
});
