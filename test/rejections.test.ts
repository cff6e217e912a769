// A script's first unhandled rejection has it replayed in an isolate that reports them all.
import { describe, expect, test } from "vitest";
import { completed, failed } from "./fixtures/host-kernels.ts";
import { openKernel, pluginOf } from "./kit.ts";

async function run(code) {
  const writes = [];
  const note = { effect: "write", execute: ({ n }) => writes.push(n) };
  const kernel = await openKernel({ plugins: [pluginOf({ note })], policy: { allow: ["note"] } });
  return { kernel, writes, result: await kernel.exec({ code }) };
}

describe.each([
  ["a short slice", ""],
  ["a slice that has a thread of its own", "for (let n = 0, sum = 0; n < 1e8; n++) sum ^= n;"],
])("rejections that %s leaves unhandled", (_, work) => {
  const leaveTwo = `
    await tools.note({ n: 1 });
    console.log("once");
    ${work}
    const [first, second] = [Promise.reject(new Error("first")), Promise.reject(new Error("second"))];
    await tools.note({ n: 2 });`;

  test("are all reported, and repeat no write and no output", async () => {
    const { result, writes } = await run(leaveTwo);
    expect(failed(result).message).toBe("2 promises that the script did not await failed: first; second");
    expect([writes, result.output]).toEqual([[1, 2], [{ type: "text", text: "once" }]]);
  });

  test("fail the script if only the first is handled later", async () => {
    const { result } = await run(`${leaveTwo} await first.catch(() => {});`);
    expect(failed(result)).toMatchObject({ message: "A promise that the script did not await failed: second" });
  });

  test("do not fail it, or the next script, if all are handled later", async () => {
    const { kernel, result } = await run(`${leaveTwo} return (await Promise.allSettled([first, second])).length`);
    expect(completed(result)).toBe(2);
    expect(completed(await kernel.exec({ code: "await tools.note({ n: 3 })" }))).toBe(3);
  });
});

test("a rejection with what is no Error says how to see it", async () => {
  const { result } = await run("Promise.reject({ code: 42 }); return 1");
  expect(failed(result).message).toMatch(/failed: a value that is not an Error \(await the promise/);
});

test("a rejection in the slice that returns fails the script", async () => {
  const { result } = await run(`Promise.reject(new Error("late")); return 1`);
  expect(failed(result).message).toContain("late");
});
