import { expect, test } from "vitest";
import { Pace } from "./pace.ts";

/** How long it stays awake at each delivery, given the time since the one before. */
function awakeAfter(roundsMs) {
  const pace = new Pace();
  let now = 0;
  pace.nextAwakeMs(now);
  return roundsMs.map((ms) => {
    now += ms;
    return pace.nextAwakeMs(now);
  });
}

const times = (count, ms) => Array(count).fill(ms);

test("nobody stays awake for a first call, or for slow ones", () => {
  expect(new Pace().nextAwakeMs(0)).toBe(0);
  expect(awakeAfter(times(50, 5))).toEqual(times(50, 0));
});

test("quick calls keep both sides awake, through a single late one", () => {
  expect(Math.min(...awakeAfter([...times(10, 0.05), 1.5, ...times(10, 0.05)]))).toBeGreaterThan(0);
});

test("calls that turn slow cost two vigils at most", () => {
  const awake = awakeAfter([...times(10, 0.05), ...times(50, 5)]);
  expect(awake.slice(11)).toEqual(times(49, 0));
});

test("where staying awake makes the answer late, it is seldom tried", () => {
  const pace = new Pace();
  let tries = 0;
  for (let round = 0, now = 0; round < 1000; round++) {
    const awakeMs = pace.nextAwakeMs(now);
    now += 0.05 + 2 * awakeMs;
    if (awakeMs > 0) tries++;
  }
  expect(tries).toBeGreaterThan(0);
  expect(tries).toBeLessThan(40);
});
