// No Docker engine takes part: `docker` is a script that prints what each test has prepared.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runLane } from "../run/run.ts";
import { compose } from "./compose.ts";

const SCRIPT = `#!/bin/sh
cd "$(dirname "$0")"
echo "$*" >> calls
case "$*" in
  *" ps "*) n=$(grep -c " ps " calls); cat "ps-$n" 2>/dev/null || cat ps-last ;;
  inspect*) cat inspect ;;
  *" up "*) if [ -f up-fails ]; then cat up-fails >&2; exit 1; fi ;;
esac`;

/** Each `ps` prints the next answer, and the last one from then on. */
function standIn(answers, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "qa-docker-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const docker = join(folder, "docker");
  writeFileSync(docker, SCRIPT, { mode: 0o755 });
  const numbered = Object.fromEntries(answers.map((answer, index) => [`ps-${index + 1}`, answer]));
  for (const [name, text] of Object.entries({ ...numbered, "ps-last": answers.at(-1) ?? "", ...files })) {
    writeFileSync(join(folder, name), text);
  }
  const calls = () => readFileSync(join(folder, "calls"), "utf8").trim().split("\n");
  return { folder, docker, calls, project: compose({ file: "my stack.yml", project: "demo", docker }) };
}

const row = (fields) => ({ ID: "c1", Service: "db", State: "running", Health: "", ...fields });
const json = (fields) => JSON.stringify(row(fields));
const lines = (rows, end) => rows.map((it) => JSON.stringify(it) + end).join("");

test.each([
  ["an object", ([first]) => JSON.stringify(first, null, 2)],
  ["an array", (rows) => JSON.stringify(rows)],
  ["JSON lines", (rows) => lines(rows.toReversed(), "\n")],
  ["JSON lines with CRLF", (rows) => lines(rows, "\r\n")],
])("waits for health, reading ps as %s", async (_, format) => {
  const other = row({ Service: "web", State: "exited" });
  const stages = ["starting", "unhealthy", "healthy"].map((Health) => format([row({ Health }), other]));
  const { project, calls } = standIn(["", ...stages]);
  await project.waitFor("db");
  expect(calls()).toEqual(
    Array(4).fill("compose --file my stack.yml --project-name demo ps --all --format json -- db"),
  );
});

test("running is enough with no health check, once every replica runs", async () => {
  const { project, calls } = standIn([`${json()}\n${json({ State: "created" })}`, `${json()}\n${json()}`]);
  await project.waitFor("db");
  expect(calls()).toHaveLength(2);
});

test("a timeout gives the last state and the command for the logs", async () => {
  const { project, docker } = standIn([json({ State: "paused", Health: "healthy" })]);
  await expect(project.waitFor("db", { timeoutMs: 1000 })).rejects.toThrow(
    'The service "db" was not healthy in 1 s. Last error: it is paused\n' +
      `See the logs: ${docker} compose --file 'my stack.yml' --project-name demo logs db`,
  );
});

test.each([
  [json({ State: "exited", Health: "healthy", ExitCode: 137 }), /exited with code 137\.\nSee the logs: /],
  ["NAME  IMAGE  STATUS", /did not print JSON objects: NAME/],
])("%s ends the wait at once", async (answer, message) => {
  const { project, calls } = standIn([answer]);
  await expect(project.waitFor("db")).rejects.toThrow(message);
  expect(calls()).toHaveLength(1);
});

test("a service's URL is where its port is published, or else its container's address", async () => {
  const Publishers = [
    { URL: "0.0.0.0", TargetPort: 80, PublishedPort: 5353, Protocol: "udp" },
    { URL: "0.0.0.0", TargetPort: 80, PublishedPort: 49153, Protocol: "tcp" },
    { URL: "::", TargetPort: 81, PublishedPort: 49154, Protocol: "tcp" },
    { URL: "", TargetPort: 4222, PublishedPort: 0, Protocol: "tcp" },
  ];
  const { project, calls } = standIn([json({ Publishers })], { inspect: "\n172.18.0.2\n172.19.0.2\n" });
  expect(await project.url("db", 80)).toBe("http://127.0.0.1:49153");
  expect(await project.url("db", 81)).toBe("http://[::1]:49154");
  expect(await project.url("db", 4222, "nats")).toBe("nats://172.18.0.2:4222");
  expect(calls().at(-1)).toMatch(/^inspect --format .* c1$/);
});

test("there is no URL without a running container or an address", async () => {
  const { project } = standIn(["[]", json({ Publishers: null })], { inspect: "\n" });
  await expect(project.url("db", 80)).rejects.toThrow("no running container");
  await expect(project.url("db", 80)).rejects.toThrow("does not publish port 80");
});

test("a project that the lane named keeps its volumes", async () => {
  const { project, calls } = standIn([]);
  await project.down();
  expect(calls()).toEqual(["compose --file my stack.yml --project-name demo down"]);
});

test("a run takes its project down, even after a failed up", async () => {
  const { folder, docker, calls } = standIn([], { "up-fails": "pull access denied" });
  const lane = { name: "stack", description: "", start: (qa) => qa.compose({ file: "compose.yml", docker }).up() };
  const { problems } = await runLane(lane, { repoRoot: folder });
  expect(problems).toEqual([expect.stringMatching(/^Lane start: .*exited with code 1.*pull access denied$/s)]);
  const [up, down] = calls();
  expect(up).toMatch(new RegExp(`^compose --file ${folder}/compose.yml --project-name postern-qa-\\w+ up --detach$`));
  expect(down).toBe(up.replace("up --detach", "down --volumes"));
});
