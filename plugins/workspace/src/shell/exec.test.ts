import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sharedKernel } from "../test-workspace.ts";

const open = sharedKernel({ maxShellOutputBytes: 1000, shellEnv: { CI: "1" } });

const START_CHILD = "sleep 30 & echo $! > pid";

function childPid(root: string): number {
  const pid = Number.parseInt(readFileSync(join(root, "pid"), "utf8"), 10);
  expect(pid).toBeGreaterThan(1);
  return pid;
}

/** A zombie counts as ended: nothing may be there to reap it. */
async function expectEnded(pid: number): Promise<void> {
  const state = () => spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  await expect.poll(state, { timeout: 3000 }).toMatch(/^(Z.*)?$/);
}

test("a non-zero exit is a result", async () => {
  expect(await open().value("shell_exec_safe", { command: "sh -c 'echo out; echo err >&2; exit 3'" })).toEqual({
    exitCode: 3,
    signal: null,
    stdout: "out\n",
    stderr: "err\n",
    timedOut: false,
    truncated: false,
  });
});

test("runs in the given folder, with standard input closed", async () => {
  const { value } = open({ "src/a b.txt": "here" });
  expect(await value("shell_exec_safe", { command: "cat 'a b.txt' -", cwd: "src" })).toMatchObject({ stdout: "here" });
});

test("sees none of the host's environment", async () => {
  const { stdout } = await open().value("shell_exec_safe", { command: "env" });
  expect(stdout.match(/^\w+/gm).sort()).toEqual(["CI", "LANG", "NO_COLOR", "PATH", "TERM"]);
});

test("output is cut at a whole character, and the program still finishes", async () => {
  const command = `node -e 'console.log("€".repeat(1e6)); console.error("done")'`;
  expect(await open().value("shell_exec_safe", { command })).toMatchObject({
    exitCode: 0,
    stdout: "€".repeat(333),
    stderr: "done\n",
    truncated: true,
  });
});

test("a timeout is a result, and kills the whole group", async () => {
  const { root, value } = open();
  const command = `sh -c 'trap "" TERM; ${START_CHILD}; echo started; wait'`;
  expect(await value("shell_exec_safe", { command, timeoutMs: 1000 })).toMatchObject({
    exitCode: null,
    signal: "SIGKILL",
    stdout: "started\n",
    timedOut: true,
  });
  await expectEnded(childPid(root));
});

test("cancelling kills the whole group", async () => {
  const { kernel, sessionId, root } = open();
  const controller = new AbortController();
  const input = { command: `sh -c '${START_CHILD}; wait'` };
  const result = kernel.call("shell_exec_safe", input, { sessionId, signal: controller.signal });
  const pid = await vi.waitFor(() => childPid(root), 3000);
  controller.abort();
  expect(await result).toMatchObject({ error: { code: "cancelled" } });
  await expectEnded(pid);
});

test("what a program leaves in the background ends with it", async () => {
  const { root, value } = open();
  expect(await value("shell_exec_safe", { command: `sh -c '${START_CHILD}'` })).toMatchObject({ exitCode: 0 });
  await expectEnded(childPid(root));
});

test("a process that leaves the group cannot hold the call open", async () => {
  const { value } = open({
    "daemon.cjs": `const child = require("node:child_process").spawn("sleep", ["30"], { detached: true, stdio: "inherit" });
      child.unref();
      process.stdout.write(String(child.pid));`,
  });
  const { stdout, exitCode } = await value("shell_exec_safe", { command: "node daemon.cjs" });
  expect(stdout).toMatch(/^\d+$/);
  onTestFinished(() => void process.kill(Number(stdout)));
  expect(exitCode).toBe(0);
});

test("the command is in the call's metadata", async () => {
  const { kernel, sessionId } = open();
  const { runId } = await kernel.call("shell_exec_safe", { command: "echo hi" }, { sessionId });
  expect(await kernel.events.list({ runId, type: "tool_call_finished" })).toMatchObject([
    { payload: { result: { metadata: { command: "echo hi" } } } },
  ]);
});

test.each([
  [{ command: "echo a > b" }, "needs a shell"],
  [{ command: "no-such-program" }, '"no-such-program" was not found'],
  [{ command: "./a.txt" }, "permission denied"],
  [{ command: "true", cwd: "a.txt" }, "not a folder"],
  [{ command: "true", cwd: "missing" }, '"missing" does not exist'],
  [{ command: "true", timeoutMs: 60_001 }, "timeoutMs"],
])("%j is refused, with the cause", async (input, cause) => {
  expect(await open({ "a.txt": "" }).error("shell_exec_safe", input)).toContain(cause);
});
