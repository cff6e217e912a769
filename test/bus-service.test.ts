import { headers } from "@nats-io/transport-node";
import { preview } from "@postern/preview";
import { repair } from "@postern/repair";
import { describe, expect, test } from "vitest";
import { busKernel, openClient, openPlain, startServer, take, WITH_ROLES } from "./fixtures/bus-server.ts";
import { pluginOf } from "./kit.ts";

const pay = 'return await tools.pay({ to: "ann" })';

const busError = (code, words) => ({ name: "BusError", code, message: expect.stringContaining(words) });

async function setUp() {
  const server = await startServer();
  return { server, ...(await busKernel(server)), plain: await openPlain(server), client: await openClient(server) };
}

describe("requests", () => {
  test("the plain NATS client runs a script, approves it and waits for it", async () => {
    const { plain, paid } = await setUp();
    const { value: waiting } = await plain.ask("postern.exec.ann", { code: pay });
    const { value: open } = await plain.ask("postern.approvals.list");
    expect(open).toMatchObject([{ id: waiting.approvals[0].id, principal: "ann", sessionId: "default" }]);
    expect(await plain.ask("postern.approvals.decide", { id: open[0].id, decision: "allow_once" })).toMatchObject({
      ok: true,
      value: { applied: true, by: "nats" },
    });
    const reply = await plain.ask("postern.wait.ann", { executionId: waiting.executionId });
    expect(reply).toMatchObject({ ok: true, value: { status: "completed" } });
    expect(paid).toEqual([{ to: "ann" }]);
  });

  test("a script is previewed, a line of its plan struck out, and its failure repaired", async () => {
    const { kernel, client, paid } = await setUp();
    const code = 'for (const to of ["ann", "bob"]) await tools.pay({ to })';
    await expect(client.exec({ code, preview: true })).rejects.toMatchObject(busError("invalid_input", "not loaded"));
    await Promise.all([kernel.load(preview()), kernel.load(repair())]);
    const { executionId } = await client.exec({ code, preview: true });
    const [{ id, plan }] = await client.approvals.pending();
    expect(plan).toHaveLength(2);
    await client.approvals.decide(id, "allow_once", { strike: [1] });
    expect((await client.wait({ executionId })).error.code).toBe("denied");
    expect((await client.exec({ code, repairs: executionId })).approvals).toMatchObject([{ input: { to: "bob" } }]);
    expect(paid).toEqual([{ to: "ann" }]);
  });

  test("the principal is the subject's, whatever the body says", async () => {
    const { plain, client } = await setUp();
    const code = "return (await tools.look({})).principal";
    expect((await plain.ask("postern.exec.ann", { code, principal: "bob" })).value.value).toBe("ann");
    expect((await client.exec({ code, principal: "zoë.>" })).value).toBe("zoë.>");
    for (const token of ["%61nn", "%zz", "ë", "~0"]) {
      expect(await plain.ask(`postern.exec.${token}`, { code })).toMatchObject({ error: { code: "invalid_input" } });
    }
  });

  test("an execution and its run are found only by their own principal and session", async () => {
    const { client } = await setUp();
    const owner = { principal: "ann", sessionId: "s" };
    const { executionId, runId } = await client.exec({ code: pay, ...owner });
    for (const stranger of [{ principal: "ann" }, { principal: "bob", sessionId: "s" }, { sessionId: "s" }]) {
      const results = [
        await client.wait({ executionId, ...stranger }),
        await client.cancel({ executionId, ...stranger }),
        await client.exec({ code: "1", runId, ...stranger }),
      ];
      expect(results.map(({ error }) => error?.code)).toEqual(["not_found", "not_found", "not_found"]);
    }
    expect(await client.cancel({ executionId, ...owner })).toMatchObject({ error: { code: "cancelled" } });
  });

  test("a malformed request gets an error that names the fault", async () => {
    const { plain } = await setUp();
    const parts = (value) => {
      const fields = headers();
      fields.set("Postern-Parts", value);
      return { headers: fields };
    };
    const cases = [
      ["exec.ann", "{", "invalid_input", "not JSON"],
      ["exec.ann", "null", "invalid_input", "object"],
      ["exec.ann", "[]", "invalid_input", "object"],
      ["exec.ann", "", "invalid_input", "code is required"],
      ["exec.ann", { code: "1", sesionId: "s" }, "invalid_input", "sesionId"],
      ["exec.ann", { code: "1", onApproval: 1 }, "invalid_input", "onApproval"],
      ["exec.ann", { code: "1", sessionId: "\0" }, "invalid_input", "sessionId"],
      ["wait.ann", { executionId: "x", sessionId: null }, "invalid_input", "sessionId"],
      ["approvals.decide", { id: "x", decision: "yes" }, "invalid_input", "allow_once"],
      ["approvals.decide", { id: "x", decision: "deny" }, "not_found", "no approval"],
      ["runs.list", { limit: -1 }, "invalid_input", "limit"],
      ["exec.ann", "", "invalid_input", "Postern-Parts", parts("*.> 1")],
      ["exec.ann", "", "not_found", "no part", parts("missing 1")],
    ];
    for (const [subject, body, code, words, options] of cases) {
      const reply = await plain.ask(`postern.${subject}`, body, options);
      expect(reply).toEqual({ ok: false, error: { code, message: expect.stringContaining(words) } });
    }
    const latin1 = await plain.nc.request("postern.exec.ann", Buffer.from('{"code":"return `é`"}', "latin1"));
    expect(latin1.json().error).toEqual({ code: "invalid_input", message: expect.stringContaining("UTF-8") });
  });

  test("the client reaches runs, grants and unknown outcomes", async () => {
    const server = await startServer();
    const { kernel } = await busKernel(server, { limits: { toolTimeoutMs: 300 } });
    await kernel.load(pluginOf({ hang: { effect: "write", execute: () => new Promise(() => {}) } }, "more"));
    const client = await openClient(server);
    const { executionId, runId, approvals } = await client.exec({ code: "return await tools.hang({})" });
    await client.approvals.decideMany([approvals[0].id], "allow_forever", { by: "ann" });
    expect(await client.wait({ executionId })).toMatchObject({ reason: "outcome_unknown" });
    const [{ callId, attempt }] = await client.approvals.unresolved({ runId });
    const ofAnother = client.approvals.resolve(callId, { outcome: "retry", attempt: attempt + 1 });
    await expect(ofAnother).rejects.toMatchObject({ code: "conflict" });
    await client.approvals.resolve(callId, { outcome: "done", attempt, value: 7 });
    expect(await client.wait({ executionId })).toMatchObject({ value: 7 });
    const [grant] = await client.approvals.grants();
    expect(grant).toMatchObject({ by: "ann", tool: "hang" });
    expect([await client.approvals.revoke(grant.id), await client.approvals.revoke(grant.id)]).toEqual([true, false]);
    expect(await client.runs.list({ state: "done" })).toEqual([await client.runs.get(runId)]);
    expect(await client.runs.get("none")).toBeUndefined();
  });

  test("it is a NATS service, with endpoints and counts", async () => {
    const { plain } = await setUp();
    await plain.ask("postern.exec.ann", "{");
    const ping = await plain.ask("$SRV.PING");
    expect(ping).toMatchObject({ type: "io.nats.micro.v1.ping_response", name: "postern" });
    const { endpoints } = await plain.ask("$SRV.INFO.postern");
    expect(endpoints).toContainEqual({ name: "exec", subject: "postern.exec.*", queue_group: "postern" });
    const stats = await plain.ask(`$SRV.STATS.postern.${ping.id}`);
    expect(stats.endpoints[0]).toMatchObject({ name: "exec", num_requests: 1, num_errors: 1 });
  });

  test("a reply subject that is no inbox gets nothing, even on a server without permissions", async () => {
    const { plain, kernel } = await setUp();
    const seen = [];
    plain.nc.subscribe("elsewhere", { callback: (_, message) => seen.push(message) });
    for (const subject of ["postern.exec.ann", "postern.approvals.list", "$SRV.PING", "$SRV.STATS"]) {
      plain.nc.publish(subject, '{"code":"1"}', { reply: "elsewhere" });
    }
    const { value } = await plain.ask("postern.exec.ann", { code: "2" });
    expect(seen).toEqual([]);
    expect(await kernel.runs.list()).toMatchObject([{ id: value.runId }]);
  });

  test("a request under way is answered when the kernel closes", async () => {
    const { client, kernel } = await setUp();
    const result = client.exec({ code: "await tools.look({}); await new Promise((r) => setTimeout(r, 15000))" });
    await take(client.events.follow({ type: "tool_call_finished" }), 1);
    await kernel.close();
    expect(await result).toMatchObject({ status: "waiting" });
  });

  test("the client says whether a failed request may have been taken", async () => {
    const server = await startServer(WITH_ROLES);
    const client = await openClient(server, "caller", { patienceMs: 100 });
    await expect(client.exec({ code: "1" })).rejects.toMatchObject({ code: "unavailable" });
    const { kernel } = await busKernel(server);
    const result = client.exec({ code: "await new Promise((r) => setTimeout(r, 15000))" }).catch((error) => error);
    await take(kernel.events.follow(), 1);
    await server.kill();
    expect(await result).toMatchObject({ code: "no_answer" });
    await client.close();
    await expect(client.exec({ code: "1" })).rejects.toMatchObject({ code: "closed" });
  });
});

