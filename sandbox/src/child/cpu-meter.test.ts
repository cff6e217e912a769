import { expect, onTestFinished, test, vi } from "vitest";
import { CpuMeter } from "./cpu-meter.ts";

function processSpends(ms) {
  vi.spyOn(process, "cpuUsage").mockReturnValue({ user: ms * 750, system: ms * 250 });
}

test.each([
  ["all of its time when it has a core", { slices: 1, processMs: 1000 }, 1000],
  ["no more than its time when other threads work too", { slices: 1, processMs: 1900 }, 1000],
  ["only what it got when the machine is busy", { slices: 1, processMs: 300 }, 300],
  ["its share when many compute at once", { slices: 8, processMs: 2000 }, 250],
  ["a tenth of its time at least", { slices: 200, processMs: 2000 }, 100],
])("a slice is charged %s", (_, { slices, processMs }, chargedMs) => {
  processSpends(50);
  const meters = Array.from({ length: slices }, () => new CpuMeter());
  onTestFinished(() => {
    for (const meter of meters) meter.stop();
    vi.restoreAllMocks();
  });
  processSpends(50 + processMs);
  expect(meters[0].usedMs(1000)).toBe(chargedMs);
});
