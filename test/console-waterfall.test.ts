import { expect, test } from "vitest";
import { scaleOf } from "../plugins/console/page/timeline/scale.ts";

const DAY = 86_400_000;
const read = (startedAt, endedAt) => ({ startedAt, endedAt, waits: [] });

test("a day's wait for a person leaves most of the width to the calls", () => {
  const write = { startedAt: 35, endedAt: DAY + 70, waits: [{ from: 35, to: DAY + 35 }] };
  const { position, waitedMs, shortened } = scaleOf({ startedAt: 0, calls: [read(0, 35), write] }, DAY + 70);
  expect([waitedMs, shortened]).toEqual([DAY, true]);
  expect([0, 35, DAY + 35, DAY + 70].map((at) => Math.round(100 * position(at)))).toEqual([0, 35, 65, 100]);
});

test("a wait during which another call runs is drawn to scale", () => {
  const write = { startedAt: 0, endedAt: 1000, waits: [{ from: 0, to: 900 }] };
  const { position, shortened } = scaleOf({ startedAt: 0, calls: [write, read(0, 1000)] }, 1000);
  expect([position(900), shortened]).toEqual([0.9, false]);
});