describe("the client", () => {
  test("says that nothing was sent once the kernel has gone, and reaches the next one", async () => {
    const server = await startServer(WITH_ROLES);
    const { kernel } = await busKernel(server);
    const client = await openClient(server, "caller", { patienceMs: 1000, timeoutMs: 10_000 });
    await client.exec({ code: "1" });
    await kernel.close();
    await expect(client.exec({ code: "1" })).rejects.toMatchObject({ code: "unavailable" });
    await busKernel(server);
    expect(await client.exec({ code: "return 2" })).toMatchObject({ value: 2 });
  });

  test("refuses a request that would not arrive as it was given", async () => {
    const { client, kernel } = await setUp();
    const cases = [
      [() => client.exec({ code: pay, onApproval: () => "deny" }), "onApproval"],
      [() => client.exec({ code: "1", principal: "\ud800" }), "principal must"],
      [() => client.exec({ code: "1", principal: "語".repeat(60) }), "principal must"],
      [() => client.exec(), "code is required"],
      [() => client.approvals.resolve("call", { outcome: "done", value: 1n }), "BigInt"],
    ];
    for (const [ask, words] of cases) {
      await expect(ask()).rejects.toMatchObject(busError("invalid_input", words));
    }
    expect(await kernel.runs.list()).toEqual([]);
  });

  test("names a wrong option or filter", async () => {
    const { server, client } = await setUp();
    const differing = [`nats://a:a@127.0.0.1:${server.port}`, `nats://b:b@127.0.0.1:${server.port}`];
    const options = [{ prefx: "a" }, { prefix: "A" }, { timeoutMs: 0 }, { timeoutMs: 2 ** 31 }, { servers: differing }];
    for (const wrong of options) {
      const [name] = Object.keys(wrong);
      await expect(openClient(server, undefined, wrong)).rejects.toMatchObject(busError("invalid_config", name));
    }
    for (const wrong of [{ session: "s" }, { sessionId: "" }, { runId: "\ud800" }, { after: "3" }, { durable: "." }]) {
      const [name] = Object.keys(wrong);
      for (const method of ["list", "stored", "follow", "toasts"]) {
        const attempt = Promise.try(() => client.events[method](wrong));
        await expect(attempt).rejects.toMatchObject(busError("invalid_input", name));
      }
    }
  });

  test("lists events once NATS is back, for as long as its patience lasts", async () => {
    const { server, kernel } = await setUp();
    const patient = await openClient(server, undefined, { patienceMs: 20_000 });
    const hasty = await openClient(server, undefined, { patienceMs: 0 });
    await kernel.exec({ code: "1" });
    const stored = await kernel.events.list();
    await take(patient.events.follow(), stored.length);
    await server.kill();
    await expect(hasty.events.list()).rejects.toMatchObject({ code: "unavailable" });
    const [listed] = await Promise.all([patient.events.list(), server.start()]);
    expect(listed).toEqual(stored);
    await patient.close();
    await expect(patient.events.list()).rejects.toMatchObject({ code: "closed" });
  });
});

