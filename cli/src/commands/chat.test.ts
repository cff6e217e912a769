import { inOrder, type StandInTurn, startStandIn } from "@postern/agent/testing";
import { describe, expect, type TestContext, test } from "vitest";
import { bank, createProject, offered } from "../harness.ts";

const QUESTION = "[l]ater: ";
const pay = (to: string): StandInTurn => ({
  calls: [{ name: "code_mode_exec", arguments: { code: `return tools.pay({ to: "${to}" })` } }],
});

async function open(context: TestContext, turns: (StandInTurn | string)[], files = bank()) {
  const model = await startStandIn({ respond: inOrder(...turns) });
  context.onTestFinished(() => model.close());
  const { baseUrl, apiKey } = model.connection;
  const env = `export OPENAI_BASE_URL=${baseUrl} OPENAI_API_KEY=${apiKey} OPENAI_MODEL=scripted;`;
  const project = createProject(context, files);
  const ledger = async () => (await project.run("cat ledger.txt")).stdout;
  const lastSeen = () => model.requests.at(-1)?.messages.map(({ text }) => text);
  return { model, project, env, ledger, lastSeen };
}

describe.concurrent("postern chat with piped input", { timeout: 60_000 }, () => {
  test("answers each line with the history, escapes the model, and keeps the rest apart", async (context) => {
    const first = { reasoning: "Hm\x1b[1m.", calls: [{ name: "pay", arguments: { to: "ann" } }] };
    const { project, env, model, lastSeen } = await open(context, [first, "Paid\x1b[2J\u202e.", "Welcome."]);
    const line = `${env} postern chat --mode regular --model small --allow 'p*'`;
    const { code, stdout, stderr } = await project.run(line, "Pay\n\nThanks");
    expect({ code, stdout }).toEqual({ code: 0, stdout: "Paid\\u001b[2J\\u202e.\nWelcome.\n" });
    expect(stderr).toBe('(thinking) Hm\\u001b[1m.\n→ pay {"to":"ann"}\n← pay {"paid":"ann"}\n');
    expect(lastSeen()).toEqual(["Pay", "", '{"paid":"ann"}', "Paid\x1b[2J\u202e.", "Thanks"]);
    expect(model.requests[0]?.model).toBe("small");
  });

  test("approves nothing, and the next start takes the run up after a decision", async (context) => {
    const { project, env, ledger } = await open(context, [pay("ann"), "Paid."]);
    const { code, stderr } = await project.run(`${env} postern chat --session s1`, "Pay\nyes\n");
    expect([code, await ledger()]).toEqual([3, ""]);
    expect(stderr).toContain("The rest of the input was not sent.");
    await project.run(offered(stderr, "allow"));
    expect(await project.run(`${env} ${offered(stderr, "chat")}`)).toMatchObject({ code: 0, stdout: "Paid.\n" });
    expect(await ledger()).toBe("ann\n");
  });

  test("uses the agent of a JSON config, and exits with 1 after a failed turn", async (context) => {
    const directive = JSON.stringify({ kind: "action_directive", actions: [] });
    const { project, model } = await open(context, [{ fault: { status: 400 } }, directive, "Hello."], {});
    const plugins = [["agent", { ...model.connection, instructions: "Be brief." }]];
    project.write({ "postern.config.json": JSON.stringify({ plugins }) });
    expect(await project.run("postern chat --strategy directive", "One\nTwo\n")).toMatchObject({
      code: 1,
      stdout: "Hello.\n",
      stderr: expect.stringContaining("Stopped (model_error)"),
    });
    expect(model.requests[1]?.instructions).toMatch(/^Be brief\..*action_directive/s);
  });

  test("a missing key says what to set, before any prompt", async (context) => {
    const outcome = await createProject(context, bank()).run("postern chat");
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining("Set OPENAI_API_KEY") });
  });
});

describe.concurrent("postern chat on a terminal", { timeout: 60_000 }, () => {
  test("asks inline, stops a turn on Ctrl-C, and leaves on Ctrl-D", async (context) => {
    const turns = [
      pay("ann"),
      pay("bob"),
      "Paid one.",
      { text: "Once upon", fault: "stall" as const },
      pay("cy"),
      "Bye.",
    ];
    const { project, env, ledger, lastSeen } = await open(context, turns);
    const terminal = project.startOnTerminal(`${env} exec postern chat`);
    for (const [cue, keys] of [
      ["\n> ", "\x03"],
      ["(Ctrl-D leaves.)", "Pay\n"],
      [QUESTION, "o\n"],
      [QUESTION, "d\n"],
      ["Paid one.", "A story\n"],
      ["Once upon", "\x03"],
      ["Stopped (cancelled)", "Pay Cy\n"],
      [QUESTION, "\x03"],
      ["Stopped (cancelled)", "Enough\n"],
      ["Bye.", "\x04"],
    ] as const) {
      await terminal.sees(cue);
      terminal.child.stdin.write(keys);
    }
    expect(await terminal.ended).toMatchObject({ code: 0 });
    expect(await ledger()).toBe("ann\n");
    expect(lastSeen()?.join()).toMatch(/"paid":"ann".*denied.*A story.*cancelled.*Enough/);
  });

  test("a line typed ahead approves nothing, and a run left blocked asks again at the next start", async (context) => {
    const { project, env, ledger } = await open(context, [pay("ann"), "Paid."]);
    const first = project.startOnTerminal(`${env} exec postern chat`);
    first.child.stdin.write("Pay\nyes\n");
    await first.sees(QUESTION);
    first.child.stdin.write("\x04");
    expect([(await first.ended).code, await ledger()]).toEqual([3, ""]);

    const second = project.startOnTerminal(`${env} exec postern chat`);
    await second.sees(QUESTION);
    second.child.stdin.write("o\n");
    await second.sees("Paid.");
    second.child.stdin.write("\x04");
    expect([(await second.ended).code, await ledger()]).toEqual([0, "ann\n"]);
  });
});
