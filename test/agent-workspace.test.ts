// A scripted stand-in drives the workspace tools. This shows the plumbing, and nothing of a model's accuracy.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workspace } from "@postern/workspace";
import { describe, expect, onTestFinished, test } from "vitest";
import { call, openAgent, reaches } from "../plugins/agent/src/test-agent.ts";

const UNAME = execFileSync("uname", ["-a"], { encoding: "utf8" }).trim();
const READ = ["file_read", "fileRead", { path: "notes.txt" }];
const LIST = ["list_dir", "listDir", {}];
const SHELL = ["shell_exec_safe", "shellExecSafe", { command: "uname -a" }];

const script = (callee, args) => call("code_mode_exec", { code: `return ${callee}(${JSON.stringify(args)})` });
const directive = (...actions) => JSON.stringify({ kind: "action_directive", risk_level: "low", actions });

describe.each([
  ["regular", { mode: "regular", api: "responses" }, ([tool, , args]) => call(tool, args)],
  ["code-catalog", { mode: "code-catalog", api: "chat" }, ([tool, , args]) => script(`tools.${tool}`, args)],
  [
    "code-namespace",
    { mode: "code-namespace", api: "responses" },
    ([, name, args]) => script(`Workspace.${name}`, args),
  ],
  ["directive", { strategy: "directive", api: "chat" }, ([tool, , args]) => directive({ tool, args })],
])("%s", (_, settings, turnFor) => {
  /** Each argument is the calls of one run, a turn for each. */
  async function open(...runs) {
    const root = mkdtempSync(join(tmpdir(), "postern-agent-"));
    onTestFinished(() => rmSync(root, { recursive: true, force: true }));
    writeFileSync(join(root, "notes.txt"), "The door is blue.");
    const ending = settings.strategy ? [directive(), "Done."] : ["Done."];
    const turns = runs.flatMap((calls) => [...calls.map(turnFor), ...ending]);
    const opened = await openAgent(turns, { ...settings, kernel: { plugins: [workspace({ root })] } });
    const { model, kernel } = opened;
    return {
      ...opened,
      /** What the model was last told in that request. */
      told: (index) => model.requests[index].messages.at(-1).text,
      async succeeded() {
        const events = await kernel.events.list({ type: "tool_call_finished" });
        return events.flatMap(({ payload }) => (payload.result.ok ? payload.tool : []));
      },
      async decided(decision, options) {
        const { runId, status, approvals } = await opened.bot.run({ prompt: "Which system is this?" });
        expect(status).toBe("waiting_for_approval");
        expect(approvals).toMatchObject([{ tool: "shell_exec_safe", input: { command: "uname -a" } }]);
        expect(await kernel.runs.get(runId)).toMatchObject({ state: "blocked" });
        expect(model.requests).toHaveLength(1);
        await kernel.approvals.decide(approvals[0].id, decision, options);
        await reaches(kernel, runId, "done");
        expect(await opened.bot.wait({ runId })).toMatchObject({ status: "completed", response: "Done." });
      },
    };
  }

  test("reads a file and answers", async () => {
    const { bot, told } = await open([READ]);
    expect(await bot.run({ prompt: "What colour?" })).toMatchObject({ status: "completed", response: "Done." });
    expect(told(1)).toContain("The door is blue.");
  });

  test("lists, then reads", async () => {
    const { bot, told } = await open([LIST, READ]);
    expect(await bot.run({ prompt: "Look around" })).toMatchObject({ status: "completed", toolCalls: 2 });
    expect(told(1)).toContain("notes.txt");
    expect(told(2)).toContain("The door is blue.");
  });

  test("an approved command runs once, and the next run asks again", async () => {
    const { bot, decided, told, succeeded } = await open([SHELL], [SHELL]);
    await decided("allow_once");
    expect(told(1)).toContain(UNAME);
    expect(await bot.run({ prompt: "Again" })).toMatchObject({ status: "waiting_for_approval" });
    expect(await succeeded()).toEqual(["shell_exec_safe"]);
  });

  test("a denied command does not run, and the model is told why", async () => {
    const { decided, told, succeeded } = await open([SHELL]);
    await decided("deny", { reason: "Not today." });
    expect(told(1)).toContain("Not today.");
    expect(await succeeded()).toEqual([]);
  });

  test("a grant spares the next run the question", async () => {
    const { bot, decided, succeeded } = await open([SHELL], [SHELL]);
    await decided("allow_forever");
    expect(await bot.run({ prompt: "Again" })).toMatchObject({ status: "completed" });
    expect(await succeeded()).toEqual(["shell_exec_safe", "shell_exec_safe"]);
  });

  test("a read follows an approved command", async () => {
    const { decided, told, succeeded } = await open([SHELL, READ]);
    await decided("allow_once");
    expect(told(2)).toContain("The door is blue.");
    expect(await succeeded()).toEqual(["shell_exec_safe", "file_read"]);
  });
});
