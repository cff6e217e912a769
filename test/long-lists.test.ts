// A long list in a result is sent to the script ahead of its delivery, which a script must never notice.
import { expect, test } from "vitest";
import { openKernel, pluginOf, tempFolder } from "./kit.ts";

const rows = (count, tag = "é") => Array.from({ length: count }, (_, id) => ({ id, text: `${tag}\n${id}`.repeat(8) }));
const tools = {
  list: ({ count, tag }) => rows(count, tag),
  page: ({ count }) => ({ total: count, items: rows(count), few: [1], next: null }),
  late: ({ count }) => new Promise((resolve) => setTimeout(resolve, 20, rows(count))),
  save: { effect: "write", execute: () => null },
};
const SIZE = "const size = (value) => JSON.stringify(value).length;";
const size = (value) => JSON.stringify(value).length;
const open = (options) => openKernel({ plugins: [pluginOf(tools)], ...options });

test("lists arrive whole, alone, as a field, side by side, and while the script computes", async () => {
  const { value } = await (await open()).exec({
    code: `${SIZE}
      const alone = await tools.list({ count: 9000 });
      const page = await tools.page({ count: 700 });
      const both = await Promise.all([tools.list({ count: 300, tag: "a" }), tools.list({ count: 400, tag: "b" })]);
      const late = tools.late({ count: 500 });
      await tools.list({ count: 1 });
      for (let n = 0; n < 1e8; n++);
      return [size(alone), alone.every(({ id }, at) => id === at), Object.keys(page), size(page), both.map((list) => list.at(-1)), size(await late)];`,
  });
  expect(value).toEqual([
    size(rows(9000)),
    true,
    ["total", "items", "few", "next"],
    size(tools.page({ count: 700 })),
    [rows(300, "a").at(-1), rows(400, "b").at(-1)],
    size(rows(500)),
  ]);
});

test("the journal has the list, so that another kernel replays it", async () => {
  const dataDir = tempFolder();
  const first = await open({ dataDir });
  const code = `${SIZE} const page = await tools.page({ count: 2000 }); await tools.save({ n: size(page) }); return size(page);`;
  const { executionId, approvals } = await first.exec({ code });
  await first.close();
  const second = await open({ dataDir });
  await second.approvals.decide(approvals[0].id, "allow_once");
  expect(await second.wait({ executionId })).toMatchObject({ value: size(tools.page({ count: 2000 })) });
});

test("a list past maxValueBytes is an error that the script can catch, and leaves nothing in the next result", async () => {
  const kernel = await open({ limits: { maxValueBytes: 100_000 } });
  const code = `return [await tools.list({ count: 9000 }).catch(({ code }) => code), (await tools.list({ count: 300 })).length];`;
  expect(await kernel.exec({ code })).toMatchObject({ value: ["limit_exceeded", 300] });
});

test("a list that does not fit the script's memory fails it as such", async () => {
  const kernel = await open({ limits: { memoryMb: 16 } });
  const code = "const all = []; for (;;) all.push(await tools.list({ count: 10_000 }));";
  expect(await kernel.exec({ code })).toMatchObject({ error: { code: "memory_limit" } });
});
