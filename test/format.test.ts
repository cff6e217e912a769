// Data folders that earlier versions wrote. If this fails, add a migration: never write a released folder again.
import { copyFileSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { depot, OWNER } from "./fixtures/format-depot.ts";
import { openKernel, tempFolder } from "./kit.ts";

const YEAR_MS = 365 * 86_400_000;
const fixtures = join(import.meta.dirname, "fixtures");

describe.each(globSync("format-[0-9]*", { cwd: fixtures }))("the data folder %s", (name) => {
  const database = join(fixtures, name, "postern.db");
  const written = JSON.parse(readFileSync(join(fixtures, name, "written.json"), "utf8"));

  /** It is always a year after the writing, so neither today's date nor a new default expires anything. */
  async function open() {
    vi.useFakeTimers({ toFake: ["Date"], now: written.at + YEAR_MS, shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    const dataDir = tempFolder();
    copyFileSync(database, join(dataDir, "postern.db"));
    const tools = depot(99);
    const limits = { retentionMs: 10 * YEAR_MS, approvalTtlMs: 10 * YEAR_MS };
    const kernel = await openKernel({ dataDir, plugins: tools.plugins, limits });
    return { ...tools, kernel, exec: (code, options) => kernel.exec({ code, ...OWNER, ...options }) };
  }

  test("keeps its finished run, events, idempotency key, grant and storage", async () => {
    const { kernel, exec, calls, storage } = await open();
    const events = await kernel.events.list({ limit: written.events.length });
    expect(events.map(({ cursor, type }) => `${cursor} ${type}`)).toEqual(written.events);
    expect(await kernel.runs.get(written.finished.runId)).toMatchObject({ state: "done", ...OWNER });
    expect(await exec(written.finishedCode, { idempotencyKey: "first" })).toMatchObject(written.finished);
    expect(await storage.get("greeting")).toEqual({ text: "grüß dich 😀" });
    expect(await exec(`return [await store.get("shelf"), await tools.ship({ item: "washer" })]`)).toMatchObject({
      value: [[1, 2], "washer shipped of 99"],
    });
    expect(calls).toEqual(["ship washer"]);
  });

  test("finishes its paused execution with the reads, time and random numbers that it had", async () => {
    const { kernel, calls } = await open();
    const { executionId, runId, approvals } = written.paused;
    expect(await kernel.approvals.pending({ runId })).toMatchObject(approvals);
    await kernel.approvals.decide(approvals[0].id, "allow_once");
    expect(await kernel.wait({ executionId })).toMatchObject({
      status: "completed",
      value: { seen: { ...approvals[0].input.seen, bolts: 7 }, receipt: "bolt shipped of 99", nuts: 99 },
    });
    expect(calls).toEqual(["ship bolt", "count nut"]);
  });

  test("carries out its waiting plan, but for a line that is struck out", async () => {
    const { kernel, calls } = await open();
    const { executionId, approvals } = written.planned;
    await kernel.approvals.decide(approvals[0].id, "allow_once", { strike: [0] });
    expect(await kernel.wait({ executionId })).toMatchObject({ status: "completed", output: [{ text: "denied" }] });
    expect(calls).toEqual(["ship axle"]);
  });

  test("repairs its failed execution without writing again", async () => {
    const { exec, calls } = await open();
    const repaired = await exec(`return tools.ship({ item: "spring" })`, { repairs: written.failed.executionId });
    expect([repaired.value, calls]).toEqual(["spring shipped of 7", []]);
  });

  test("holds no path of the machine that wrote it", () => {
    const text = readFileSync(database, "latin1") + JSON.stringify(written);
    expect(text.match(/file:\/\/|\/(tmp|home|Users|var|work|node_modules)\//g)).toBeNull();
  });
});
