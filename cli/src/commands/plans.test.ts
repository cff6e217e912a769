import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bank, createProject, offered } from "../harness.ts";

const WRITE_FILES = `for (const name of ["a", "b", "c"]) await tools.file_write({ path: name, content: "x" }).catch(() => {});`;

test("with no config, a preview shows its plan, and another process strikes a line", async (context) => {
  const project = createProject(context, { "files.js": WRITE_FILES });
  const { code, stderr } = await project.run("postern run --preview files.js");
  expect(code).toBe(3);
  expect(stderr).toMatch(/A plan: 3 × file_write.*\n\s+2 {2}file_write \{"path":"b","content":"x"\}/s);
  const allow = offered(stderr, "approvals allow");
  expect(await project.run(`${allow} --strike 4`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("1 to 3"),
  });
  expect((await project.run(`${allow} --strike 2 --strike 3`)).stdout).toContain("but for 2 lines");
  expect((await project.run(`${offered(stderr, "--resume")} >/dev/null && ls`)).stdout).toBe("a\nfiles.js\n");
});

test("on a terminal, one answer decides a plan", async (context) => {
  const project = createProject(context, { "files.js": WRITE_FILES });
  const running = project.startOnTerminal("postern run --preview files.js && ls -1");
  await running.sees("Allow this plan?");
  running.child.stdin.write("s\n");
  await running.sees("Which lines");
  running.child.stdin.write("1-2\n");
  expect((await running.ended).stdout).toMatch(/null\r\nc\r\nfiles.js\r\n$/);
});

test("with no config, a failure offers the command that repairs it, and the store outlasts the process", async (context) => {
  const write = 'await tools.file_write({ path: "log", content: "x" });';
  const project = createProject(context, { "job.js": `${write} await store.set("n", 7); throw new Error("A bug.")` });
  const { stderr } = await project.run("postern run --allow 'file_*' job.js");
  project.write({ log: "edited since", "job.js": `${write} return store.get("n")` });
  expect(await project.run(offered(stderr, "--repairs"))).toMatchObject({ code: 0, stdout: "7\n" });
  expect(readFileSync(join(project.folder, "log"), "utf8")).toBe("edited since");
});

test("a config without the plugin runs nothing, and says what to add", async (context) => {
  const project = createProject(context, bank({ policy: { allow: ["*"] } }));
  const { code, stdout, stderr } = await project.run("postern run --preview pay.js || (s=$?; cat ledger.txt; exit $s)");
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringContaining('preview() from "postern/preview"')]);
});
