import { headers } from "@nats-io/transport-node";
import { describe, expect, test } from "vitest";
import {
  busKernel,
  openClient,
  openPlain,
  PATIENT,
  STREAM,
  startServer,
  streamEvents,
  streamMessages,
  WITH_ROLES,
} from "./fixtures/bus-server.ts";

const DENIED = "Permissions Violation";

/** A caller's script waits for approval, with an input so large that the replies about it were stored in parts. */
async function setUp() {
  const server = await startServer(`max_payload: 16384\n${WITH_ROLES}`);
  const { kernel, paid } = await busKernel(server);
  const users = {};
  for (const user of ["kernel", "caller", "bob", "approver", "observer"]) users[user] = await openPlain(server, user);
  const waiting = await (await openClient(server, "caller")).exec({ code: 'await tools.pay({ x: "x".repeat(2e4) })' });
  await (await openClient(server, "approver")).approvals.pending();
  const decision = JSON.stringify({ id: waiting.approvals[0].id, decision: "allow_once" });

  async function expectUntouched() {
    // Each user's messages are handled in order, so once these are answered, the attempts before them have had their turn.
    for (const user of ["caller", "observer"]) await users[user].ask("$SRV.PING");
    await users.observer.jsm.streams.info(STREAM);
    const { id } = await kernel.runs.start({ goal: "mark" });
    await expect.poll(async () => (await streamEvents(users.kernel)).at(-1)?.runId, PATIENT).toBe(id);
    expect(await streamEvents(users.kernel)).toMatchObject((await kernel.events.list()).map(({ id }) => ({ id })));
    expect((await users.kernel.jsm.streams.info(STREAM)).created).toBe(created);
    expect(await kernel.approvals.pending()).toEqual(waiting.approvals);
    expect(await kernel.runs.list()).toHaveLength(2);
    expect(paid).toEqual([]);
  }
  const { created } = await users.kernel.jsm.streams.info(STREAM);
  return { server, ...users, waiting, decision, expectUntouched };
}

const TARGETS = [
  "postern.approvals.decide",
  "postern.exec.bob",
  "postern.events.default.run.tool.forged",
  `$JS.API.STREAM.PURGE.${STREAM}`,
  `$JS.API.STREAM.DELETE.${STREAM}`,
];

describe("an observer", () => {
  test("cannot decide, run, forge an event, or change the stream", async () => {
    const { server, observer, decision, expectUntouched } = await setUp();
    const changes = ["UPDATE", "MSG.DELETE"].map((verb) => `$JS.API.STREAM.${verb}.${STREAM}`);
    const others = ["postern.approvals.list", "postern.exec.local", "postern.toasts.a", "postern.parts.a.0"];
    for (const subject of [...TARGETS, ...changes, ...others, "$JS.API.STREAM.CREATE.MINE"]) {
      await expect(observer.ask(subject, decision), subject).rejects.toThrow(DENIED);
    }
    const client = await openClient(server, "observer");
    await expect(client.exec({ code: "1" })).rejects.toMatchObject({ code: "forbidden" });
    expect(await client.runs.list()).toHaveLength(1);
    await expectUntouched();
  });

  test("cannot have JetStream publish for it, by a reply subject or a deliver subject", async () => {
    const { observer, expectUntouched } = await setUp();
    const { consumers } = observer.jsm;
    await consumers.add(STREAM, { durable_name: "empty", ack_policy: "explicit", deliver_policy: "new" });
    for (const [index, reply] of TARGETS.entries()) {
      await consumers.add(STREAM, { durable_name: `full${index}`, ack_policy: "explicit" });
      observer.nc.publish(`$JS.API.CONSUMER.MSG.NEXT.${STREAM}.full${index}`, '{"batch":5}', { reply });
      observer.nc.publish(`$JS.API.CONSUMER.MSG.NEXT.${STREAM}.empty`, '{"batch":1,"no_wait":true}', { reply });
      observer.nc.publish(`$JS.ACK.${STREAM}.empty.1.1.1.1.0`, "+ACK", { reply });
      observer.nc.publish(`$JS.API.STREAM.INFO.${STREAM}`, "", { reply });
      observer.nc.publish("$JS.API.DIRECT.GET.POSTERN_PARTS.postern.parts.none.0", "", { reply });
      for (const deliver_group of [undefined, "postern"]) {
        const config = { deliver_subject: reply, deliver_group, ack_policy: "none", headers_only: true };
        // The server itself refuses to deliver into the stream that it reads.
        await consumers.add(STREAM, config).catch((error) => expect(error.message).toContain("cycle"));
      }
    }
    await expectUntouched();
  });

  test("hears none of the other roles' requests and replies", async () => {
    const { observer, bob, caller, approver } = await setUp();
    const heard = [];
    for (const { nc } of [observer, bob]) {
      nc.subscribe("_INBOX.>", { callback: (_, message) => heard.push(message.string()) });
      for (const subject of [">", "postern.exec.*", "_R_.>"]) {
        await expect(Array.fromAsync(nc.subscribe(subject))).rejects.toThrow(DENIED);
      }
    }
    expect(await caller.ask("postern.exec.local", { code: "return 1" })).toMatchObject({ ok: true });
    expect(await approver.ask("postern.approvals.grants")).toMatchObject({ ok: true });
    await Promise.all([observer.nc.flush(), bob.nc.flush()]);
    expect(heard).toEqual([]);
  });
});

