// The built package, used as its users would: the command, the examples and `postern/client`, each in a process.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bank, createProject, offered } from "../cli/src/harness.ts";
import { BINARY, busKernel, openClient, PATIENT, startServer, WITH_ROLES } from "./fixtures/bus-server.ts";
import { pluginOf } from "./kit.ts";

const ROOT = join(import.meta.dirname, "..");
const idOf = ({ id }) => id;
const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function serveLocal(project) {
  const serving = project.start(`POSTERN_NATS_SERVER=${BINARY} exec postern serve --nats local`);
  await serving.sees("Serving");
  const url = (role) => readFileSync(join(project.folder, ".postern", "nats", `${role}.url`), "utf8").trim();
  const serverPid = () => Number(execFileSync("pgrep", ["-P", `${serving.child.pid}`, "-f", "server.conf"]));
  return { serving, serverPid, url, as: url };
}

function isRunning(pid) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" }).startsWith("Z");
  } catch {
    return false;
  }
}

describe("postern serve --nats local", () => {
  test("a script is approved from a second process and watched from a third, across a killed server", async (t) => {
    const project = createProject(t, bank());
    const local = await serveLocal(project);
    const watcher = project.start(`exec postern events --follow --json --nats ${local.url("observer")}`);
    const caller = await openClient(local, "caller");
    const { executionId } = await caller.exec({
      code: `await tools.pay({ to: "ann" });
        for (let n = 0; n < 40; n++) await tools.nap({ ms: 20 });
        return await tools.pay({ to: "bob" })`,
    });
    const listed = await project.run("postern approvals --nats local");
    expect((await project.run(offered(listed.stdout, "allow"))).code).toBe(0);

    await watcher.sees('"tool":"nap"');
    process.kill(local.serverPid(), "SIGKILL");
    await local.serving.sees("being started again");
    await watcher.sees('"to":"bob"');
    expect((await project.run(`postern approvals allow --all --nats ${local.url("approver")}`)).code).toBe(0);
    expect(await caller.wait({ executionId })).toMatchObject({ value: { paid: "bob" } });
    await watcher.sees('"to":"done"');
    watcher.child.kill();

    const watched = jsonLines((await watcher.ended).stdout);
    expect(watched.map(({ seq }) => seq)).toEqual(watched.map((_, index) => index + 1));
    expect(watched).toEqual(jsonLines((await project.run("postern events --json")).stdout));
    expect(readFileSync(join(project.folder, "ledger.txt"), "utf8")).toBe("ann\nbob\n");
  });

  test("keeps its credentials private and the same, runs once per folder, and leaves no server behind", async (t) => {
    const project = createProject(t, bank());
    const first = await serveLocal(project);
    const url = first.url("caller");
    const modes = ["", "nats", "nats/caller.url", "nats/server.conf"].map(
      (path) => statSync(join(project.folder, ".postern", path)).mode & 0o077,
    );
    expect(modes).toEqual([0, 0, 0, 0]);
    expect(await project.run(`POSTERN_NATS_SERVER=${BINARY} postern serve --nats local`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("already"),
    });
    const orphan = first.serverPid();
    first.serving.child.kill("SIGKILL");
    await expect.poll(() => isRunning(orphan), PATIENT).toBe(false);

    const second = await serveLocal(project);
    const pid = second.serverPid();
    expect(second.url("caller")).toBe(url);
    second.serving.child.kill("SIGTERM");
    const { code, stdout, stderr } = await second.serving.ended;
    expect([code, stderr, isRunning(pid)]).toEqual([0, "", false]);
    expect(stdout).not.toContain(new URL(url).password);
  });

  test("says so when the server's program cannot be run", async (t) => {
    const outcome = await createProject(t, bank()).run("POSTERN_NATS_SERVER=./none postern serve --nats local");
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining("./none did not start") });
  });
});

test("serve refuses a prefix without --nats", async (t) => {
  const outcome = await createProject(t, bank()).run("postern serve --nats-prefix acme");
  expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining("go with --nats") });
});

test("runs, events and approvals take --nats, with credentials in the URL or the environment", async (t) => {
  const server = await startServer(WITH_ROLES);
  const { kernel } = await busKernel(server);
  const { runId, executionId } = await kernel.exec({ code: "await tools.pay({})" });
  const project = createProject(t);
  const as = (role, line) => project.run(`postern ${line} --nats ${server.as(role)}`);
  const [runs, shown, events, listed, refused] = await Promise.all([
    project.run(`NATS_USER=observer NATS_PASSWORD=observer postern runs --json --nats ${server.url}`),
    as("observer", `runs ${runId}`),
    as("observer", "events --json --channel tool"),
    as("approver", "approvals"),
    as("observer", "approvals"),
  ]);
  expect(JSON.parse(runs.stdout)).toEqual(await kernel.runs.list());
  expect(shown.stdout).toContain(executionId);
  expect(jsonLines(events.stdout)).toEqual(await kernel.events.list({ channel: "tool" }));
  expect(offered(listed.stdout, "allow")).toContain(`--nats ${server.url}`);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Permissions Violation") });
  expect(await as("caller", `runs cancel ${executionId}`)).toMatchObject({ code: 0 });
  expect(await kernel.approvals.pending()).toEqual([]);
  expect(existsSync(join(project.folder, ".postern"))).toBe(false);
});

