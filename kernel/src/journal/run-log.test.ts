import { expect, onTestFinished, test, vi } from "vitest";
import { RunLog } from "./run-log.ts";

test.each([
  { mib: 0.5, waitMs: 50 },
  { mib: 10, waitMs: 250 },
])("a read of $mib MiB is committed after $waitMs ms, however many follow it", ({ mib, waitMs }) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const log = new RunLog({}, "run", true);
  const commitNow = vi.spyOn(log, "commitNow").mockReturnValue();
  log.executions.set("run.1", { apply() {} });
  const read = () => log.write({ type: "outcome", execution: "run.1", ok: true, text: "x".repeat(mib * 2 ** 20) });

  read();
  vi.advanceTimersByTime(waitMs - 1);
  read();
  expect(commitNow).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(commitNow).toHaveBeenCalledOnce();
});