describe("a caller", () => {
  test("can neither approve its own script, speak as another principal, nor read events", async () => {
    const { server, caller, bob, waiting, decision, expectUntouched } = await setUp();
    for (const subject of [...TARGETS, "postern.approvals.decide-many", "postern.cancel.bob", "postern.exec.*"]) {
      await expect(caller.ask(subject, decision), subject).rejects.toThrow(DENIED);
    }
    const { value } = await bob.ask("postern.cancel.bob", { executionId: waiting.executionId, principal: "local" });
    expect(value).toMatchObject({ error: { code: "not_found" } });
    const client = await openClient(server, "caller");
    await expect(client.events.follow().next()).rejects.toMatchObject({ code: "forbidden" });
    await expect(client.events.toasts().next()).rejects.toMatchObject({ code: "forbidden" });
    await expectUntouched();
  });

  test("cannot have the kernel or JetStream publish for it, by a reply subject", async () => {
    const { caller, decision, expectUntouched } = await setUp();
    await caller.ask("postern.transit.caller.local.mine.0", decision);
    for (const reply of TARGETS) {
      caller.nc.publish("postern.exec.local", "{", { reply });
      caller.nc.publish("$SRV.PING", "", { reply });
      for (const part of ["mine.0", "none.0"]) {
        caller.nc.publish(`$JS.API.DIRECT.GET.POSTERN_TRANSIT.postern.transit.caller.local.${part}`, "", { reply });
      }
    }
    await expectUntouched();
  });
});

test("a large value is read only by the role that it is for", async () => {
  const { kernel, caller, bob, observer, approver } = await setUp();
  const subjects = (await streamMessages(kernel, "POSTERN_TRANSIT")).map(({ subject }) => subject);
  const [callers, approvers] = ["caller.local", "approvals"].map((area) => subjects.find((it) => it.includes(area)));
  const read = ({ nc }, subject) =>
    nc.request(`$JS.API.DIRECT.GET.POSTERN_TRANSIT.${subject}`, "", { timeout: 10_000 });
  expect((await read(caller, callers)).string()).toContain("xxxx");
  expect((await read(approver, approvers)).string()).toContain("xxxx");
  for (const stranger of [bob, observer]) {
    for (const subject of [callers, approvers, "postern.transit.>", "postern.transit.*.*.*.*"]) {
      await expect(read(stranger, subject)).rejects.toThrow(DENIED);
    }
    for (const api of ["DIRECT.GET", "STREAM.MSG.GET", "CONSUMER.CREATE"]) {
      await expect(stranger.ask(`$JS.API.${api}.POSTERN_TRANSIT`, { seq: 1 })).rejects.toThrow(DENIED);
    }
  }
  const stolen = headers();
  stolen.set("Postern-Parts", `${callers.split(".").at(-2)} 1`);
  expect(await bob.ask("postern.exec.bob", "", { headers: stolen })).toMatchObject({ error: { code: "not_found" } });
});

test("an approver decides, and cannot run", async () => {
  const { approver, decision } = await setUp();
  await expect(approver.ask("postern.exec.local", { code: "1" })).rejects.toThrow(DENIED);
  expect(await approver.ask("postern.approvals.decide", decision)).toMatchObject({ value: { applied: true } });
});
