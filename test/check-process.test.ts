import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "@postern/check";
import { preview } from "@postern/preview";
import { expect, test, vi } from "vitest";
import { shop } from "./check-shop.ts";
import { completed, failed } from "./fixtures/host-kernels.ts";
import { nextEvent, openKernel, tempFolder } from "./kit.ts";

const FAULTY = 'const order = await Shop.getOrder({ id: "1" });\nawait Shop.touch();\nreturn order.totl;';
const PATIENT = { timeoutMs: 30_000 };
const open = (options, more = {}, writes = []) =>
  openKernel({ plugins: [shop(writes), check(options)], policy: { allow: ["*"] }, ...more });

/** The ids of this process's live checkers. */
function checkers() {
  return execFileSync("ps", ["-A", "-ww", "-o", "ppid=,pid=,args="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([parent, , ...args]) => Number(parent) === process.pid && args.at(-1).endsWith("check-worker.js"))
    .map(([, pid]) => Number(pid));
}
const noneIsLeft = () => vi.waitFor(() => expect(checkers()).toEqual([]), { timeout: 20_000 });

async function skipsOf(kernel, { runId }) {
  const events = await kernel.events.list({ runId });
  return events.filter(({ payload }) => payload.code === "check_skipped").map(({ payload }) => payload.message);
}

/** Each line doubles the members of a type, but the script does nothing. */
const doubling = (lines) =>
  `await Shop.touch(); if (Math.random() > 1) { const a0 = { x: 0 };
  ${Array.from({ length: lines }, (_, n) => `const a${n + 1} = { ...a${n}, ...(Math.random() ? { p${n}: [a${n}] } : { q${n}: "" }) }; a${n + 1}.x;`).join("\n")} }
  return 1;`;

test("starts no checker for reads or a direct call, and ends it when the kernel closes", async () => {
  const kernel = await open(PATIENT);
  completed(
    await kernel.exec({
      code: 'const order = await Shop.getOrder({ id: "1" }); if (!order) await Shop.touch(); return order.totl;',
    }),
  );
  completed(await kernel.call("touch", {}));
  expect(checkers()).toEqual([]);
  expect(failed(await kernel.exec({ code: FAULTY })).code).toBe("check_failed");
  expect(checkers()).toHaveLength(1);
  await kernel.close();
  await noneIsLeft();
});

test("nobody is asked to approve a faulty script, and a sound one is checked once across a restart", async () => {
  const [dataDir, writes] = [tempFolder(), []];
  const first = await open(PATIENT, { dataDir, policy: {} }, writes);
  expect(failed(await first.exec({ code: FAULTY }))).toMatchObject({ code: "check_failed", line: 3, column: 14 });
  expect(await first.approvals.pending()).toEqual([]);
  const { executionId, approvals } = await first.exec({ code: FAULTY.replace("totl", "total") });
  await first.close();
  await noneIsLeft();

  const second = await open(PATIENT, { dataDir, policy: {} }, writes);
  await second.approvals.decide(approvals[0].id, "allow_once");
  expect(completed(await second.wait({ executionId }))).toBe(30);
  expect([writes, checkers()]).toEqual([["touch"], []]);
});

test("a script that is being checked when the kernel closes makes no write, then or after a restart", async () => {
  const [dataDir, writes] = [tempFolder(), []];
  const first = await open(PATIENT, { dataDir }, writes);
  const running = first.exec({ code: FAULTY }).catch(() => {});
  const { payload } = await nextEvent(first, {}, ({ payload }) => payload.tool === "touch");
  await Promise.all([first.close(), running]);
  const second = await open(PATIENT, { dataDir }, writes);
  expect(failed(await second.wait({ executionId: payload.executionId })).code).toBe("check_failed");
  expect(writes).toEqual([]);
});

test("a faulty script has no plan to approve", async () => {
  const kernel = await open(PATIENT, { policy: {} });
  await kernel.load(preview());
  expect(failed(await kernel.exec({ code: FAULTY, preview: true })).code).toBe("check_failed");
  const { approvals } = await kernel.exec({ code: FAULTY.replace("totl", "total"), preview: true });
  expect(approvals[0].plan).toMatchObject([{ tool: "touch" }]);
});

test("an idle checker ends, and the next script starts another", async () => {
  const kernel = await open({ ...PATIENT, idleMs: 1 });
  for (const _ of [1, 2]) {
    expect(failed(await kernel.exec({ code: FAULTY })).code).toBe("check_failed");
    await noneIsLeft();
  }
});

test("scripts that come together each get their own findings", async () => {
  const kernel = await open(PATIENT);
  const results = await Promise.all([0, 1, 2, 3, 4].map((n) => kernel.exec({ code: "\n".repeat(n) + FAULTY })));
  expect(results.map((result) => failed(result).line)).toEqual([3, 4, 5, 6, 7]);
});

test("a check that runs out of time is reported, and the script goes on to its approval", async () => {
  const kernel = await open({ timeoutMs: 1 }, { policy: {} });
  const result = await kernel.exec({ code: doubling(30) });
  expect(result).toMatchObject({ status: "waiting", reason: "approval" });
  expect(await skipsOf(kernel, result)).toEqual([expect.stringContaining("more than 1 ms (timeoutMs)")]);
  await noneIsLeft();
});

test("a check that runs out of memory is reported, and the next script is checked", async () => {
  const kernel = await open({ ...PATIENT, memoryMb: 64 });
  const [heavy, next] = [await kernel.exec({ code: doubling(30) }), await kernel.exec({ code: FAULTY })];
  expect(completed(heavy)).toBe(1);
  expect(await skipsOf(kernel, heavy)).toEqual([expect.stringContaining("more than 64 MB (memoryMb)")]);
  expect(failed(next).code).toBe("check_failed");
});

test("a checker that was killed is replaced", async () => {
  const kernel = await open(PATIENT);
  await kernel.exec({ code: FAULTY });
  process.kill(checkers()[0], "SIGKILL");
  await noneIsLeft();
  expect(failed(await kernel.exec({ code: FAULTY })).code).toBe("check_failed");
});

test("references and type imports read no file", async () => {
  const file = join(tempFolder(), "extra.d.ts");
  writeFileSync(file, "declare const fromFile: number;");
  const kernel = await open(PATIENT);
  const code = `/// <reference path=${JSON.stringify(file)} />\nimport type {} from ${JSON.stringify(file)};\nawait Shop.touch(); return fromFile;`;
  expect(failed(await kernel.exec({ code }))).toMatchObject({ code: "check_failed", line: 3 });
});

test("names an option that is unknown or out of range", async () => {
  await expect(open({ timeout: 1 })).rejects.toThrow(/timeout is not allowed/);
  await expect(open({ memoryMb: 1 })).rejects.toThrow(/memoryMb/);
});
