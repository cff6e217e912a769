import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { agent } from "@postern/agent";
import { memory } from "@postern/memory";
import { nats } from "@postern/nats";
import { preview } from "@postern/preview";
import { repair } from "@postern/repair";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { RunLogs } from "../kernel/src/journal/run-logs.ts";
import { call, reaches, standIn } from "../plugins/agent/src/test-agent.ts";
import { Stream } from "../plugins/nats/src/cluster/stream.ts";
import { openNats, openObserver, publishedEvents, startHost } from "./cluster/kit.ts";
import { startProxy } from "./cluster/proxy.ts";
import { busKernel, openClient, openPlain, PATIENT, startServer, WITH_ROLES } from "./fixtures/bus-server.ts";
import { startServers } from "./fixtures/cluster-servers.ts";
import { readLedger } from "./fixtures/durable-bank.ts";
import { countingTo } from "./fixtures/durable-desk.ts";
import { nextEvent, openKernel, tempFolder } from "./kit.ts";

const PAY = 'return await tools.pay({ to: "ann" })';
const allowed = { policy: { allow: ["pay"] } };
const member = (server, options = {}, cluster = {}) => busKernel(server, { bus: { cluster }, ...options });
const at = (url) => ({ as: () => url });

async function storageOf(kernel) {
  const { promise, resolve } = Promise.withResolvers();
  await kernel.load({ id: "notes", setup: (ctx) => resolve(ctx.storage) });
  return promise;
}

