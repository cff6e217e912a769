import { memory } from "@postern/memory";
import { preview } from "@postern/preview";
import { repair } from "@postern/repair";
import { describe, expect, test } from "vitest";
import { decideOne, shop } from "./fixtures/shop.ts";
import { openKernel, tempFolder } from "./kit.ts";

async function open({ quota = {}, ...options } = {}) {
  const kernel = await openKernel({ plugins: [shop().plugin, preview(), repair(), memory(quota)], ...options });
  const value = async (code, more) => {
    const result = await kernel.exec({ code, ...more });
    return result.status === "completed" ? result.value : result;
  };
  return { kernel, value };
}

const COUNT = 'await store.set("n", (await store.get("n")) + 1);';

describe("store", () => {
  test("keeps JSON for one session of one principal, without asking, across restarts", async () => {
    const dataDir = tempFolder();
    const first = await open({ dataDir });
    await first.value(
      'await store.set("a/b", { at: new Date(0), no: false }); await store.set("__proto__", 0); await store.set("gone", 1)',
    );
    await first.kernel.close();
    const { value } = await open({ dataDir });
    const read =
      'await store.delete("gone"); return [await store.get("a/b"), await store.get("__proto__"), await store.keys()]';
    expect(await value(read)).toEqual([{ at: "1970-01-01T00:00:00.000Z", no: false }, 0, ["__proto__", "a/b"]]);
    expect(await value(read, { sessionId: "other" })).toEqual([null, null, []]);
    expect(await value(read, { principal: "other" })).toEqual([null, null, []]);
  });

  test("takes calls that are not awaited in their order", async () => {
    const { value } = await open();
    expect(await value('store.set("a", 1); store.set("a", 2); return store.get("a")')).toBe(2);
  });

  test("replays what a script read, and sets nothing twice", async () => {
    const dataDir = tempFolder();
    const first = await open({ dataDir });
    const waiting = await first.value(`${COUNT} const n = await store.get("n"); await tools.cancel({}); return n`);
    await first.value('await store.set("n", 50)');
    await first.kernel.close();
    const { kernel, value } = await open({ dataDir });
    expect([(await decideOne(kernel, waiting)).value, await value('return store.get("n")')]).toEqual([1, 50]);
  });

  test("refuses what is over the quota, and keeps what it had", async () => {
    const { value } = await open({ quota: { maxBytes: 100, maxKeys: 2 } });
    const tries = `const set = (key, size) => store.set(key, "x".repeat(size)).then(() => "ok", (error) => error.message);
      return [await Promise.all([set("a", 60), set("b", 60)]), await set("a", 70), await set("b", 1), await set("c", 1), await store.keys()]`;
    expect(await value(tries)).toEqual([
      ["ok", expect.stringContaining("100 (maxBytes)")],
      "ok",
      "ok",
      expect.stringContaining("(maxKeys)"),
      ["a", "b"],
    ]);
  });

  test("is changed by a preview for that preview alone, and is in no plan", async () => {
    const { kernel, value } = await open();
    await value('await store.set("old", 1)');
    const code = `${COUNT} await store.set("old", null); await tools.cancel({ n: await store.get("n"), old: await store.get("old"), keys: await store.keys() })`;
    const waiting = await value(code, { preview: true });
    expect(waiting.approvals[0].input).toEqual({ plan: [{ tool: "cancel", input: { n: 1, old: null, keys: ["n"] } }] });
    expect(await value("return store.keys()")).toEqual(["old"]);
    expect((await decideOne(kernel, waiting)).status).toBe("completed");
    expect(await value(`${COUNT} return store.get("n")`, { preview: true })).toBe(2);
    expect(await value('return store.get("n")')).toBe(2);
  });

  test("is no effect, and shows no value in events", async () => {
    const { kernel, value } = await open();
    const failed = await value('await store.set("a", "open sesame"); await store.get("a"); null.x');
    expect(failed.effects).toEqual([]);
    expect(JSON.stringify(await kernel.events.list())).not.toContain("sesame");
  });
});

describe("a result that was cut", () => {
  const ROWS = "return Array.from({ length: 2000 }, (_, id) => ({ id }))";
  const reach = ({ output }) => /await store\.get\(".*"\)/.exec(output.at(-1).text)[0];

  test("stays whole in the store, and says how to reach it within the limit", async () => {
    const { kernel, value } = await open({ limits: { maxOutputBytes: 1024 } });
    const result = await kernel.exec({ code: `text("x".repeat(5000)); ${ROWS}` });
    expect(result.truncated).toBe(true);
    expect(JSON.stringify(result.value).length + JSON.stringify(result.output).length).toBeLessThanOrEqual(1024);
    expect(await value(`const rows = ${reach(result)}; return [rows.length, rows.at(-1)]`)).toEqual([
      2000,
      { id: 1999 },
    ]);
  });

  test("gives way to newer ones and to the script's own values, never the reverse", async () => {
    const { kernel, value } = await open({ limits: { maxOutputBytes: 1024 }, quota: { maxBytes: 50_000 } });
    const results = [];
    for (let n = 0; n < 3; n++) results.push(await kernel.exec({ code: ROWS }));
    const kept = () => Promise.all(results.map((result) => value(`return (${reach(result)}) !== null`)));
    expect(await kept()).toEqual([false, true, true]);
    await value('await store.set("own", "x".repeat(40_000))');
    expect(await kept()).toEqual([false, false, false]);
    expect((await kernel.exec({ code: ROWS })).output).toEqual([]);
    expect(await value("return store.keys()")).toEqual(["own"]);
  });

  test("is not promised to a caller who cannot see the store", async () => {
    const { kernel } = await open({ limits: { maxOutputBytes: 1024 }, policy: { deny: ["store_*"] } });
    expect(await kernel.exec({ code: ROWS })).toMatchObject({ truncated: true, output: [] });
  });
});
