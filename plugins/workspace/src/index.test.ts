import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Kernel } from "@postern/kernel";
import { runScript, testKernel } from "@postern/kernel/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { workspace } from "./index.ts";
import { plant, scratchFolder } from "./test-workspace.ts";

const scratch = plant(scratchFolder(), {
  "ada/one/name": "ada one",
  "ada/two/name": "ada two",
  "bob/one/name": "bob one",
  shortcut: { link: "ada/one" },
});

let kernel: Kernel;
beforeAll(async () => {
  const root = async ({ principal, runId }: { principal: string; runId: string }) =>
    join(scratch, principal === "local" ? "shortcut" : `${principal}/${runId.split("-")[0]}`);
  kernel = await testKernel(workspace({ root }), { policy: {} });
});
afterAll(() => kernel.close());

test("a script reaches every tool through Workspace", async () => {
  const code = `
    await Workspace.fileWrite({ path: "notes/a.txt", content: "hello" });
    const { entries } = await Workspace.listDir();
    const { matches } = await Workspace.fileSearch({ text: "hello" });
    const { content } = await Workspace.fileRead({ path: matches[0].path });
    const { stdout } = await Workspace.shellExecSafe({ command: "ls notes" });
    return [entries.length, content, stdout];`;
  expect(await kernel.exec({ code, onApproval: () => "allow_once" })).toMatchObject({ value: [2, "hello", "a.txt\n"] });
});

test.each([
  ["ada", "one-a", "ada one"],
  ["ada", "two-a", "ada two"],
  ["bob", "one-b", "bob one"],
])("%s in run %s has a root of its own", async (principal, runId, content) => {
  const result = await kernel.call("file_read", { path: "name" }, { principal, sessionId: principal, runId });
  expect(result).toMatchObject({ value: { content } });
});

test.each([
  ["file_write", { path: "new", content: "hi" }, "medium", 'Write 2 bytes to "new"'],
  ["shell_exec_safe", { command: "touch new" }, "high", 'Run: "touch new"'],
])("%s asks first, and names the real root", async (tool, input, risk, summary) => {
  const dependsOn = join(scratch, "ada/one");
  expect(await kernel.call(tool, input)).toMatchObject({ approvals: [{ risk, summary, dependsOn }] });
  expect(existsSync(join(dependsOn, "new"))).toBe(false);
});

test("a grant holds only in the root where it was given", async () => {
  const write = (runId: string, onApproval?: () => "allow_forever") =>
    kernel.call("file_write", { path: "a", content: "" }, { principal: "ada", sessionId: "ada", runId, onApproval });
  await write("one-granted", () => "allow_forever");
  expect(await write("one-later")).toMatchObject({ status: "completed" });
  expect(await write("two-later")).toMatchObject({ status: "waiting" });
});

test("a caller with no root is told so, without the host's path", async () => {
  const result = await kernel.call("list_dir", {}, { principal: "eve", sessionId: "eve" });
  expect(result).toMatchObject({ error: { message: expect.stringContaining("no root folder") } });
  expect(JSON.stringify(result)).not.toContain(scratch);
});

test("a fixed root that is no folder stops the kernel from starting", async () => {
  await expect(testKernel(workspace({ root: join(scratch, "missing") }))).rejects.toThrow('"root" is not a folder');
});

test("denying the shell leaves the file tools", async () => {
  const code = "Object.keys(Workspace).sort()";
  expect(await runScript(workspace({ root: scratch }), code, { policy: { deny: ["shell_*"] } })).toMatchObject({
    value: ["fileRead", "fileSearch", "fileWrite", "listDir"],
  });
});

test("a write that cannot run is refused before anyone is asked", async () => {
  const kernel = await testKernel(workspace({ root: scratch }), { policy: {} });
  const results = [
    await kernel.call("shell_exec_safe", { command: "ls | wc" }),
    await kernel.call("file_write", { path: "../outside", content: "" }),
  ];
  await kernel.close();
  expect(results).toMatchObject([{ error: { code: "invalid_input" } }, { error: { code: "invalid_input" } }]);
});
