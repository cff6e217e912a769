import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { scenariosOf, selectScenarios } from "../scenarios/plan.ts";
import { STANDARD_IDS } from "../scenarios/standard.ts";
import { runLane } from "./run.ts";

const scenario = (id, run = () => {}, more = {}) => ({ id, title: id, timeoutMs: 20_000, run, ...more });
const failing = (id) => scenario(id, (t) => t.step("try", () => Promise.reject(new Error("It broke."))));
const driver = { send: () => "m1" };
const lane = (fields) => ({ name: "demo", description: "", start: () => driver, ...fields });
const ids = (scenarios) => scenarios.map(({ id }) => id);
const statuses = ({ report }) => report.scenarios.map(({ status }) => status);
const never = () => new Promise(() => {});

function folder() {
  const path = mkdtempSync(join(tmpdir(), "qa-run-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

async function run(fields, { outputDir = folder(), ...options } = {}) {
  const lines = [];
  const result = await runLane(lane(fields), { outputDir, onOutput: (line) => lines.push(line), ...options });
  const read = (name) => readFileSync(join(outputDir, name), "utf8");
  return { ...result, output: lines.join("\n"), outputDir, read };
}

describe("selection and coverage", () => {
  const own = lane({
    alwaysOn: ["canary"],
    scenarios: ["help-command", scenario("ping", undefined, { standardId: "mention-gating" }), scenario("extra")],
    profiles: { quick: ["extra"] },
  });

  test("nothing selects all, and always-on scenarios run first whatever is selected", () => {
    expect(ids(selectScenarios(lane()))).toEqual(STANDARD_IDS);
    expect(ids(selectScenarios(own, []))).toEqual(["canary", "help-command", "ping", "extra"]);
    expect(ids(selectScenarios(own, ["ping", "ping"]))).toEqual(["canary", "ping"]);
    expect(ids(selectScenarios(own, [], "quick"))).toEqual(["canary", "extra"]);
    expect(ids(selectScenarios(own, ["ping"], "quick"))).toEqual(["canary", "ping", "extra"]);
  });

  test("an unknown id or profile is named", () => {
    expect(() => selectScenarios(own, ["ping", "pong", "pang"])).toThrow(
      'no scenario "pong" or "pang". It has: canary,',
    );
    expect(() => selectScenarios(own, [], "constructor")).toThrow('no profile "constructor". It has: quick.');
  });

  test("coverage counts always-on scenarios and standard ids", () => {
    const missingBaseline = ["allowlist-block", "top-level-reply-shape", "restart-resume"];
    expect(scenariosOf(own).coverage).toEqual({
      covered: ["canary", "mention-gating", "help-command"],
      missing: [...missingBaseline, "thread-follow-up", "thread-isolation", "reaction-observation"],
      missingBaseline,
    });
  });

  test.each([
    [{ scenarios: [] }, "has no scenarios"],
    [{ scenarios: ["canery"] }, '"canery", which is no standard scenario'],
    [{ scenarios: ["canary", scenario("canary")] }, 'two scenarios with the id "canary"'],
    [{ scenarios: [scenario("a", undefined, { timeoutMs: undefined })] }, "timeoutMs is required"],
    [{ scenarios: [scenario("a", undefined, { standardId: "b" })] }, "standardId must be one of"],
    [{ profile: {} }, "did you mean"],
    [{ name: "../up" }, "name must match"],
  ])("a lane with %o is refused", (fields, message) => {
    expect(() => scenariosOf(lane(fields))).toThrow(message);
  });
});

describe("a run", () => {
  test("that fails lists its problems and artifacts, and stops what it started, last first", async () => {
    const order = [];
    const made = {};
    const result = await run({
      scenarios: [failing("bad"), scenario("good")],
      start(qa) {
        made.temp = qa.tempFolder();
        qa.defer("first", async () => order.push((await qa.run("echo", ["first"])).stdout));
        made.service = qa.spawn("bot", "sleep", ["60"]);
        qa.defer("second", () => order.push("second") && Promise.reject(new Error("Stuck.")));
        return driver;
      },
    });
    expect(statuses(result)).toEqual(["fail", "pass"]);
    expect(result).toMatchObject({ ok: false, problems: ["Clean-up: second: Stuck.", 'bad, at "try": It broke.'] });
    expect(result.artifacts.filter(existsSync)).toHaveLength(4);
    for (const line of [...result.problems, ...result.artifacts]) expect(result.output).toContain(`\n  ${line}`);
    expect(order).toEqual(["second", "first"]);
    expect(() => process.kill(made.service.pid, 0)).toThrow("ESRCH");
    expect(existsSync(made.temp)).toBe(false);
    expect(JSON.parse(result.read("report.json"))).toEqual(result.report);
  });

  test("times a scenario out at the step that hangs, and goes on", async () => {
    const hanging = scenario("slow", (t) => t.step("wait", never), { timeoutMs: 50 });
    const result = await run({ scenarios: [hanging, scenario("next")] });
    expect(result.problems).toEqual(['slow, at "wait": Timed out after 0.05 s.']);
    expect(statuses(result)).toEqual(["fail", "pass"]);
  });

  test("fails a scenario whose failed step was caught or not awaited", async () => {
    const caught = scenario("caught", (t) =>
      failing()
        .run(t)
        .catch(() => {}),
    );
    const loose = scenario("loose", (t) => void t.step("wait", never));
    expect(statuses(await run({ scenarios: [caught, loose] }))).toEqual(["fail", "fail"]);
  });

  test("whose lane does not start fails even with allowFailures, and cleans up what comes late", async () => {
    const [proceed, cleaned] = [Promise.withResolvers(), Promise.withResolvers()];
    const start = (qa) => proceed.promise.then(() => qa.defer("late", cleaned.resolve));
    const result = await run({ start, startTimeoutMs: 20 }, { allowFailures: true });
    expect(result).toMatchObject({ ok: false, problems: ["Lane start: Timed out after 0.02 s."] });
    expect(statuses(result)).toEqual(Array(9).fill("skip"));
    proceed.resolve();
    await cleaned.promise;
  });

  test("fails if a service ended by itself, and logs what it printed", async () => {
    async function start(qa) {
      const { died } = qa.spawn("bot", "sh", ["-c", "echo out of memory; exit 9"]);
      await new Promise((resolve) => died.addEventListener("abort", resolve));
      return driver;
    }
    const result = await run({ start, scenarios: [scenario("a")] });
    expect(result.problems).toEqual([expect.stringMatching(/bot exited with code 9.*out of memory/s)]);
    expect(result.read("output.log")).toContain("[bot] out of memory\n");
  });

  test("with fast runs scenarios side by side, and exclusive ones afterwards", async () => {
    const [a, b, order] = [Promise.withResolvers(), Promise.withResolvers(), []];
    const meet = (id, own, other) =>
      scenario(id, async () => {
        own.resolve();
        await other.promise;
        order.push(id);
      });
    const scenarios = [
      meet("a", a, b),
      scenario("alone", () => order.push("alone"), { exclusive: true }),
      meet("b", b, a),
    ];
    const result = await run({ scenarios }, { fast: true });
    expect(result.ok).toBe(true);
    expect(order.at(-1)).toBe("alone");
    expect(ids(result.report.scenarios)).toEqual(["a", "alone", "b"]);
  });

  test("with fast still finishes the always-on scenarios first", async () => {
    const order = [];
    const first = scenario("first", () => order.push("first"), { exclusive: true });
    await run({ alwaysOn: [first], scenarios: [scenario("next", () => order.push("next"))] }, { fast: true });
    expect(order).toEqual(["first", "next"]);
  });

  test("fails a scenario whatever it throws, and gives an error's cause", async () => {
    const refused = new Error("fetch failed", { cause: new Error("ECONNREFUSED") });
    const scenarios = [scenario("a", () => Promise.reject()), scenario("b", () => Promise.reject(refused))];
    expect((await run({ scenarios })).problems).toEqual(["a: undefined", "b: fetch failed: ECONNREFUSED"]);
  });

  test("fails for what is seen in no scenario's chat, or in one that had to stay quiet", async () => {
    const made = {};
    const say = (chat, text) => made.qa.observe({ type: "message", chat, text });
    const scenarios = [
      scenario("quiet", async (t) => {
        [made.quiet, made.resumed] = [t.chat("direct"), t.chat("direct")];
        await made.quiet.expectQuiet(made.resumed);
        await made.resumed.send("Go on.");
      }),
      scenario("later", () => {
        say(made.quiet.id, "Late.");
        say(made.resumed.id, "Asked for.");
        say("lobby", "Leaked.");
        made.qa.observe({ type: "error", chat: "", message: "Socket lost." });
      }),
    ];
    const { problems } = await run({ scenarios, quietMs: 0, start: (qa) => Object.assign(made, { qa }) && driver });
    expect(problems.flatMap((problem) => problem.split("\n"))).toEqual([
      "Stray messages: In a chat that no scenario made (lobby): Leaked.",
      "In a chat that no scenario made (): the error Socket lost.",
      `In ${made.quiet.id}, which had to stay quiet: Late.`,
    ]);
  });

  test("knows a gateway that it did not start only by the driver's instance()", async () => {
    const scenarios = [scenario("a", (t) => t.step("which", t.instance))];
    expect((await run({ scenarios })).problems).toEqual([expect.stringContaining("Give the driver an instance()")]);
    const { report } = await run({ scenarios, start: () => ({ ...driver, instance: () => 7 }) });
    expect(report.scenarios[0].steps).toEqual([{ title: "which", status: "pass", details: "7" }]);
  });

  test("with fast and failFast cuts short those that are under way", async () => {
    const result = await run({ scenarios: [scenario("slow", never), failing("bad")] }, { fast: true, failFast: true });
    expect(result.report.scenarios[0]).toMatchObject({ status: "skip", details: "Stopped, because bad failed." });
  });

  test("keeps credentials out of the output and every report", async () => {
    const secret = 'p@ss/"word-123';
    const result = await run({
      credentials: { sources: { vault: () => ({ secret }) } },
      scenarios: [scenario("leak", () => Promise.reject(new Error(`Bad login ${encodeURIComponent(secret)}`)))],
      async start(qa) {
        qa.log(`using ${qa.credentials.secret}`);
        qa.note(secret);
        await qa.run("echo", [secret]);
        return driver;
      },
    });
    for (const text of [result.output, ...result.artifacts.map((file) => readFileSync(file, "utf8"))]) {
      expect(text).toContain("redacted");
      expect(text).not.toContain("word-123");
    }
  });

  test("names a credential that its source does not have", async () => {
    const { problems } = await run({ credentials: { sources: { env: () => ({ token: undefined }) } } });
    expect(problems).toEqual(['Lane start: The credential source "env" has no token.']);
  });
});

describe("the output file", () => {
  const scenarios = [scenario("a")];

  test("holds the output, and only its owner can read it, even in place of an open file or a link", async () => {
    const outputDir = folder();
    const other = join(outputDir, "other.txt");
    writeFileSync(other, "keep");
    symlinkSync(other, join(outputDir, "output.log"));
    writeFileSync(join(outputDir, "report.md"), "old");
    chmodSync(join(outputDir, "report.md"), 0o666);
    const result = await run({ scenarios }, { outputDir });
    expect(result.read("output.log")).toBe(`${result.output}\n`);
    expect(result.artifacts.map((file) => statSync(file).mode & 0o777)).toEqual(Array(4).fill(0o600));
    expect(result.read("other.txt")).toBe("keep");
  });

  test.each(["output.log", "junit.xml"])(
    "a failure to write %s fails the run, and the rest is written",
    async (name) => {
      const outputDir = folder();
      mkdirSync(join(outputDir, name));
      const result = await run({ scenarios }, { outputDir, allowFailures: true });
      expect(result.ok).toBe(false);
      expect(result.output).toContain(`Cannot write ${join(outputDir, name)}`);
      expect(result.artifacts.filter((file) => statSync(file).isFile())).toHaveLength(3);
      expect(result.artifacts).toHaveLength(3);
    },
  );
});