describe("kernels as one", () => {
  test("prompts that two kernels get at once for one session run in turn, each after all before it", async () => {
    const server = await startServer();
    const model = await standIn(({ messages }) =>
      messages.flatMap(({ role, text }) => (role === "user" ? text : [])).join(""),
    );
    const bots = [0, 1].map(() => agent({ ...model.connection, mode: "regular" }));
    for (const bot of bots) await (await member(server)).kernel.load(bot);
    const sent = ["abcdef", "uvwxyz"];
    const results = await Promise.all(bots.flatMap((bot, n) => [...sent[n]].map((prompt) => bot.run({ prompt }))));
    const seen = results.map(({ response }) => response).sort();
    const order = seen.at(-1);
    expect(seen).toEqual([...order].map((_, n) => order.slice(0, n + 1)));
    expect([order.replace(/[u-z]/g, ""), order.replace(/[a-f]/g, "")]).toEqual(sent);
  });

  test("one starts, one decides, one waits, and the write is made once by a kernel that has the tool", async () => {
    const server = await startServer();
    const [first, second] = [await member(server), await member(server)];
    const toolless = await openKernel({ plugins: [nats({ servers: server.url, cluster: true })] });
    const { executionId, runId, approvals } = await first.kernel.exec({ code: PAY });
    await first.kernel.close();
    expect(await toolless.approvals.pending()).toEqual(approvals);
    await toolless.approvals.decide(approvals[0].id, "allow_forever");
    expect(await toolless.wait({ executionId })).toMatchObject({ status: "completed", value: 1 });
    expect(JSON.stringify(await toolless.events.list({ runId }))).not.toContain("is missing");
    expect([first.paid, second.paid]).toEqual([[], [{ to: "ann" }]]);

    expect(await second.kernel.exec({ code: PAY })).toMatchObject({ status: "completed" });
    await toolless.approvals.revoke((await toolless.approvals.grants())[0].id);
    expect(await second.kernel.exec({ code: PAY })).toMatchObject({ status: "waiting" });
    const [plain, stored] = [await openNats({ servers: server.url }), await toolless.events.list()];
    await expect.poll(() => publishedEvents(plain), PATIENT).toEqual(stored);
  });

  test("a run whose tool no kernel has is parked, until one that has it joins", async () => {
    const server = await startServer();
    const first = await member(server);
    const toolless = await openKernel({ plugins: [nats({ servers: server.url, cluster: true })] });
    const { executionId, runId, approvals } = await first.kernel.exec({ code: PAY });
    await first.kernel.close();
    await toolless.approvals.decide(approvals[0].id, "allow_once");
    expect(await toolless.wait({ executionId })).toMatchObject({ parked: "The tool pay is missing." });
    const { paid } = await member(server);
    await nextEvent(toolless, { runId, type: "execution_finished" });
    expect(paid).toHaveLength(1);
  });

  test("a kernel with a data folder takes no request on their prefix", async () => {
    const server = await startServer();
    const proxy = await startProxy(server.port);
    proxy.down();
    const early = await busKernel(at(proxy.url));
    await (await member(server)).kernel.close();
    await expect(busKernel(server)).rejects.toThrow(`The prefix "postern" is a cluster's`);
    for (const options of [{ resume: false }, { bus: { serve: false } }, { bus: { prefix: "other" } }])
      await busKernel(server, options);
    proxy.up();
    await expect.poll(() => early.logs.join(), PATIENT).toContain("No request is taken");
    await expect((await openPlain(server)).ask("postern.exec.local", { code: PAY })).rejects.toThrow(/no responders/i);
  });

  test("a cluster is refused after boot, and so is a lease that is too short", async () => {
    const servers = "nats://127.0.0.1:4222";
    await expect((await openKernel()).load(nats({ servers, cluster: true }))).rejects.toThrow("chosen at boot");
    expect(() => nats({ servers, cluster: { leaseMs: 10 } })).toThrow(/^nats\(\)\.cluster\.leaseMs must be >= 500\.$/);
  });

  test("a plan made on one is allowed on another, and repaired with its memory on a third", async () => {
    const server = await startServer();
    const [first, second, third] = await Promise.all([0, 1, 2].map(() => member(server)));
    for (const { kernel } of [first, second, third])
      for (const plugin of [preview(), repair(), memory()]) await kernel.load(plugin);
    const code = `await store.set("paying", "ann"); await tools.pay({ to: "ann" }); await tools.pay({ to: "bob" })`;
    const { executionId, approvals } = await first.kernel.exec({ code, preview: true });
    expect(approvals[0].plan).toMatchObject([{ input: { to: "ann" } }, { input: { to: "bob" } }]);
    await first.kernel.close();
    await second.kernel.approvals.decide(approvals[0].id, "allow_once", { strike: [1] });
    expect(await second.kernel.wait({ executionId })).toMatchObject({ error: { code: "denied" } });
    const again = { code: 'return await tools.pay({ to: await store.get("paying") })', repairs: executionId };
    expect(await third.kernel.exec(again)).toMatchObject({ status: "completed", value: 1 });
    expect(await second.kernel.exec(again)).toMatchObject({ error: { code: "conflict" } });
    expect([first, second, third].flatMap(({ paid }) => paid)).toEqual([{ to: "ann" }]);
  });

  test("values, events and toasts beyond max_payload cross between kernels", async () => {
    const server = await startServer("max_payload: 16384");
    const [first, second] = [await member(server), await member(server)];
    const client = await openClient(server);
    const toasts = client.events.toasts();
    await toasts.ready;
    const code = `const { input } = await tools.look({ text: "é".repeat(300_000) });
      await tools.note({ type: "chat_user", payload: { text: "x".repeat(40_000) } });
      await tools.note({ type: "toast", payload: { level: "info", message: "Hello" } });
      await tools.pay(input); return input.text.length`;
    const { executionId, approvals } = await second.kernel.exec({ code });
    expect((await toasts.next()).value.payload.message).toBe("Hello");
    await second.kernel.close();
    await first.kernel.approvals.decide(approvals[0].id, "allow_once");
    expect(await first.kernel.wait({ executionId })).toMatchObject({ value: 300_000 });
    expect(first.paid[0].text === "é".repeat(300_000)).toBe(true);
    expect((await client.events.follow({ type: "chat_user" }).next()).value.payload.text).toHaveLength(40_000);
  });

  test("a rolling restart under load drops no request", async () => {
    const server = await startServer();
    const { ask } = await openPlain(server);
    const everyMember = [await member(server, allowed), await member(server, allowed)];
    const code = `await new Promise((resolve) => setTimeout(resolve, 5)); ${PAY}`;
    let [sent, rolling] = [0, true];
    const load = Array.from({ length: 8 }, async () => {
      for (; rolling; sent++)
        expect(await ask("postern.exec.local", { code })).toMatchObject({ value: { status: "completed" } });
    });
    for (let n = 0; n < 3; n++) {
      await expect.poll(() => everyMember[n].paid.length, PATIENT).toBeGreaterThan(3);
      await everyMember[n].kernel.close();
      everyMember.push(await member(server, allowed));
    }
    rolling = false;
    await Promise.all(load);
    expect(everyMember.flatMap(({ paid }) => paid)).toHaveLength(sent);
    expect(everyMember.flatMap(({ logs }) => logs)).toEqual([]);
  });

  test("no role but the kernel's can read or write the store", async () => {
    const server = await startServer(WITH_ROLES);
    const { kernel } = await member(server);
    await kernel.exec({ code: PAY });
    const body = { last_by_subj: "postern.store.log.chain.*" };
    const get = "$JS.API.STREAM.MSG.GET.POSTERN_LOG";
    expect(await (await openPlain(server, "kernel")).ask(get, body)).toHaveProperty("message.data");
    for (const role of ["caller", "approver", "observer", "surface"]) {
      const { ask, nc } = await openPlain(server, role);
      const reads = ["LOG", "DATA"].flatMap((name) =>
        ["STREAM.MSG.GET", "CONSUMER.CREATE", "DIRECT.GET"].map((verb) => `$JS.API.${verb}.POSTERN_${name}`),
      );
      for (const subject of [...reads, "postern.store.log.chain.x"])
        await expect(ask(subject, body)).rejects.toThrow(/Permissions/);
      expect(`${await nc.subscribe("postern.store.echo.>").closed}`).toMatch(/Permissions/);
    }
    await expect(member(at(server.as("observer")))).rejects.toThrow(/Permissions/);
  });

  test("retention leaves nothing of finished runs, and a kernel that was away meanwhile catches up", async () => {
    const server = await startServer("max_payload: 16384");
    const proxy = await startProxy(server.port);
    const { kernel } = await member(server, { limits: { retentionMs: 1000 } });
    const away = await openObserver({ servers: proxy.url, cluster: true });
    proxy.down();
    const waiting = await kernel.exec({ code: PAY });
    const granting = await kernel.exec({
      code: 'await tools.look({ text: "x".repeat(200_000) }); await tools.pay({})',
    });
    await (await storageOf(kernel)).set("k", "y".repeat(50_000), { runId: granting.runId });
    await kernel.approvals.decide(granting.approvals[0].id, "allow_forever");
    for (let n = 0; n < 20; n++) await kernel.exec({ code: "return 1", idempotencyKey: `${n}`, sessionId: `s${n}` });
    const { jsm } = await openNats({ servers: server.url });
    const subjects = async (stream, subjects_filter) =>
      Object.keys((await jsm.streams.info(stream, { subjects_filter })).state.subjects ?? {});
    const runsLeft = async () => (await subjects("POSTERN_LOG", "*.*.*.chain.*")).length;
    await expect.poll(runsLeft, PATIENT).toBe(2);
    for (const kind of ["item", "part"]) expect(await subjects("POSTERN_DATA", `*.*.*.${kind}.>`)).toEqual([]);
    expect(await subjects("POSTERN_LOG", "*.*.*.belongs.*")).toEqual([]);

    proxy.up();
    expect(await away.runs.list()).toMatchObject([{ id: waiting.runId }]);
    expect(await away.approvals.grants()).toHaveLength(1);
    expect(await away.events.list({ sessionId: "default" })).toEqual(
      await kernel.events.list({ runId: waiting.runId }),
    );
    await away.approvals.decide((await away.approvals.pending())[0].id, "allow_once");
    expect(await kernel.wait({ executionId: waiting.executionId })).toMatchObject({ status: "completed" });
  });
});

