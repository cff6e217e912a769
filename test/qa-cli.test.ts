// The flags and the loading of the kit, through the built command and a plugin's lane that starts no gateway.
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import { createProject } from "../cli/src/harness.ts";

const ROOT = join(import.meta.dirname, "..");

const CONFIG = `import { registerLane } from "postern/qa/host";
  const scenario = (id, run = () => {}, more) => ({ id, title: "About " + id, timeoutMs: 20000, run, ...more });
  const driver = { send: () => "m1" };
  const lanes = [
    {
      name: "demo",
      description: "a lane with every flag",
      alwaysOn: [scenario("ping", undefined, { standardId: "canary" })],
      scenarios: [scenario("bad", () => { throw new Error("It broke."); }), scenario("good"), scenario("other")],
      profiles: { green: ["good", "other"] },
      credentials: {
        sources: { file: (role) => ({ key: "file-" + role }), vault: (role) => ({ key: "vault-" + role }) },
        roles: ["maintainer", "ci"],
      },
      async start(qa) {
        await qa.run("sh", ["-c", 'printf %s "$0" > key.txt', qa.credentials.key]);
        return driver;
      },
    },
    { name: "bare", description: "a lane with none", offers: [], scenarios: [scenario("a")], start: () => driver },
    {
      name: "stuck",
      description: "",
      scenarios: [scenario("wait", () => { console.log("waiting"); return new Promise(() => {}); }), scenario("b")],
      start: (qa) => qa.spawn("bot", "sleep", ["60"]) && driver,
    },
    {
      name: "loud",
      description: "",
      scenarios: [scenario("a")],
      async start(qa) {
        qa.spawn("bot", "sh", ["-c", "seq 30000; echo > done; exec sleep 60"]);
        await qa.run("sh", ["-c", "until [ -f done ]; do sleep 0.05; done"]);
        return driver;
      },
    },
    {
      name: "quitter",
      description: "",
      scenarios: [scenario("a", () => process.exit(0))],
      start: (qa) => qa.tempFolder() && driver,
    },
    {
      name: "sloppy",
      description: "",
      scenarios: ["canary"],
      start(qa) {
        qa.defer("the marker", () => qa.run("touch", ["cleaned"]));
        return { send() { Promise.reject(new Error("Nobody awaits this.")); return "m1"; } };
      },
    },
  ];
  export default { plugins: [{ id: "lanes", setup: (ctx) => lanes.map((lane) => registerLane(ctx, lane)) }] };`;

function project(context, files = { "postern.config.mjs": CONFIG }) {
  const made = createProject(context, files);
  const read = (name) => readFileSync(join(made.folder, name), "utf8");
  const report = (folder = "out") => JSON.parse(read(`${folder}/report.json`));
  const results = (folder) => report(folder).scenarios.map(({ id, status }) => `${id} ${status}`);
  return { ...made, read, report, results };
}

