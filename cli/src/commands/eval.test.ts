import { readFileSync } from "node:fs";
import { startStandIn } from "@postern/agent/testing";
import { evaluate, fictionsSuite } from "@postern/eval";
import { expect, it } from "vitest";
import { createProject } from "../harness.ts";
import { describeReport } from "./eval-report.ts";

const manual = readFileSync(new URL("../../../docs/evaluation.md", import.meta.url), "utf8");
const SUITE = /```ts\n(\/\/ stock\.eval\.ts.*?)```/s.exec(manual)?.[1] as string;

it("runs the scripted model when nothing is set, and says what that shows", async (test) => {
  const { code, stdout } = await createProject(test).run("postern eval --tasks 1");
  expect(stdout).toMatch("the plumbing and the bytes sent, and nothing of a model's accuracy");
  expect(stdout).toMatch(/risk-audit +regular +yes .* answered\nrisk-audit +code-namespace +yes /);
  expect(stdout).toMatch(/code-namespace +1\/1 .*% (more|fewer)/);
  expect(stdout).toMatch('"lead":"Oren Quill"');
  expect(code).toBe(0);
});

it("runs the manual's suite, and prints only JSON", async (test) => {
  const project = createProject(test, { "stock.eval.ts": `${SUITE}\nconsole.log("noise");` });
  const { code, stdout } = await project.run("postern eval --suite stock.eval.ts --tasks restock --json");
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    suite: "stock",
    notice: expect.stringContaining("plumbing"),
    results: [{ serviceCalls: 1 }, { serviceCalls: 1 }],
  });
  expect(code).toBe(0);
});

it("exits with 1 and gives the reason when a task fails", async (test) => {
  const project = createProject(test, { "stock.eval.ts": SUITE.replace("+= count", "-= count") });
  const { code, stdout } = await project.run("postern eval --suite stock.eval.ts --modes regular");
  expect(stdout).toMatch("failed: restock in regular: answer.pens is -3, expected 7; state.pens is -3, expected 7");
  expect(code).toBe(1);
});

it("shows usage that the server did not report as missing", async (test) => {
  const model = await startStandIn({ respond: () => "Done.", countTokens: () => 0 });
  test.onTestFinished(() => model.close());
  const report = await evaluate(fictionsSuite(), { ...model.connection, modes: ["regular"], tasks: 1 });
  expect(describeReport(report)).toMatch(/risk-audit +regular .*\d +- +- +answered/);
});

it.for([
  ["--modes regular,magic", '"code-namespace"'],
  ["--tasks audit", "It has: risk-audit, promote, invoice"],
  ["--tasks 0", "--tasks takes a whole number from 1"],
  ["--suite huge", 'There is no suite "huge"'],
])("exits with 2 on %s", async ([flags, message], test) => {
  const { code, stderr } = await createProject(test).run(`postern eval ${flags}`);
  expect(stderr).toContain(message);
  expect(code).toBe(2);
});
