import { expect, onTestFinished, test, vi } from "vitest";
import { Drafts } from "./drafts.ts";

test("pieces of one step are sent as one, in order with a discard, and once", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const send = vi.fn();
  const drafts = new Drafts(send);
  const piece = (text: string | null, step = 1, runId = "r") => ({ runId, step, text });
  for (const text of ["a", "b", null, "c", "d"]) drafts.add(piece(text));
  drafts.add(piece("e", 2));
  drafts.add(piece("f", 2, "other"));
  vi.runAllTimers();
  drafts.add(piece("g"));
  expect(drafts.take()).toEqual([piece("g")]);
  vi.runAllTimers();
  expect(send.mock.calls).toEqual([[[piece("ab"), piece(null), piece("cd"), piece("e", 2), piece("f", 2, "other")]]]);
});