describe.concurrent("postern qa", () => {
  test("lists the lanes, and names one that is unknown", async (context) => {
    const { run } = project(context);
    const { code, stdout } = await run("postern qa");
    context.expect(code).toBe(0);
    context.expect(stdout).toMatch(/Lanes:\n {2}gateway .*\n {2}nats .*\n {2}demo .*a lane with every flag\n/);
    context.expect(await run("postern qa matrix")).toMatchObject({
      code: 2,
      stderr:
        'error: There is no lane "matrix". The lanes are: gateway, nats, demo, bare, stuck, loud, quitter, sloppy.\n',
    });
  });

  test("runs all scenarios with the defaults, and exits with 1 if one fails", async (context) => {
    const { run, folder, read, report, results } = project(context);
    const { code, stdout } = await run("postern qa demo");
    const [outputDir] = globSync("qa-reports/demo-*", { cwd: folder });
    context.expect(code).toBe(1);
    context.expect(results(outputDir)).toEqual(["ping pass", "bad fail", "good pass", "other pass"]);
    context
      .expect(stdout)
      .toContain(`Problems:\n  bad: It broke.\nArtifacts:\n  ${join(folder, outputDir)}/report.md\n`);
    context.expect(read(`${outputDir}/output.log`)).toContain(stdout.slice(stdout.indexOf("  pass")));
    context.expect(read("key.txt")).toBe("file-maintainer");
    context.expect(report(outputDir).settings).toMatchObject({ sutAccount: "sut", model: "scripted-stand-in" });
    context.expect(existsSync(join(folder, ".postern"))).toBe(false);
  });

  test.for([
    ["--scenario other --scenario good", 0, ["ping pass", "good pass", "other pass"]],
    ["--profile green", 0, ["ping pass", "good pass", "other pass"]],
    ["--fail-fast", 1, ["ping pass", "bad fail", "good skip", "other skip"]],
    ["--allow-failures", 0, ["ping pass", "bad fail", "good pass", "other pass"]],
  ])("%s", async ([flags, code, expected], context) => {
    const { run, results } = project(context);
    context.expect(await run(`postern qa demo --output-dir out ${flags}`)).toMatchObject({ code });
    context.expect(results()).toEqual(expected);
  });

  test("--repo-root has the config, the commands and the reports; the credential flags choose", async (context) => {
    const { run, read, results } = project(context, { "my repo/postern.config.mjs": CONFIG });
    const flags = "--scenario good --output-dir out --credential-source vault --credential-role ci";
    context.expect(await run(`postern qa demo --repo-root 'my repo' ${flags}`)).toMatchObject({ code: 0 });
    context.expect(results("my repo/out")).toEqual(["ping pass", "good pass"]);
    context.expect(read("my repo/key.txt")).toBe("vault-ci");
  });

  test("--list-scenarios gives the coverage and starts nothing", async (context) => {
    const { run, folder } = project(context);
    const { stdout } = await run("postern qa demo --list-scenarios --scenario bad");
    context
      .expect(stdout.split("\n"))
      .toEqual([
        "ping  About ping  20 s  baseline, as canary, always on",
        "bad   About bad   20 s",
        context.expect.stringMatching(
          /covers 1 of the 9 .* It lacks: mention-gating \(baseline\), .*, help-command\.$/,
        ),
        "",
      ]);
    context.expect(globSync("*", { cwd: folder })).toEqual(["postern.config.mjs"]);
  });

  test("a lane has only the flags that it offers", async (context) => {
    const { run } = project(context);
    const { stdout } = await run("postern qa bare --help");
    context
      .expect(stdout.match(/(?<=^ {2}--)[\w-]+/gm).join(" "))
      .toBe("repo-root output-dir provider-mode model alt-model scenario fast sut-account");
    context.expect(await run("postern qa bare --fail-fast")).toMatchObject({ code: 2 });
  });

  test.for([
    ["--scenario canery", 'has no scenario "canery"'],
    ["--provider-mode live", "needs OPENAI_API_KEY or OPENAI_BASE_URL"],
    ["--model ''", "'--model <name>' argument '' is invalid. It must not be blank."],
    ["--repo-root nowhere", "nowhere is not a folder"],
    ["--output-dir postern.config.mjs/out", "Cannot make the output folder"],
  ])("refuses %s before it starts anything, and without reading the config", async ([flags, message], context) => {
    const { run, folder } = project(context, { "postern.config.mjs": "throw new Error('read')" });
    const outcome = await run(`postern qa gateway ${flags}`);
    context.expect(outcome).toMatchObject({ code: 2, stderr: context.expect.stringContaining(message) });
    context.expect(globSync("*", { cwd: folder })).toEqual(["postern.config.mjs"]);
  });

  test.for([
    ["SIGINT", 130, "The run was interrupted."],
    ["SIGHUP", 1, "The terminal was closed."],
  ])("%s stops what was started, and still reports", async ([signal, exitCode, reason], context) => {
    const { start, report, results } = project(context);
    const running = start("exec postern qa stuck --output-dir out");
    await running.sees("waiting");
    running.child.kill(signal);
    const { code, stdout } = await running.ended;
    context.expect(code).toBe(exitCode);
    context.expect(stdout).toContain(reason);
    context.expect(results()).toEqual(["wait skip", "b skip"]);
    const [, pid] = /started bot \(process (\d+)/.exec(JSON.stringify(report().timeline));
    context.expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH");
  });

  test("a lane that exits the process fails, and leaves neither its folders nor an earlier run's report", async (context) => {
    const { run, folder } = project(context, { "postern.config.mjs": CONFIG, "out/junit.xml": "<passed/>" });
    const outcome = await run('TMPDIR="$PWD" postern qa quitter --output-dir out');
    context.expect(outcome).toMatchObject({ code: 1, stderr: context.expect.stringContaining("before the run ended") });
    context.expect(globSync(["postern-qa-*", "out/*"], { cwd: folder })).toEqual(["out/output.log"]);
  });

  test("a driver's uncaught error fails the run, which still cleans up", async (context) => {
    const { run, read } = project(context);
    const { code, stdout } = await run("postern qa sloppy --allow-failures");
    context.expect(code).toBe(1);
    context.expect(stdout).toContain("Problems:\n  Completion: Uncaught error: Error: Nobody awaits this.");
    context.expect(read("cleaned")).toBe("");
  });

  test("a log that stops taking writes fails the run, and says so", async (context) => {
    const { run, report } = project(context);
    const { code, stdout } = await run("ulimit -f 64; NODE_DISABLE_COMPILE_CACHE=1 postern qa loud --output-dir out");
    context.expect(code).toBe(1);
    context.expect(stdout).toMatch(/Output log: Cannot write .*output\.log: EFBIG/);
    context.expect(report().counts).toMatchObject({ scenarios: { pass: 1 }, checks: { fail: 1 } });
  });
});

describe.concurrent("a host", () => {
  const ASK = `import { isQaAvailable, loadQa } from "postern/qa/host";
    console.log(isQaAvailable());
    console.log(await loadQa().then((kit) => typeof kit?.runLane, (error) => error.message));`;

  /** A copy of the built package, which a test may damage. */
  function installed(context) {
    const made = createProject(context, { "ask.mjs": ASK });
    const copy = join(made.folder, "node_modules/postern");
    mkdirSync(copy, { recursive: true });
    for (const name of ["package.json", "dist"]) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    const node = (line) => made.run(`"${process.execPath}" ${line}`);
    return { node, kit: join(copy, "dist/qa.js"), cli: (line) => node(`node_modules/postern/dist/cli.js ${line}`) };
  }

  test("tells a kit that loads from one that is broken and one that is absent", async (context) => {
    const { node, cli, kit } = installed(context);
    context.expect((await node("ask.mjs")).stdout).toBe("true\nfunction\n");

    writeFileSync(kit, 'import "a-missing-dependency";');
    context.expect((await node("ask.mjs")).stdout).toMatch(/^true\nCannot find package 'a-missing-dependency'/);
    context.expect((await cli("qa")).stderr).toContain("a-missing-dependency");

    rmSync(kit);
    context.expect((await node("ask.mjs")).stdout).toBe("false\nundefined\n");
    context.expect((await cli("qa")).stderr).toContain("not part of this installation");
  });

  test("loads none of the kit by asking, by registering a lane or by running another command", async (context) => {
    const spy = `import { registerHooks } from "node:module";
      registerHooks({ load(url, context, next) { console.error(url); return next(url, context); } });`;
    const ask = 'import { isQaAvailable } from "postern/qa/host"; if (!isQaAvailable()) throw new Error("absent");';
    const { run } = project(context, { "spy.mjs": spy, "postern.config.mjs": ask + CONFIG });
    const spied = (line) => run(`NODE_OPTIONS="--import ./spy.mjs" postern ${line}`);
    const [other, qa] = await Promise.all([spied("tools"), spied("qa")]);
    context.expect(other).toMatchObject({ code: 0, stderr: context.expect.stringContaining("/dist/qa-host.js") });
    for (const part of ["/dist/qa.js", "/execa/"]) {
      context.expect(other.stderr).not.toContain(part);
      context.expect(qa.stderr).toContain(part);
    }
  });
});