describe("values above max_payload", () => {
  test("cross in requests, replies, events and toasts, within each role's permissions", async () => {
    const server = await startServer(`max_payload: 8192\n${WITH_ROLES}`);
    const { kernel, paid } = await busKernel(server);
    const [caller, approver, observer] = await Promise.all(
      ["caller", "approver", "observer"].map((role) => openClient(server, role)),
    );
    const toasts = observer.events.toasts();
    await toasts.ready;
    const text = "é😀x".repeat(4000);
    const { executionId, runId, approvals } = await caller.exec({
      code: `const text = "${text}";
        await tools.note({ type: "chat_user", payload: { text } });
        await tools.note({ type: "toast", payload: { level: "info", message: text } });
        await tools.pay({ text });
        return text`,
    });
    expect(approvals).toMatchObject([{ input: { text } }]);
    expect(await approver.approvals.pending()).toEqual(approvals);
    expect(await approver.approvals.pending({ callId: approvals[0].id })).toEqual([approvals[0]]);
    expect(await approver.approvals.pending({ callId: "another" })).toEqual([]);
    await approver.approvals.decide(approvals[0].id, "allow_once", { reason: "😀".repeat(1900) });
    expect(await caller.wait({ executionId })).toMatchObject({ value: text });
    expect(paid).toEqual([{ text }]);
    const stored = await kernel.events.list({ runId });
    expect(stored).toContainEqual(expect.objectContaining({ payload: expect.objectContaining({ text }) }));
    expect(await take(observer.events.follow({ runId }), stored.length)).toEqual(stored);
    expect(await take(toasts, 1)).toMatchObject([{ payload: { message: text } }]);
  });

  test("of several megabytes cross a server with default settings", async () => {
    const { client } = await setUp();
    const { approvals } = await client.exec({ code: 'await tools.pay({ text: "x".repeat(5e6) })' });
    expect(approvals[0].input.text).toHaveLength(5e6);
  });
});
