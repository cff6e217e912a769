import { expect, test } from "vitest";
import { place } from "./placement.ts";

const thread = (fields = {}) => ({
  ready: true,
  running: { size: 0 },
  silentTicks: 0,
  freeAt: 0,
  sessions: new Set(),
  ...fields,
});

test("a session returns to the thread that has its isolate, though that is a little busier", () => {
  const [home, other] = [thread(), thread()];
  expect(place("a", [home, other], home, 0)).toBe(home);
  home.running.size = 2;
  expect(place("a", [home, other], other, 0)).toBe(home);
  expect(place("b", [home, other], home, 0)).toBe(other);
});

test.each([{ running: { size: 10 } }, { freeAt: 15 }, { silentTicks: 2 }])("it leaves a thread with %o", (fields) => {
  const [home, other] = [thread({ sessions: new Set(["a"]), ...fields }), thread()];
  expect(place("a", [home, other], home, 0)).toBe(other);
});

test("a batch of contexts is sooner made than a thread is started", () => {
  const [home, starting] = [thread({ freeAt: 15 }), thread({ ready: false })];
  expect(place("a", [home, starting], home, 0)).toBe(home);
});

test("only the latest sessions are remembered", () => {
  const only = thread();
  for (let session = 0; session < 1000; session++) place(`${session}`, [only], only, 0);
  expect(only.sessions.size).toBeLessThan(100);
  expect(only.sessions).toContain("999");
});
