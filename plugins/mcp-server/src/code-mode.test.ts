import { PosternError } from "@postern/kernel";
import { preview } from "@postern/preview";
import { describe, expect, test, vi } from "vitest";
import { BOB, call, choosing, connect, ERAS, startHost } from "./test-host.ts";

const PAY = { code: `await tools.note({ n: 1 }); await tools.pay({ to: "cy" }); return "paid"` };
const NOTED = [{ n: 1 }];
const PAID = [...NOTED, { to: "cy" }];

describe.each(ERAS)("protocol %s", (era) => {
  test("offers the two tools, and runs a script as the token's principal", async () => {
    const host = await startHost();
    const client = await connect(host, era);
    expect(client.getNegotiatedProtocolVersion()).toBe(era);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(["code_mode_exec", "code_mode_wait"]);
    expect(tools[0].description).toContain("Pay someone.");

    // The same script, once answered, runs again.
    const note = { code: "return tools.note({})" };
    expect(await call(client, note)).toEqual({ status: "completed", value: 1 });
    expect(await call(client, note)).toEqual({ status: "completed", value: 2 });
    expect(await host.kernel.runs.list({ principal: "ann" })).toHaveLength(2);

    const failed = await client.callTool({ name: "code_mode_exec", arguments: { code: "throw new Error('no')" } });
    expect(failed).toMatchObject({ isError: true, structuredContent: { error: { code: "script_error" } } });
    const empty = await client.callTool({ name: "code_mode_exec" });
    expect(empty).toMatchObject({ isError: true, structuredContent: { error: { code: "invalid_input" } } });
    await expect(client.callTool({ name: "pay", arguments: {} })).rejects.toMatchObject({ code: -32602 });
  });

  test("shows the person a plan, of which they may strike lines, and takes no line that is not there", async () => {
    const host = await startHost();
    await host.kernel.load(preview());
    const strikes = ["4", "2"];
    const person = vi.fn(() => ({ action: "accept", content: { decision: "allow_once", strike: strikes.shift() } }));
    const client = await connect(host, era, person);
    const code = "for (const n of [1, 2, 3]) await tools.pay({ n }).catch(() => {})";
    const { status, executionId } = await call(client, { code, preview: true });
    expect([status, host.written]).toEqual(["waiting", []]);
    expect((await call(client, { executionId })).status).toBe("completed");
    expect(host.written).toEqual([{ n: 1 }, { n: 3 }]);
    expect(person.mock.calls[0][0].message).toContain('2  pay {"n":2}');
  });

  test("shows the person the tool and its whole input, and does as they choose", async () => {
    const host = await startHost();
    const answers = [
      choosing("deny", "not today"),
      { action: "decline" },
      choosing("allow_once"),
      choosing("allow_forever"),
    ];
    const person = vi.fn(() => answers.shift());
    const client = await connect(host, era, person);
    const input = { to: "cy\u202e", memo: "x".repeat(5000) };
    const pay = { code: `return tools.pay(${JSON.stringify(input)})` };

    expect((await call(client, pay)).error).toMatchObject({
      code: "denied",
      message: expect.stringContaining("not today"),
    });
    expect((await call(client, pay)).error).toMatchObject({ code: "denied" });
    expect(host.written).toEqual([]);
    for (const value of [1, 2, 3]) expect(await call(client, pay)).toEqual({ status: "completed", value });
    expect(person).toHaveBeenCalledTimes(4);
    expect(await host.kernel.approvals.grants()).toMatchObject([{ principal: "ann", by: "ann (MCP elicitation)" }]);

    const [{ message, requestedSchema }] = person.mock.calls[0];
    expect(message).toMatch(/^Allow pay\?/);
    expect(message).not.toContain("\u202e");
    expect(message.match(/"memo"/g)).toHaveLength(1);
    expect(JSON.parse(message.split("\nInput: ")[1])).toEqual(input);
    expect(requestedSchema.properties.decision.enum).toEqual(["allow_once", "allow_forever", "deny"]);
  });

  test("a dismissal, or an answer that is no choice, leaves the approval open for the next wait", async () => {
    const host = await startHost();
    const answers = [{ action: "cancel" }, choosing("toString"), choosing("allow_once")];
    const client = await connect(host, era, () => answers.shift());
    const { executionId, ...first } = await call(client, PAY);
    expect(first).toMatchObject({ status: "waiting", reason: "approval", commandsForUser: expect.any(Object) });
    expect(await call(client, { executionId })).toMatchObject({ status: "waiting" });
    expect(await host.kernel.approvals.pending()).toHaveLength(1);
    expect(await call(client, { executionId })).toEqual({ status: "completed", value: "paid" });
    expect(host.written).toEqual(PAID);
  });

  test("carries a script through many approvals, side by side and one after another", async () => {
    const host = await startHost();
    const client = await connect(host, era, () => choosing("allow_once"));
    const code = `await Promise.all([1, 2, 3].map((n) => tools.pay({ n }))); for (let n = 4; n <= 15; n++) await tools.pay({ n })`;
    let result = await call(client, { code });
    while (result.status === "waiting") {
      expect(result.next).toContain("code_mode_wait, which asks them");
      expect(result.commandsForUser).toBeUndefined();
      result = await call(client, { executionId: result.executionId });
    }
    expect(result.status).toBe("completed");
    expect(host.written).toHaveLength(15);
  });

  test("without elicitation, says how to decide, and only that token can wait, even after a restart", async () => {
    const before = await startHost();
    const sneaky = { ...PAY, decision: "allow_once", approved: true, principal: "bob", onApproval: "allow_once" };
    const { executionId, commandsForUser } = await call(await connect(before, era), sneaky);
    const [approval] = await before.kernel.approvals.pending({ principal: "ann" });
    expect(commandsForUser.allow).toBe(`postern approvals allow ${approval.id}`);
    expect(before.written).toEqual(NOTED);
    await before.kernel.close();

    const host = await startHost({}, before.dataDir);
    const bob = await connect(host, era, () => choosing("allow_once"), BOB);
    expect((await call(bob, { executionId })).error.code).toBe("not_found");
    await host.kernel.approvals.decide(approval.id, "allow_once");
    expect(await call(await connect(host, era), { executionId })).toEqual({ status: "completed", value: "paid" });
    expect(host.written).toEqual([{ to: "cy" }]);
  });

  test("the commands for a write of unknown outcome name its attempt", async () => {
    const host = await startHost();
    const { kernel } = host;
    const execute = () => Promise.reject(new PosternError("outcome_unknown", "No answer."));
    const setup = (ctx) => ctx.tool({ name: "lost", description: "", input: { type: "object" }, execute });
    await kernel.load({ id: "lost", setup });
    const client = await connect(host, era, () => choosing("allow_once"));
    const { executionId } = await call(client, { code: "await tools.lost({})" });
    const [{ callId }] = await kernel.approvals.unresolved();
    await kernel.approvals.resolve(callId, { outcome: "retry" });
    const { commandsForUser } = await call(client, { executionId });
    expect(commandsForUser.retry).toBe(`postern approvals resolve ${callId} retry --attempt 2`);
  });

  test("an input too large to show whole is left to the command line", async () => {
    const person = vi.fn(() => choosing("allow_once"));
    const client = await connect(await startHost(), era, person);
    const result = await call(client, { code: `return tools.pay({ memo: "x".repeat(200_000) })` });
    expect(result).toMatchObject({ status: "waiting", commandsForUser: expect.any(Object) });
    expect(person).not.toHaveBeenCalled();
  });

  test("cancelling the request cancels the script, and the same script can then run afresh", async () => {
    const host = await startHost();
    const client = await connect(host, era);
    const stop = new AbortController();
    const script = { code: "await tools.stall({}); return tools.note({})" };
    const cancelled = call(client, script, stop.signal).catch(() => {});
    await expect.poll(() => host.stalled.length, { timeout: 10_000 }).toBe(1);
    stop.abort();
    await cancelled;
    await expect.poll(async () => (await host.kernel.runs.list())[0].state, { timeout: 10_000 }).toBe("failed");

    const again = call(client, script);
    await expect.poll(() => host.stalled.length, { timeout: 10_000 }).toBe(2);
    host.stalled[1]();
    expect(await again).toEqual({ status: "completed", value: 1 });
  });

  test("a call under way when the kernel closes is answered with its execution", async () => {
    const host = await startHost();
    const answer = call(await connect(host, era), { code: "await tools.stall({})" });
    await expect.poll(() => host.stalled.length, { timeout: 10_000 }).toBe(1);
    await host.kernel.close();
    expect(await answer).toMatchObject({ status: "waiting", executionId: expect.any(String) });
  });
});

test("a question is taken back when someone decides elsewhere", async () => {
  const host = await startHost();
  const shown = Promise.withResolvers();
  const client = await connect(host, "2025-11-25", (_, signal) => new Promise(() => shown.resolve(signal)));
  const answer = call(client, PAY);
  const signal = await shown.promise;
  await host.kernel.approvals.decide((await host.kernel.approvals.pending())[0].id, "allow_once");
  expect(await answer).toMatchObject({ value: "paid" });
  await expect.poll(() => signal.aborted).toBe(true);
});

test("a client that fails to ask still gets the execution's id", async () => {
  const client = await connect(await startHost(), "2025-11-25", () => Promise.reject(new Error("No window.")));
  expect(await call(client, PAY)).toMatchObject({ status: "waiting", executionId: expect.any(String) });
});
