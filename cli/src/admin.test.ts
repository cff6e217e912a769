import { userInfo } from "node:os";
import { describe, expect, test } from "vitest";
import { bank, createProject, offered } from "./harness.ts";

const jsonLines = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe.concurrent("the administrative commands", { timeout: 30_000 }, () => {
  test("make no data folder and set up no plugin", async (context) => {
    const project = createProject(context, bank());
    const { stdout } = await project.run("postern approvals --json && postern runs --json && postern events && ls -A");
    expect(stdout).toMatch(/^{"approvals":\[\],"unresolved":\[\]}\n\[\]\nledger.txt\n/);
    expect(stdout).not.toMatch(/\.postern|setups/);
  });

  test("approvals are listed and decided, and a late decision learns the first", async (context) => {
    const project = createProject(context, bank());
    const [ann, bob] = JSON.parse((await project.run("postern run three.js --json")).stdout).approvals;
    expect((await project.run("postern approvals")).stdout).toMatch(/"ann".*"bob".*"cy"/s);

    const denied = await project.run(`postern approvals deny ${ann.id} --reason 'too much'`);
    const late = await project.run(`postern approvals allow ${ann.id}`);
    expect(late.code).toBe(1);
    expect(late.stdout).toContain(`already denied by ${userInfo().username}`);
    expect((await project.run(`postern approvals deny ${ann.id}`)).code).toBe(0);
    expect((await project.run(`postern approvals allow ${bob.id} nonsense`)).code).toBe(2);

    const rest = await project.run("postern approvals allow --all --json");
    expect(JSON.parse(rest.stdout)).toMatchObject([{ id: bob.id, applied: true }, { applied: true }]);
    expect((await project.run("cat setups.txt ledger.txt")).stdout).toBe("x");
    expect((await project.run(offered(denied.stdout, "--resume"))).stdout).toMatch(/too much.*\|bob\|cy/);
  });

  test("a grant spares the question until it is revoked", async (context) => {
    const project = createProject(context, bank());
    await project.run("postern run pay.js; postern approvals allow --all --forever");
    expect((await project.run("postern run pay.js")).code).toBe(0);
    const [grant] = JSON.parse((await project.run("postern approvals grants --json")).stdout);
    expect((await project.run(`postern approvals revoke ${grant.id} && postern run pay.js`)).code).toBe(3);
  });

  test("a write cut short by a crash waits for resolve, and is not repeated", async (context) => {
    const project = createProject(context, bank());
    await project.run("postern run - --allow pay", 'return await tools.pay({ to: "ann", crash: true });');
    const [started] = jsonLines((await project.run("postern events --type execution_started --json")).stdout);
    const blocked = await project.run(`postern run --resume ${started.payload.executionId} --allow pay`);
    expect(blocked.code).toBe(3);
    const done = offered(blocked.stderr, " done");
    expect((await project.run("postern approvals")).stdout).toContain(done);
    expect((await project.run(done.replace("--attempt 1", "--attempt 2"))).stderr).toContain("attempt 1, not 2");
    expect((await project.run(`${done} --value nonsense`)).code).toBe(2);
    const resolved = await project.run(`${done} --value '"by hand"'`);
    const resumed = await project.run(`${offered(resolved.stdout, "--resume")} && cat ledger.txt`);
    expect(resumed.stdout).toBe("by hand\nann\n");
  });

  test("runs are listed, shown and cancelled", async (context) => {
    const project = createProject(context, bank());
    const { runId, executionId } = JSON.parse((await project.run("postern run pay.js --json")).stdout);
    expect((await project.run("postern runs")).stdout).toMatch(new RegExp(`${runId} +blocked`));
    expect((await project.run(`postern runs ${runId}`)).stdout).toContain(`${executionId}  unfinished`);
    expect((await project.run("postern runs cancel nonsense")).code).toBe(2);
    expect((await project.run(`postern runs cancel ${executionId}`)).code).toBe(0);
    expect(JSON.parse((await project.run(`postern runs ${runId} --json`)).stdout)).toMatchObject({
      state: "failed",
      executions: [{ executionId, error: { code: "cancelled" } }],
      approvals: [],
    });
  });

  test("events are filtered, and listed past any page", async (context) => {
    const project = createProject(context, bank());
    await project.run("postern run -", "await Promise.all(Array.from({ length: 300 }, () => tools.nap({ ms: 0 })));");
    const all = jsonLines((await project.run("postern events --channel tool --json")).stdout);
    expect(all).toHaveLength(600);
    const last = await project.run(`postern events --channel tool --after ${all[598].cursor}`);
    expect(last.stdout).toMatch(/^.* tool_call_finished .*\n$/);
  });

  test("events --follow waits for the data folder, and sees what another process does", async (context) => {
    const project = createProject(context, bank());
    const follower = project.start("exec postern events --follow --json --session mine");
    await follower.sees("Waiting for it");
    await project.run("postern run pay.js --session other; postern run pay.js --session mine --allow pay");
    await follower.sees("execution_finished");
    follower.child.kill("SIGINT");
    const { code, stdout } = await follower.ended;
    expect(code).toBe(130);
    const events = jsonLines(stdout);
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  });
});
