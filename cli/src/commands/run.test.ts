import { describe, expect, test } from "vitest";
import { bank, createProject, offered } from "../harness.ts";

describe.concurrent("postern run", { timeout: 30_000 }, () => {
  test("prints output and value, with the default plugins when there is no config", async (context) => {
    const project = createProject(context, {
      "note.txt": "hello",
      "a.ts": `\uFEFFconsole.log("first");\r\nconsole.warn("careful");\r\nconst id: string = (await Fictions.riskAudit()).id;
        return { id, read: JSON.stringify(await tools.file_read({ path: "note.txt" })).includes("hello") };`,
    });
    expect(await project.run("postern run a.ts")).toEqual({
      code: 0,
      stdout: 'first\n{\n  "id": "NM-12",\n  "read": true\n}\n',
      stderr: "careful\n",
    });
  });

  test("waits through slow tools and yields, printing each line once", async (context) => {
    const project = createProject(context, bank({ limits: { timeoutMs: 50 } }));
    const code = 'text("a"); await yield_control(); text("b"); return await tools.nap({ ms: 200 });';
    expect(await project.run("postern run -", code)).toMatchObject({ code: 0, stdout: "a\nb\nrested\n" });
  });

  test("--json prints only the result, even when a plugin logs", async (context) => {
    const project = createProject(context, bank());
    const { stdout } = await project.run("postern run - --json", 'text("hi"); return await tools.nap({ ms: 0 });');
    expect(JSON.parse(stdout)).toMatchObject({ status: "completed", value: "rested", output: [{ text: "hi" }] });
  });

  test("a failure shows a code frame and the writes that were made", async (context) => {
    const project = createProject(context, bank());
    project.write({ "bad.ts": 'await tools.pay({ to: "ann" });\nconst user: any = null;\nuser.name;\n' });
    const { code, stderr } = await project.run("postern run bad.ts --allow 'p*'");
    expect(code).toBe(1);
    expect(stderr).toMatch(/^script_error: .*\n {2}at bad\.ts:3:\d+\n/);
    expect(stderr).toMatch(/> 3 \| user\.name;\n +\| +\^/);
    expect(stderr).toContain('done  pay  {"to":"ann"}');
  });

  test("--allow does not outrank the config's deny", async (context) => {
    const project = createProject(context, bank({ policy: { deny: ["pay"] } }));
    expect((await project.run("postern run pay.js --allow '*' || cat ledger.txt")).stdout).toBe("");
  });

  test("an idempotency key runs the script once in each session", async (context) => {
    const project = createProject(context, bank());
    const line = "postern run pay.js --allow pay --idempotency-key k >/dev/null";
    const { stdout } = await project.run(`${line} && ${line} && ${line} --session other && cat ledger.txt`);
    expect(stdout).toBe("ann\nann\n");
  });

  test("without a terminal it exits with 3, and the commands that it prints finish the script", async (context) => {
    const project = createProject(context, bank());
    const paused = await project.run(`postern run pay.js --principal pat --data-dir "pat's data"`);
    expect(paused).toMatchObject({ code: 3, stdout: "" });
    expect(paused.stderr).toContain('"to": "ann"');
    expect((await project.run(offered(paused.stderr, "approvals allow"))).code).toBe(0);
    const resumed = await project.run(`${offered(paused.stderr, "--resume")} && cat ledger.txt`);
    expect(resumed.stdout).toBe('{\n  "paid": "ann"\n}\nann\n');
  });

  test("an execution whose tool is gone is parked, with the reason", async (context) => {
    const project = createProject(context, { ...bank(), "empty.json": "{}" });
    const { stderr } = await project.run("postern run pay.js; postern approvals allow --all");
    const parked = await project.run(`${offered(stderr, "--resume")} --config empty.json`);
    expect(parked.code).toBe(3);
    expect(parked.stderr).toMatch(/parked: .*pay/);
  });

  test("control and bidi characters reach neither stream", async (context) => {
    const project = createProject(context, bank());
    const code = String.raw`const bad = "\x1b[2J\r\x9b\u202e"; text(bad); await tools.pay({ to: bad + "\u200b" });`;
    const { stdout, stderr } = await project.run("postern run -", code);
    expect(stdout).toBe("\\u001b[2J\\u000d\\u009b\\u202e\n");
    expect(stderr).toContain(String.raw`"to": "\u001b[2J\r\u009b\u202e\u200b"`);
    expect(stderr.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  });

  test("big output through a slow pipe is whole, and a closed pipe is quiet", async (context) => {
    const project = createProject(context, bank({ limits: { maxOutputBytes: 4_000_000 } }));
    project.write({ "big.js": 'return "x".repeat(2_000_000);' });
    const slow = await project.run("postern run big.js | (head -c 0; sleep 1; wc -c)");
    expect(Number(slow.stdout)).toBe(2_000_001);
    const closed = await project.run('(postern run big.js; echo "exit $?" >&2) | head -c 1');
    expect(closed).toMatchObject({ stdout: "x", stderr: "exit 0\n" });
  });

  test.for([
    ["postern run", "Give one of"],
    ["postern run nowhere.ts", "Cannot read nowhere.ts: there is no such file"],
    ["postern run latin1.js", "latin1.js is not UTF-8"],
    ["postern run --resume x", "no data folder"],
    ["mkdir .postern; postern run --resume x", 'no execution "x"'],
    ["postern run x --jsno", "Did you mean --json?"],
  ] as const)("%s is a usage error", async ([line, message], context) => {
    const project = createProject(context, { "latin1.js": Buffer.from("return 'é'", "latin1") });
    expect(await project.run(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});
