import { describe, expect, test } from "vitest";
import { bank, createProject, offered } from "../harness.ts";

const QUESTION = "[l]ater: ";

describe.concurrent("postern run on a terminal", { timeout: 30_000 }, () => {
  test("asks for each approval: once, forever, deny", async (context) => {
    const project = createProject(context, bank());
    const terminal = project.startOnTerminal("postern run three.js");
    await terminal.sees('"to": "cy"');
    for (const answer of ["what", "o", "f", "d"]) {
      await terminal.sees(QUESTION);
      terminal.child.stdin.write(`${answer}\n`);
    }
    expect(await terminal.ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/ann\|bob\|.*denied/) });
    const { stdout } = await project.run("cat ledger.txt; postern approvals grants");
    expect(stdout).toMatch(/^ann\nbob\nGRANT.*\n.*bob.*\n$/);
  });

  test("asks through /dev/tty when the script came from standard input, and takes all at once", async (context) => {
    const terminal = createProject(context, bank()).startOnTerminal("cat three.js | postern run -");
    await terminal.sees("[a]ll 3 of these");
    terminal.child.stdin.write("a\n");
    expect(await terminal.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("ann|bob|cy") });
  });

  test("the end of input approves nothing, and leaves the approval open", async (context) => {
    const project = createProject(context, bank());
    const terminal = project.startOnTerminal("postern run pay.js");
    await terminal.sees(QUESTION);
    terminal.child.stdin.write("\x04");
    const { code, stdout } = await terminal.ended;
    expect(code).toBe(3);
    expect((await project.run(`cat ledger.txt; ${offered(stdout, "deny")}`)).stdout).toMatch(/^\S+: denied\./);
  });

  test.for([
    ["at the prompt", "pay.js", QUESTION],
    ["during a call", "nap.js", "napping"],
  ] as const)("Ctrl-C %s cancels the execution", async ([, file, cue], context) => {
    const project = createProject(context, { ...bank(), "nap.js": "await tools.nap({ ms: 60_000 });" });
    const terminal = project.startOnTerminal(`exec postern run ${file}`);
    await terminal.sees(cue);
    terminal.child.stdin.write("\x03");
    expect(await terminal.ended).toMatchObject({ code: 130, stdout: expect.stringContaining("cancelled") });
    expect(JSON.parse((await project.run("postern runs --json")).stdout)).toMatchObject([{ state: "failed" }]);
  });
});
