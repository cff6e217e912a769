import { readFileSync } from "node:fs";
import { join } from "node:path";
import { nats } from "@postern/nats";
import { expect, test } from "vitest";
import { bank, createProject } from "../cli/src/harness.ts";
import { call, openAgent, reaches, standIn } from "../plugins/agent/src/test-agent.ts";
import { obtainNatsServer } from "../scripts/nats-server.ts";
import { openNats, openObserver, publishedEvents } from "./cluster/kit.ts";
import { startProxy } from "./cluster/proxy.ts";
import { busKernel, PATIENT, startServer, WITH_ROLES } from "./fixtures/bus-server.ts";
import { nextEvent, openKernel, tempFolder } from "./kit.ts";

const TWO_PAYMENTS = 'const r = Math.random(); await tools.pay({ r }); await tools.pay({ to: "bob" }); return r';
const withoutCursor = (events) => events.map(({ cursor, ...event }) => event);

test("the command moves a paused script, which the cluster's config then shows, decides and finishes", async (context) => {
  const server = await startServer();
  const project = createProject(context, bank());
  const paused = JSON.parse((await project.run("postern run pay.js --json")).stdout);
  expect((await project.run("postern cluster move")).stderr).toContain("There is no cluster");
  project.write({
    "cluster.json": JSON.stringify({ plugins: ["./absent.js", ["nats", { servers: server.url, cluster: true }]] }),
  });
  const inCluster = (line) => project.run(`postern --config cluster.json ${line}`);
  expect(await inCluster("cluster move")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 run (1 unfinished)"),
  });
  expect((await project.run("postern runs")).stderr).toContain("was moved into a cluster");
  expect((await project.run(`postern cluster move --nats ${server.url}`)).stderr).toContain("cluster already");

  expect(JSON.parse((await inCluster("approvals --json")).stdout)).toMatchObject({ approvals: paused.approvals });
  expect(await inCluster(`approvals allow ${paused.approvals[0].id}`)).toMatchObject({ code: 0 });
  const serving = project.start(`exec postern serve --nats ${server.url} --cluster`);
  await nextEvent(await openObserver({ servers: server.url, cluster: true }), { type: "execution_finished" });
  expect(readFileSync(join(project.folder, "ledger.txt"), "utf8")).toBe("ann\n");
  serving.child.kill("SIGTERM");
  expect(await serving.ended).toMatchObject({ code: 0 });
  expect((await inCluster(`events --run ${paused.runId}`)).stdout).toContain("execution_finished");
}, 180_000);

test("a folder moves into the local server that lies in it, which then starts again", async (context) => {
  const project = createProject(context, bank());
  const paused = JSON.parse((await project.run("postern run pay.js --json")).stdout);
  async function whileServing(line) {
    const serving = project.start(
      `POSTERN_NATS_SERVER=${obtainNatsServer()} exec postern serve --port 0 --nats local --cluster`,
    );
    await serving.sees("Serving the cluster");
    const { stdout } = await project.run(`postern ${line} --nats local`);
    serving.child.kill("SIGTERM");
    await serving.ended;
    return stdout;
  }
  expect(await whileServing("cluster move")).toContain("1 run (1 unfinished)");
  expect(await whileServing("approvals")).toContain(paused.approvals[0].id);
}, 180_000);