describe("the examples", () => {
  const start = (project, server, role, name) =>
    project.start(`NATS_URL=${server.as(role)} exec node ${join(ROOT, "examples", name, `${name}.ts`)}`);

  test("the audit log, on the plain NATS client, records every event whole and goes on where it stopped", async (t) => {
    const server = await startServer(`max_payload: 8192\n${WITH_ROLES}`);
    const { kernel } = await busKernel(server);
    const project = createProject(t);
    const logged = () => jsonLines(readFileSync(join(project.folder, "audit.jsonl"), "utf8"));
    for (const text of ["short", "long".repeat(5000)]) {
      await kernel.call("note", { type: "chat_user", payload: { text } });
      const audit = start(project, server, "observer", "audit-log");
      await audit.sees("Following");
      await expect.poll(logged, PATIENT).toEqual(await kernel.events.list());
      audit.child.kill();
      expect(await audit.ended).toMatchObject({ code: 0, stderr: "" });
    }
  });

  test("the audit log waits for the first kernel, and goes on when the server loses all that it stored", async (t) => {
    const server = await startServer(WITH_ROLES);
    const project = createProject(t);
    const logged = () => new Set(jsonLines(readFileSync(join(project.folder, "audit.jsonl"), "utf8")).map(idOf));
    await start(project, server, "observer", "audit-log").sees("stream not found");
    const { kernel } = await busKernel(server);
    const expectNewRunLogged = async () => {
      await kernel.exec({ code: "1" });
      await expect.poll(logged, PATIENT).toEqual(new Set((await kernel.events.list()).map(idOf)));
    };
    await expectNewRunLogged();
    await server.kill();
    server.wipe();
    await server.start();
    await expectNewRunLogged();
  });

  test("the approval bot decides what is open and what comes, and leaves the rest", async (t) => {
    const server = await startServer(WITH_ROLES);
    const { kernel } = await busKernel(server);
    await kernel.load(pluginOf({ shop_refund: { effect: "write", execute: () => "refunded" } }, "shop"));
    const small = await kernel.call("shop_refund", { cents: 100 });
    const bot = start(createProject(t), server, "approver", "approval-bot");
    await bot.sees("Following");
    const middling = await kernel.call("shop_refund", { cents: 9000 });
    const huge = await kernel.call("shop_refund", { cents: 9e6 });
    await bot.sees("deny");
    expect(await kernel.wait({ executionId: small.executionId })).toMatchObject({ value: "refunded" });
    expect(await kernel.wait({ executionId: huge.executionId })).toMatchObject({ error: { code: "denied" } });
    expect(await kernel.approvals.pending()).toEqual(middling.approvals);
    bot.child.kill();
    expect(await bot.ended).toMatchObject({ code: 0, stderr: "" });
  });
});

function runModule(code) {
  return execFileSync(process.execPath, ["--input-type=module", "-e", code], { cwd: ROOT, timeout: 20_000 }).toString();
}

test("postern/client loads neither the kernel, SQLite nor the sandbox", () => {
  const loadedBy = (name) =>
    runModule(`import { registerHooks } from "node:module";
      const seen = new Set();
      registerHooks({ load(url, context, next) {
        const loaded = next(url, context);
        const text = url.startsWith("node:") ? url : \`\${loaded.source}\`;
        for (const [word] of text.matchAll(/node:sqlite|node:child_process|isolated-vm|function createKernel/g)) seen.add(word);
        return loaded;
      } });
      await import("${name}");
      console.log([...seen].join())`);
  expect(loadedBy("postern")).toContain("function createKernel");
  expect(loadedBy("postern/client").trim()).toBe("");
});

test("a host exits by itself after close, with NATS up or down", async () => {
  const server = await startServer();
  const host = `import { createKernel } from "postern"; import { nats } from "postern/nats";
    const kernel = await createKernel({ dataDir: ":memory:", plugins: [nats({ servers: "${server.url}" })] });
    console.log((await kernel.exec({ code: "return 7" })).value);
    await kernel.close();`;
  expect(runModule(host)).toBe("7\n");
  await server.kill();
  expect(runModule(host)).toBe("7\n");
});
