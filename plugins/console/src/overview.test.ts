import { createKernel, type PluginContext } from "@postern/kernel";
import { expect, onTestFinished, test, vi } from "vitest";
import { overview } from "./overview.ts";
import { requestsOf } from "./requests.ts";

/** A script with 50 open approvals, each of which is followed by another. */
async function paused() {
  const setup = (ctx: PluginContext) =>
    void ctx.tool({ name: "pay", description: "Pay.", input: { type: "object" }, effect: "write", execute: () => 1 });
  const kernel = await createKernel({ dataDir: ":memory:", plugins: [{ id: "bank", setup }] });
  onTestFinished(() => kernel.close());
  const code = `await Promise.all(Array.from({ length: 50 }, async () => {
    await tools.pay({});
    await tools.pay({});
  }))`;
  const { executionId, approvals } = await kernel.exec({ code });
  return { kernel, executionId, ids: approvals.map(({ id }) => id) };
}

test("the page is told only of the items that changed", async () => {
  const { kernel, executionId, ids } = await paused();
  const updates = overview(kernel, new AbortController().signal);
  expect((await updates.next()).value.inbox.map(({ id }) => id)).toEqual(ids);
  const [opened, closed] = [[], []];
  const until = async (done: () => boolean) => {
    while (!done()) {
      const { value } = await updates.next();
      opened.push(...value.inbox.map(({ id }) => id));
      closed.push(...value.closed);
    }
  };
  await kernel.approvals.decide(ids[0], "allow_once");
  await until(() => opened.length > 0);
  expect([opened, closed]).toEqual([[`${executionId}.51`], [ids[0]]]);

  await kernel.cancel({ executionId });
  await until(() => closed.length > 1);
  expect(closed).toEqual([...ids, ...opened]);
});

test("showing a script's items in turn reads one approval for each, and replays the script once", async () => {
  const { kernel, executionId, ids } = await paused();
  const { item, script } = requestsOf({ kernel });
  const [pending, replay] = [vi.spyOn(kernel.approvals, "pending"), vi.spyOn(kernel.executions, "get")];
  for (const id of ids) {
    expect(await item.answer({ id })).toMatchObject({ id });
    expect(await script.answer({ executionId, callId: id })).toMatchObject({ line: 2 });
  }
  expect(pending.mock.settledResults.flatMap(({ value }) => value)).toHaveLength(ids.length);
  expect(replay).toHaveBeenCalledOnce();

  await kernel.approvals.decide(ids[0], "allow_once");
  await kernel.wait({ executionId });
  expect(await script.answer({ executionId, callId: `${executionId}.51` })).toMatchObject({ line: 3 });
  await expect(item.answer({ id: ids[0] })).rejects.toMatchObject({ code: "not_found" });
});
