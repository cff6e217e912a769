import { expect, onTestFinished, test } from "vitest";
import { encodeSurface } from "../guest/contract.ts";
import { Sandbox } from "./sandbox.ts";
import { Script } from "./script.ts";

const limits = { memoryMb: 64, maxToolCalls: 10, maxValueBytes: 1e6, maxOutputBytes: 1e4, maxWholeBytes: 0 };

function scriptIn(sandbox, source, { slices = [], replayBudgetMs = 10_000 } = {}) {
  const script = new Script(sandbox, {
    ...{ source, limits, session: "s", seed: "0".repeat(32), time: 0, rehearsal: false, replayBudgetMs },
    surface: encodeSurface(["look"], []),
    history: () => ({ compiled: undefined, slices }),
  });
  return async (delivery) => {
    const slice = await script.step(delivery, 10_000);
    slices.push({ ...slice, delivery });
    return slice;
  };
}

test("a process that has served its share takes no new script, and ends with its last", async () => {
  const sandbox = new Sandbox({ memoryMb: 64, sandboxMemoryMb: 1024 }, 20);
  onTestFinished(() => sandbox.close());
  const first = sandbox.shared();
  const waiting = scriptIn(sandbox, "return await tools.look({})");
  await waiting();
  for (let n = 0; n < 20; n++) expect(await scriptIn(sandbox, `return ${n}`)()).toMatchObject({ value: n });
  expect([first.served, first.alive, sandbox.shared() === first]).toEqual([20, true, false]);

  expect(await waiting({ at: 1, settled: [{ index: 0, ok: 1, text: "7" }] })).toMatchObject({ value: 7 });
  await first.exited;
});

test("a replay has one budget for all its slices", async () => {
  const sandbox = new Sandbox({ memoryMb: 64, sandboxMemoryMb: 1024 }, 20);
  onTestFinished(() => sandbox.close());
  const source = "let sum = 0; for (;;) { await tools.look({}); for (let n = 0; n < 1e6; n++) sum += Math.sin(n) }";
  const answer = (index) => ({ at: 1, settled: [{ index, ok: 1, text: "7" }] });
  const slices = [];
  const step = scriptIn(sandbox, source, { slices });
  await step();
  for (let index = 0; index < 8; index++) await step(answer(index));
  const replayedIn = (replayBudgetMs) => scriptIn(sandbox, source, { slices: [...slices], replayBudgetMs })(answer(8));

  const totalMs = slices.reduce((sum, { cpuMs }) => sum + cpuMs, 0);
  expect((await replayedIn(totalMs / 4)).error).toMatchObject({ code: "timeout" });
  expect((await replayedIn(totalMs * 100)).calls).toHaveLength(1);
});
