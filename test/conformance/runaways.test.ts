import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { completed, latch } from "../fixtures/host-kernels.ts";
import { withPeakRss } from "../fixtures/host-processes.ts";
import { openKernel, pluginOf } from "../kit.ts";

const runaways = JSON.parse(readFileSync(join(import.meta.dirname, "../../../shared/cases/runaways.json"), "utf8"));
const limits = { cpuMs: 1000, memoryMb: 64, sandboxMemoryMb: 512 };
const CLEAR_CODES = ["timeout", "memory_limit", "limit_exceeded", "stalled", "script_error", "unserializable"];
/** These may do no harm at all, depending on the machine. */
const MAY_COMPLETE = ["intl_segmenter"];

const idleNeighbour = `
  await tools.record({ step: "idle before" });
  await tools.hold({});
  await tools.record({ step: "idle after" });
  return "idle"`;
const busyNeighbour = `
  let steps = 0;
  while (await tools.record({ step: steps++ })) await new Promise((resolve) => setTimeout(resolve, 10));
  return steps`;

test.each(runaways)("$name ends clearly, and its neighbours complete with no call repeated", async ({ name, code }) => {
  const hold = latch();
  const recorded = [];
  let running = true;
  const record = ({ step }) => {
    recorded.push(step);
    return running;
  };
  const tools = { echo: (input) => input, hold: hold.execute, record: { effect: "write", execute: record } };
  const kernel = await openKernel({ plugins: [pluginOf(tools)], policy: { allow: ["*"] }, limits });
  const idle = kernel.exec({ code: idleNeighbour, sessionId: "idle" });
  const busy = kernel.exec({ code: busyNeighbour, sessionId: "busy" });
  await hold.reached();

  const startedAt = performance.now();
  const { result, peakMb } = await withPeakRss(() => kernel.exec({ code }));
  const outcome = result.error?.code ?? result.status;
  if (process.env.POSTERN_REPORT_RUNAWAYS) {
    process.stdout.write(
      `${name} ${Math.round(performance.now() - startedAt)} ms ${outcome} ${Math.round(peakMb)} MB\n`,
    );
  }
  running = false;
  hold.open();

  expect(MAY_COMPLETE.includes(name) ? [...CLEAR_CODES, "completed"] : CLEAR_CODES).toContain(outcome);
  expect(result.error?.message).not.toBe("");
  expect(peakMb).toBeGreaterThan(0);
  expect(peakMb).toBeLessThan(limits.sandboxMemoryMb * 1.25);
  expect(completed(await idle)).toBe("idle");
  const steps = Array.from({ length: completed(await busy) }, (_, step) => step);
  expect(recorded.filter((step) => typeof step === "number")).toEqual(steps);
  expect(recorded.filter((step) => typeof step === "string")).toEqual(["idle before", "idle after"]);
  expect(hold.calls).toHaveLength(1);
  expect(completed(await kernel.exec({ code: "return await tools.echo({ alive: true })" }))).toEqual({ alive: true });
});
