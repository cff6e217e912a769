import { expect, test } from "vitest";
import { ASLEEP, Pace } from "./pace.ts";

/** What it decides at each delivery, given the time since the one before. */
function decisions(roundsMs, onTwoCores) {
  const pace = new Pace();
  let now = 0;
  let last = pace.next(now, false);
  return roundsMs.map((ms) => {
    now += ms;
    last = pace.next(now, onTwoCores && ms <= last.hostMs + 1e-6);
    return last;
  });
}

const times = (count, value) => Array(count).fill(value);

test("nobody stays awake for a first call, or for slow ones", () => {
  expect(new Pace().next(0, false)).toBe(ASLEEP);
  expect(decisions(times(50, 5), true)).toEqual(times(50, ASLEEP));
});

test("quick calls keep both sides awake, and again soon after a late one", () => {
  const awake = decisions([...times(10, 0.05), 0.6, ...times(10, 0.05)], true).map(({ threadMs }) => threadMs > 0);
  expect(awake).toEqual([false, ...times(9, true), false, ...times(10, true)]);
});

test("calls that turn slow end it at once", () => {
  expect(decisions([...times(10, 0.05), ...times(50, 5)], true).slice(10)).toEqual(times(50, ASLEEP));
});

test("on one core only the host tries it, for a small part of the time", () => {
  const all = decisions(times(1000, 0.05), false);
  expect(all.filter(({ threadMs }) => threadMs > 0)).toEqual([]);
  const awakeMs = all.reduce((total, { hostMs }) => total + hostMs, 0);
  expect(awakeMs).toBeGreaterThan(0);
  expect(awakeMs).toBeLessThan((1000 * 0.05) / 5);
});