describe("an acknowledgement that is lost", () => {
  async function behindProxy(cluster) {
    const server = await startServer();
    const proxy = await startProxy(server.port);
    return { proxy, server, ...(await member(at(proxy.url), allowed, cluster)) };
  }
  async function expectOneEnd(kernel, runId, status) {
    const events = await kernel.events.list({ runId });
    expect(events.map(({ seq }) => seq)).toEqual(countingTo(events.length));
    expect(events.filter(({ type }) => type === "execution_finished")).toMatchObject([{ payload: { status } }]);
  }

  test.each(['"intent"', '"ended"'])("of the record with %s goes unnoticed", async (text) => {
    const { proxy, kernel, paid } = await behindProxy({});
    const [result] = await Promise.all([kernel.exec({ code: PAY }), proxy.loseAnswerTo(text)]);
    expect([result.status, paid.length]).toEqual(["completed", 1]);
    await expectOneEnd(kernel, result.runId, "completed");
  });

  test("of an item changes nothing that its writer is told", async () => {
    const { proxy, kernel } = await behindProxy({});
    const storage = await storageOf(kernel);
    expect(await Promise.all([storage.add("k", "first"), proxy.loseAnswerTo("first")])).toContain("first");
    await Promise.all([storage.set("k", "second"), proxy.loseAnswerTo("second")]);
    expect(await storage.list()).toEqual([{ key: "k", value: "second" }]);
  });

  test("of a record is asked for again and again, with nobody waiting on its kernel", async () => {
    const { proxy, server, kernel, logs } = await behindProxy({ outageMs: 0 });
    const observer = await openObserver({ servers: server.url, cluster: true });
    const [{ runId }] = await Promise.all([
      kernel.exec({ code: PAY }),
      proxy.loseAnswerTo('"intent"', { staysDown: true }),
    ]);
    const failed = vi.spyOn(RunLogs.prototype, "failed");
    onTestFinished(() => failed.mockRestore());
    await expect.poll(() => failed.mock.calls.length, PATIENT).toBeGreaterThan(1);
    expect(logs.filter((line) => line.includes("could not be stored"))).toHaveLength(1);
    proxy.up();
    await nextEvent(observer, { runId, type: "execution_finished" });
  });

  test.each([
    ['"intent"', 0, "failed"],
    ['"ended"', 1, "completed"],
  ])("of the record with %s, in a long outage, is settled after it", async (text, writes, status) => {
    const { proxy, server, kernel, paid } = await behindProxy({ outageMs: 100 });
    const [result] = await Promise.all([kernel.exec({ code: PAY }), proxy.loseAnswerTo(text, { staysDown: true })]);
    expect(result.error).toMatchObject({ code: "storage_error", message: expect.stringContaining("wait on it") });
    proxy.up();
    const observer = await openObserver({ servers: server.url, cluster: true });
    const { executionId, runId } = result;
    const statusOn = (each) => each.wait({ executionId }).then((now) => now.status, String);
    for (const each of [kernel, observer]) await expect.poll(() => statusOn(each), PATIENT).toBe(status);
    await nextEvent(observer, { runId, type: "execution_finished" });
    expect(paid).toHaveLength(writes);
    await expectOneEnd(kernel, runId, status);
  });
});