test("a move that is cut short is finished by another, and nothing is done or published twice", async () => {
  const server = await startServer();
  const proxy = await startProxy(server.port);
  const dataDir = tempFolder();
  const embedded = await busKernel(server, { dataDir });
  const keyed = { code: "return Math.random()", idempotencyKey: "once" };
  const done = await embedded.kernel.exec(keyed);
  const { executionId, approvals } = await embedded.kernel.exec({ code: TWO_PAYMENTS });
  await embedded.kernel.approvals.decide(approvals[0].id, "allow_once");
  const paused = await embedded.kernel.wait({ executionId });
  const mover = nats({ servers: proxy.url, cluster: { outageMs: 0 } });
  await expect(mover.moveFolder(dataDir)).rejects.toThrow("A kernel is using");
  await embedded.kernel.close();
  const offBus = await openKernel({ dataDir, resume: false });
  await offBus.approvals.decide(paused.approvals[0].id, "allow_forever");
  const [events, grants] = [await offBus.events.list(), await offBus.approvals.grants()];
  await offBus.close();

  void proxy.loseAnswerTo('"intent"', { staysDown: true });
  await expect(mover.moveFolder(dataDir)).rejects.toThrow("out of reach");
  await expect(openKernel({ dataDir })).rejects.toThrow("cut short");
  const { kernel, paid } = await busKernel(server, { bus: { cluster: { leaseMs: 500 } }, limits: { timeoutMs: 1000 } });
  expect(await kernel.wait({ executionId })).toMatchObject({ status: "waiting" });
  proxy.up();
  expect(await mover.moveFolder(dataDir)).toEqual({ runs: 2, unfinished: 1, clashes: [] });

  await expect.poll(() => kernel.wait({ executionId }), PATIENT).toMatchObject({ value: embedded.paid[0].r });
  expect(paid).toEqual([{ to: "bob" }]);
  expect([await kernel.exec(keyed), await kernel.approvals.grants()]).toEqual([done, grants]);
  const stored = withoutCursor(await kernel.events.list());
  expect(stored.slice(0, events.length)).toEqual(withoutCursor(events));
  const plain = await openNats({ servers: server.url });
  await expect.poll(() => publishedEvents(plain).then(withoutCursor), PATIENT).toEqual(stored);
});

test("a move that is cut short names its cluster, and is finished into no other", async () => {
  const [server, other] = await Promise.all([startServer(WITH_ROLES), startServer()]);
  const proxy = await startProxy(server.port);
  const dataDir = tempFolder();
  const embedded = await busKernel(server, { dataDir });
  await embedded.kernel.exec({ code: TWO_PAYMENTS });
  await embedded.kernel.close();
  const move = (servers, prefix) => nats({ servers, prefix, cluster: { outageMs: 0 } }).moveFolder(dataDir);
  void proxy.loseAnswerTo('"asked"', { staysDown: true });
  await expect(move(proxy.url.replace("//", "//kernel:kernel@"), "prod")).rejects.toThrow("out of reach");

  const address = `(${new URL(proxy.url).host}, prefix "prod") was cut short`;
  await expect(openKernel({ dataDir })).rejects.toThrow(address);
  await expect(move(server.as("kernel"))).rejects.toThrow(address);
  await expect(move(other.url, "prod")).rejects.toThrow(address);
  expect(await (await openNats({ servers: other.url })).jsm.streams.names().next()).toEqual([]);
  const stranger = await openObserver({ servers: other.url, prefix: "prod", cluster: true });
  await expect(move(other.url, "prod")).rejects.toThrow(address);
  expect(await stranger.runs.list()).toEqual([]);
  expect(await move(server.as("kernel"), "prod")).toMatchObject({ runs: 1, unfinished: 1 });
});

test("an agent run that waits for approval goes on in the cluster, with its conversation", async () => {
  const server = await startServer();
  const dataDir = tempFolder();
  const model = await standIn([call("pay", { to: "ann" }), "Paid."]);
  const before = await openAgent(model, { kernel: { dataDir } });
  const { runId, approvals } = await before.bot.run({ prompt: "Pay Ann" });
  await before.kernel.close();
  const plugin = nats({ servers: server.url, cluster: true });
  const { kernel, paid } = await openAgent(model, { kernel: { plugins: [plugin] } });
  await plugin.moveFolder(dataDir);
  await kernel.approvals.decide(approvals[0].id, "allow_once");
  await reaches(kernel, runId, "done");
  expect([paid, model.requests.length]).toEqual([["ann"], 2]);
});

test("a folder with a run whose id the cluster has is refused, and stays usable", async () => {
  const server = await startServer();
  const dataDir = tempFolder();
  const plugin = nats({ servers: server.url, cluster: true });
  for (const options of [{ dataDir }, { plugins: [plugin] }]) {
    const kernel = await openKernel(options);
    await kernel.exec({ code: "return 1", runId: "nightly" });
    await kernel.close();
  }
  await expect(plugin.moveFolder(dataDir)).rejects.toThrow('another run "nightly"');
  expect(await (await openKernel({ dataDir })).runs.list()).toHaveLength(1);
});
