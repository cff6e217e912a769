import { createKernel, type PluginContext } from "@postern/kernel";
import { expect, onTestFinished, test, vi } from "vitest";
import { Queue } from "./queue.ts";

const session = { principal: "ann", sessionId: "chat" };
const run = (n: number) => ({ runId: `run-${n}`, ...session });

/** Two queues that share nothing but storage, as two processes do. */
async function openQueues() {
  const { promise, resolve } = Promise.withResolvers<PluginContext["storage"]>();
  const plugins = [{ id: "queue", setup: (ctx: PluginContext) => resolve(ctx.storage) }];
  const kernel = await createKernel({ dataDir: ":memory:", plugins });
  onTestFinished(() => kernel.close());
  const storage = await promise;
  const list = vi.spyOn(storage, "list");
  const listed = () => list.mock.settledResults.flatMap(({ value }) => value).length;
  return { here: new Queue(storage), there: new Queue(storage), storage, list, listed };
}

test("a long queue is worked through without being listed for each run", async () => {
  const { here, listed } = await openQueues();
  const count = 1000;
  for (let n = 0; n < count; n++) expect(await here.join(run(n))).toBe(n === 0);
  for (let n = 0; n < count; n++) {
    expect(await here.first(session)).toEqual(run(n));
    await here.leave(run(n), false);
  }
  expect(await here.first(session)).toBeUndefined();
  expect(listed()).toBeLessThan(5 * count);
});

test.each([false, true])("two processes agree on the turn and on the past (shared: %s)", async (shared) => {
  const { here, there } = await openQueues();
  const past: { runId: string; principal: string }[] = [];
  let joined = 0;
  for (let n = 0; n < 150; n++) {
    while (joined <= n + (n % 10)) await (joined % 3 ? here : there).join(run(joined++));
    const holder = n % 7 < 4 ? here : there;
    expect(await holder.first(session)).toEqual(run(n));
    // A run that was cancelled in the queue leaves without a look at the past.
    if (n % 5 > 0) expect(await holder.past(session, shared)).toEqual(past);
    await holder.leave(run(n), shared);
    // A holder that had lost its run finishes late.
    if (n % 11 === 10) await here.leave(run(n - 2), shared);
    past.unshift({ runId: run(n).runId, principal: "ann" });
  }
});

test("a run that a listing missed as it joined keeps its turn", async () => {
  const { here, there, storage, list } = await openQueues();
  for (const n of [0, 1]) await there.join(run(n));
  list.mockResolvedValueOnce((await storage.list("open/")).slice(1));
  expect(await here.first(session)).toEqual(run(0));
});