describe("a kernel that stops", () => {
  async function openCluster() {
    const server = await startServer();
    const bus = { servers: server.url, cluster: { leaseMs: 1500 } };
    const ledger = join(tempFolder(), "ledger");
    return { bus, ledger, observer: await openObserver(bus) };
  }

  test("between its intent and its write makes no write when it wakes, and its successor asks", async () => {
    const { bus, ledger, observer } = await openCluster();
    const [paused, successor] = [startHost({ bus, ledger, stopAfterIntent: true }), startHost({ bus, ledger })];
    const answer = paused.ask("exec", { code: 'return await tools.note({ key: "a" })' });
    const { runId, payload } = await nextEvent(observer, { type: "tool_outcome_unknown" });
    expect(payload.reason).toMatch(/paused or cut off/);
    await observer.approvals.resolve(payload.callId, { outcome: "retry" });
    await nextEvent(observer, { runId, type: "execution_finished" });
    paused.signal("SIGCONT");
    expect(await answer).toMatchObject({ status: "completed", value: { receipt: "receipt-a" } });
    expect(await paused.end("SIGTERM")).toBe(0);
    expect(readLedger(ledger)).toMatchObject([{ pid: successor.pid }]);
  });

  test.each(["SIGKILL", "SIGSTOP"])("by %s in a model's turn has its agent run finished by another", async (signal) => {
    const { bus, ledger, observer } = await openCluster();
    let victim = null;
    // Each host asks for a model of its own name, so that the one who has the run at the second turn is known.
    const model = await standIn(({ model: name, messages }) => {
      const noted = messages.filter(({ role }) => role === "tool").length;
      if (noted !== 1 || victim) return [call("note", { key: "a" }), call("note", { key: "b" }), "Done."][noted];
      victim = hosts[name];
      victim.signal(signal);
      return call("note", { key: "stale" });
    });
    const hosts = ["0", "1"].map((name) => startHost({ bus, ledger, model: { ...model.connection, model: name } }));
    await hosts[1].ready;
    const answer = hosts[0].ask("prompt", { prompt: "Note it" });
    const { runId } = await nextEvent(observer, { type: "chat_user" });
    await reaches(observer, runId, "done");
    victim.signal("SIGCONT");
    if (signal === "SIGSTOP") expect(await answer).toMatchObject({ status: "completed", response: "Done." });
    await victim.ask("exec", { code: "return 1" });
    await victim.end("SIGTERM");
    const successor = hosts.find((host) => host !== victim);
    expect(readLedger(ledger)).toMatchObject([{ key: "a" }, { key: "b", pid: successor.pid }]);
  });
});

