// The built-in lanes and the docs' lane, against real processes. Only the model is scripted.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { startStandIn } from "@postern/agent/testing";
import { STANDARD_IDS } from "@postern/qa";
import { describe, test } from "vitest";
import { createProject } from "../cli/src/harness.ts";
import { scriptedReply } from "../plugins/qa/src/scenarios/prompts.ts";
import { obtainNatsServer } from "../scripts/nats-server.ts";

const ROOT = join(import.meta.dirname, "..");
const NATS = `POSTERN_NATS_SERVER="${obtainNatsServer()}"`;

async function qa(project, line, expect) {
  const { code, stdout, stderr } = await project.run(`${line} --output-dir out`);
  const read = (name) => readFileSync(join(project.folder, "out", name), "utf8");
  expect(stderr).toBe("");
  const report = JSON.parse(read("report.json"));
  const having = (wanted) => report.scenarios.filter(({ status }) => status === wanted).map(({ id }) => id);
  const pids = [...JSON.stringify(report.timeline).matchAll(/process (\d+)/g)].map(([, pid]) => Number(pid));
  for (const pid of pids) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  return { code, stdout, report, read, pids, passed: having("pass"), failed: having("fail") };
}

describe.concurrent("real lanes", { timeout: 120_000 }, () => {
  test.for([
    ["gateway", 2],
    ["nats", 3],
  ])("postern qa %s passes all nine in an empty folder, and leaves no process", async ([lane, processes], context) => {
    const { expect } = context;
    const line = `${NATS} postern qa ${lane} --model first --alt-model second --sut-account robin`;
    const { code, stdout, report, passed, pids, read } = await qa(createProject(context), line, expect);
    expect(passed, stdout).toEqual(STANDARD_IDS);
    expect(code, stdout).toBe(0);
    expect(report.counts.checks).toEqual({ pass: 6, fail: 0, skip: 0 });
    expect(report.scenarios.flatMap(({ steps }) => steps).filter(({ status }) => status !== "pass")).toEqual([]);
    expect(report.checks.find(({ title }) => title === "Model requests").details).toMatch(
      /^6 to first, \d+ to second$/,
    );
    expect(read("output.log")).toContain("The scripted model has no answer to that.");
    expect(new Set(pids).size).toBe(processes);
  });

  test("a live model is the one that the environment names, and its key and the token stay private", async (context) => {
    const { expect } = context;
    const model = await startStandIn({ respond: scriptedReply });
    context.onTestFinished(model.close);
    const { baseUrl, apiKey } = model.connection;
    const token = "t0ken".repeat(8);
    const env = `OPENAI_BASE_URL=${baseUrl} OPENAI_API_KEY=${apiKey} OPENAI_MODEL=mine POSTERN_QA_TOKEN=${token}`;
    const flags = "--provider-mode live --fast --credential-source env --credential-role qa";
    const result = await qa(createProject(context), `${env} postern qa gateway ${flags}`, expect);
    expect(result.passed, result.stdout).toEqual(STANDARD_IDS);
    expect(new Set(model.requests.map((request) => request.model))).toEqual(new Set(["mine"]));
    expect(result.stdout).toContain('its surface "qa"');
    const order = result.report.timeline.map(({ text }) => text);
    expect(order.indexOf("help-command started")).toBeLessThan(order.indexOf("mention-gating: pass"));
    expect(result.read("report.md")).toContain("**skip** the model is not asked");
    for (const secret of [apiKey, token]) expect(result.read("output.log")).not.toContain(secret);
  });

  test.for([
    ["POSTERN_NATS_SERVER=/no/nats-server postern qa nats", /Lane start: \/no\/nats-server did not start/],
    ["POSTERN_QA_TOKEN=short postern qa gateway --credential-source env", /Lane start: gateway exited.*token/s],
  ])("%s fails at the start, with the cause", async ([line, cause], context) => {
    const { code, stdout, report } = await qa(createProject(context), line, context.expect);
    context.expect(code).toBe(1);
    context.expect(stdout).toMatch(cause);
    context.expect(report.counts.checks.fail).toBe(1);
    context.expect(report.counts.scenarios).toEqual({ pass: 0, fail: 0, skip: 9 });
  });

  test("the gateway ends with a run that is killed", async (context) => {
    const config = `import { registerLane } from "postern/qa/host";
      const start = (qa) => qa.startGateway().then(({ url }) => new Promise(() => qa.log(\`<\${url}>\`)));
      export default { plugins: [{ id: "p", setup: (ctx) => registerLane(ctx, { name: "a", description: "", start }) }] };`;
    const running = createProject(context, { "postern.config.mjs": config }).start('TMPDIR="$PWD" exec postern qa a');
    await running.sees(">");
    running.child.kill("SIGKILL");
    const [, url] = /<(.*)>/.exec((await running.ended).stdout);
    const answers = () => fetch(`${url}/healthz`).then(Boolean, () => false);
    await context.expect.poll(answers, { timeout: 30_000 }).toBe(false);
  });

  test("the lane of docs/qa.md passes, and fails once its bot forgets threads", async (context) => {
    const { expect } = context;
    const page = readFileSync(join(ROOT, "docs/qa.md"), "utf8");
    const blocks = [...page.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
    const [bot, config, unicode] = blocks;
    const withUnicode = config.replace("export default", `${unicode}\nlane.alwaysOn = [unicode];\nexport default`);
    const files = { "package.json": '{ "type": "module" }', "bot.ts": bot, "postern.config.ts": withUnicode };
    const project = createProject(context, files);
    mkdirSync(join(project.folder, "node_modules"));
    symlinkSync(ROOT, join(project.folder, "node_modules/postern"));

    const whole = await qa(project, "postern qa webhook --fast", expect);
    expect(whole.passed, whole.stdout).toEqual(["unicode", ...STANDARD_IDS]);
    expect(whole.code).toBe(0);

    project.write({ "bot.ts": bot.replace("threadId: event.thread,", "") });
    const broken = await qa(project, "postern qa webhook --fast", expect);
    expect(broken.failed).toEqual(["thread-follow-up", "thread-isolation"]);
    expect(broken.code).toBe(1);
  });
});