describe("the servers", () => {
  test("with three replicas let one racer win, and without a quorum nothing is written until it is back", async () => {
    const cluster = await startServers(3);
    onTestFinished(cluster.stop);
    const [patient, rival] = await Promise.all([0, 1].map((n) => member(at(cluster.urls.slice(n)))));
    const { kernel, paid } = await member(at(cluster.urls), allowed, { outageMs: 500 });
    const { jsm } = await openNats({ servers: cluster.urls });
    for (const name of ["LOG", "DATA", "EVENTS"])
      expect((await jsm.streams.info(`POSTERN_${name}`)).config.num_replicas).toBe(3);

    const { id: runId } = await patient.kernel.runs.start({ goal: "Race", maxSteps: 100 });
    const racers = [patient.kernel, rival.kernel];
    await Promise.all(racers.flatMap((each) => Array.from({ length: 15 }, () => each.runs.step(runId))));
    const steps = (await kernel.events.list({ runId, type: "run_updated" })).map(({ payload }) => payload.stepIndex);
    expect(steps).toEqual(countingTo(30));
    const storages = await Promise.all(racers.map(storageOf));
    for (let n = 0; n < 20; n++) {
      await storages[n % 2].set("k", n);
      expect(await storages[1 - (n % 2)].get("k")).toBe(n);
    }

    await Promise.all(cluster.servers.slice(1).map((server) => server.stop()));
    const refused = await kernel.exec({ code: PAY });
    expect(refused).toMatchObject({ status: "failed", error: { code: "storage_error" }, effects: [] });
    expect(refused.error.message).toContain("no quorum");
    await cluster.servers[1].start();
    const { executionId } = refused;
    await expect
      .poll(() => patient.kernel.wait({ executionId }).catch(String), { timeout: 60_000 })
      .toMatchObject({ error: { code: "storage_error" } });
    expect(paid).toEqual([]);
    // Each stream elects its own leader, and that kernel would not wait for the other's.
    await expect.poll(() => storages[0].get("k"), { timeout: 60_000 }).toBe(19);
    expect(await kernel.exec({ code: PAY })).toMatchObject({ status: "completed", value: 1 });
  }, 180_000);

  test("that are out of reach for longer than timeoutMs fail an execution, which is not left waiting", async () => {
    const server = await startServer();
    const { kernel } = await member(server, { ...allowed, limits: { timeoutMs: 300 } }, { outageMs: 300 });
    await server.kill();
    expect((await kernel.exec({ code: PAY })).error.message).toContain("no quorum");
  });

  test("that describe an old state of the log for a moment stop no kernel", async () => {
    const { kernel } = await member(await startServer(), allowed);
    await kernel.exec({ code: PAY });
    const state = vi.spyOn(Stream.prototype, "state").mockResolvedValue({ first_seq: 1, last_seq: 1 });
    onTestFinished(() => state.mockRestore());
    setTimeout(() => state.mockRestore(), 600);
    expect(await kernel.runs.list()).toHaveLength(1);
    expect(await kernel.exec({ code: PAY })).toMatchObject({ status: "completed", value: 2 });
  });

  test("that lose acknowledged records stop the kernels that knew of them", async () => {
    const { servers, urls, stop } = await startServers(1);
    onTestFinished(stop);
    const [server] = servers;
    const backup = tempFolder();
    const { kernel, paid } = await member(at(urls), allowed, { outageMs: 5000 });
    await server.stop("SIGTERM");
    cpSync(server.folder, backup, { recursive: true });
    await server.start();
    await kernel.exec({ code: PAY });
    await server.stop();
    rmSync(server.folder, { recursive: true });
    cpSync(backup, server.folder, { recursive: true });
    const [{ error }] = await Promise.all([kernel.exec({ code: PAY }), server.start()]);
    expect(error).toMatchObject({ code: "storage_error", message: expect.stringContaining("kernel again. This") });
    await expect(kernel.runs.list()).rejects.toThrow("has lost records");
    expect(paid).toHaveLength(1);
    expect(await (await member(at(urls), allowed)).kernel.exec({ code: PAY })).toMatchObject({ status: "completed" });
  });

  test("are refused if they are down, or if a stream would drop records", async () => {
    const server = await startServer();
    await (await member(server)).kernel.close();
    await (await openNats({ servers: server.url })).jsm.streams.update("POSTERN_LOG", { max_age: 1e15 });
    await expect(member(server)).rejects.toThrow("POSTERN_LOG drops old messages");
    await server.kill();
    await expect(member(server)).rejects.toThrow("none of its NATS servers answers");
  });
});
