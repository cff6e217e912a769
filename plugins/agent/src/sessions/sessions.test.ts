import { PosternError } from "@postern/kernel";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { AgentService, Api } from "../index.ts";
import { Transcript } from "../loop/transcript.ts";
import { usageOf } from "../model/replies.ts";
import { call, openAgent, outputsSeen, reaches } from "../test-agent.ts";
import { Queue } from "./queue.ts";
import { Worker } from "./worker.ts";

const pay = (to: string) => call("pay", { to });

describe.each<Api>(["responses", "chat"])("over %s", (api) => {
  test("one call is approved and the next denied: each gets one output, and the denial its reason", async () => {
    const { bot, kernel, model, paid } = await openAgent([pay("ann"), pay("bob"), "Paid one."], { api });
    const first = await bot.run({ prompt: "Pay" });
    const { runId } = first;
    expect(first).toMatchObject({ status: "waiting_for_approval", stopReason: "approval", response: "" });
    expect(await kernel.runs.get(runId)).toMatchObject({ state: "blocked" });
    expect((await bot.wait({ runId })).approvals).toEqual(first.approvals);
    expect(model.requests).toHaveLength(1);

    await kernel.approvals.decide(first.approvals[0]?.id ?? "", "allow_once");
    const second = await bot.wait({ runId });
    await kernel.approvals.decide(second.approvals[0]?.id ?? "", "deny", { reason: "Not Bob." });
    await reaches(kernel, runId, "done");
    expect(outputsSeen(model)).toEqual(['{"receipt":1}', expect.stringContaining("Not Bob.")]);
    expect(paid).toEqual(["ann"]);
    for (const { id } of [...first.approvals, ...second.approvals]) expect(model.requests[2]?.body).not.toContain(id);
  });

  test("a prompt sent while a run is blocked waits its turn, and then sees the whole history", async () => {
    const { bot, kernel, model } = await openAgent([pay("ann"), "Paid.", "Welcome."], { api });
    const first = await bot.run({ prompt: "Pay" });
    const second = await bot.run({ prompt: "Thanks" });
    expect(second).toMatchObject({
      status: "waiting_for_approval",
      blockedBy: first.runId,
      approvals: first.approvals,
    });
    await kernel.approvals.decide(first.approvals[0]?.id ?? "", "allow_once");
    await reaches(kernel, second.runId, "done");
    expect(model.requests[2]?.messages.map(({ text }) => text)).toEqual([
      "Pay",
      "",
      '{"receipt":1}',
      "Paid.",
      "Thanks",
    ]);
  });

  test("cancelling a blocked run withdraws its approval, and gives its call an output", async () => {
    const { bot, kernel, model, paid } = await openAgent([pay("ann"), "Fine."], { api });
    const { runId } = await bot.run({ prompt: "Pay" });
    expect(await bot.cancel({ runId })).toMatchObject({ status: "failed", stopReason: "cancelled" });
    expect(await kernel.approvals.pending()).toEqual([]);
    expect(await bot.run({ prompt: "Never mind" })).toMatchObject({ response: "Fine." });
    expect(outputsSeen(model)).toEqual([expect.stringContaining("cancelled")]);
    expect(paid).toEqual([]);
  });
});

test("onApproval decides inline, is asked once for each, and may leave one open", async () => {
  const turn = { calls: ["ann", "bob", "cy"].map((to) => ({ name: "pay", arguments: { to } })) };
  const { bot, paid } = await openAgent([turn, "Done."]);
  let asked = 0;
  const first = await bot.run({
    prompt: "Pay",
    onApproval({ input }) {
      asked++;
      return (input as { to: string }).to === "bob" ? undefined : "allow_once";
    },
  });
  expect(first.approvals).toMatchObject([{ input: { to: "bob" } }]);
  expect(asked).toBe(3);
  expect(await bot.wait({ runId: first.runId, onApproval: () => "allow_once" })).toMatchObject({ response: "Done." });
  expect(paid.sort()).toEqual(["ann", "bob", "cy"]);
});

test("a script pauses for approval and goes on, and an approved tool's error reaches the model", async () => {
  const code = 'await tools.pay({ to: "ann" }); await tools.broken({})';
  const setup = { mode: "code-namespace", kernel: { policy: { ask: ["broken"] } } } as const;
  const { bot, model, paid } = await openAgent([call("code_mode_exec", { code }), "Half done."], setup);
  expect(await bot.run({ prompt: "Pay", onApproval: () => "allow_once" })).toMatchObject({ modelTurns: 2 });
  expect(JSON.parse(outputsSeen(model)[0] ?? "")).toMatchObject({
    error: { message: expect.stringContaining("quota reached") },
    effects: [{ tool: "pay", status: "done" }],
  });
  expect(paid).toEqual(["ann"]);
});

test("an unknown outcome blocks the run until it is resolved", async () => {
  const wire = {
    effect: "write",
    execute: () => Promise.reject(new PosternError("outcome_unknown", "Lost.")),
  } as const;
  const setup = { moreTools: { wire }, kernel: { policy: { allow: ["wire"] } } };
  const { bot, kernel, model } = await openAgent([call("wire"), "Sent."], setup);
  const { runId, status, stopReason, unresolved } = await bot.run({ prompt: "Wire" });
  expect([status, stopReason]).toEqual(["waiting_for_approval", "outcome_unknown"]);
  await kernel.approvals.resolve(unresolved[0]?.callId ?? "", { outcome: "done", value: "R-1" });
  await reaches(kernel, runId, "done");
  expect(outputsSeen(model)).toEqual(["R-1"]);
});

test("an approval that expires is a denial, and the run goes on by itself", async () => {
  const { bot, kernel, model } = await openAgent([pay("ann"), "Too late."], {
    kernel: { limits: { approvalTtlMs: 50 } },
  });
  await reaches(kernel, (await bot.start({ prompt: "Pay" })).runId, "done");
  expect(outputsSeen(model)).toEqual([expect.stringContaining("denied")]);
});

test("prompts of one session run in turn, and other sessions beside them", async () => {
  const other = Promise.withResolvers<void>();
  const { bot } = await openAgent(async ({ messages }) => {
    await (messages[0]?.text === "x" ? other.resolve() : other.promise);
    return messages.flatMap(({ role, text }) => (role === "user" ? text : [])).join("");
  });
  const results = await Promise.all([
    ...[..."abc"].map((prompt) => bot.run({ prompt })),
    bot.run({ prompt: "x", principal: "bob" }),
  ]);
  expect(results.map(({ response }) => response)).toEqual(["a", "ab", "abc", "x"]);
});

test("the end of a run does not wake those who wait behind it", async () => {
  const queued = Promise.withResolvers<string>();
  const { bot } = await openAgent(() => queued.promise);
  const ask = vi.spyOn(Worker.prototype, "ask");
  onTestFinished(() => ask.mockRestore());
  const runs = await Promise.all(Array.from({ length: 30 }, () => bot.start({ prompt: "Hi" })));
  queued.resolve("Hi.");
  for (const { result } of runs) expect(await result).toMatchObject({ response: "Hi." });
  expect(ask).toHaveBeenCalledTimes(runs.length);
});

test("a move that a former holder makes at the same moment does not fail the run", async () => {
  const { bot, kernel } = await openAgent([call("read"), "Done."]);
  const { move } = kernel.runs;
  const twice = vi.spyOn(kernel.runs, "move").mockImplementation(async (runId, state) => {
    if (state === "asking") await move(runId, state);
    return move(runId, state);
  });
  expect(await bot.run({ prompt: "Read" })).toMatchObject({ status: "completed", response: "Done." });
  expect(twice).toHaveBeenCalledWith(expect.any(String), "asking");
});

test("a run that is pruned as its turn comes fails nobody behind it", async () => {
  const { bot } = await openAgent(["Hi."]);
  const pruned = { runId: "pruned", principal: "local", sessionId: "default" };
  const first = vi.spyOn(Queue.prototype, "first").mockResolvedValueOnce(pruned).mockResolvedValueOnce(pruned);
  onTestFinished(() => first.mockRestore());
  expect(await bot.run({ prompt: "Hi" })).toMatchObject({ response: "Hi." });
});

test("a run that is pruned before its result is read says so", async () => {
  const answer = Promise.withResolvers<string>();
  const { bot, kernel } = await openAgent(() => answer.promise);
  const { result } = await bot.start({ prompt: "Hi" });
  const { get } = kernel.runs;
  vi.spyOn(kernel.runs, "get").mockImplementation((id) =>
    get(id).then((run) => (run?.state === "done" ? undefined : run)),
  );
  answer.resolve("Hi.");
  await expect(result).rejects.toMatchObject({ code: "not_found", message: expect.stringContaining("retentionMs") });
});

test("a queued prompt can be cancelled while the one ahead is under way", async () => {
  const { bot } = await openAgent(() => ({ fault: "silence" }));
  await bot.start({ prompt: "Slow" });
  const { runId, result } = await bot.start({ prompt: "Queued" });
  await bot.cancel({ runId });
  expect(await result).toMatchObject({ stopReason: "cancelled", modelTurns: 0 });
});

test("a run is not found by another owner, and one that has ended keeps its result", async () => {
  const { bot, kernel } = await openAgent(["Hi."]);
  const result = await bot.run({ prompt: "Hi", principal: "ann" });
  const { runId } = result;
  await expect(bot.wait({ runId, principal: "bob" })).rejects.toMatchObject({ code: "not_found" });
  await expect(bot.cancel({ runId, sessionId: "other" })).rejects.toMatchObject({ code: "not_found" });
  await expect(bot.wait({ runId: (await kernel.runs.start({ goal: "" })).id })).rejects.toThrow(/no agent run/);
  expect(await bot.cancel({ runId })).toEqual(result);
});

test("a blocked run is held by nobody, and a subscriber hears it go on", async () => {
  let service: AgentService | undefined;
  const user = { id: "user", dependsOn: ["agent"], setup: (ctx) => (service = ctx.service("agent")) };
  const { bot, kernel } = await openAgent([pay("ann"), "Paid"], { kernel: { plugins: [user] } });
  const heard: string[] = [];
  const { runId, approvals } = await bot.run({ prompt: "Pay" });
  const hold = await kernel.runs.hold(runId);
  expect(hold).toBeDefined();
  await hold?.release();
  service?.subscribe({ onDelta: ({ type }) => heard.push(type) });
  await kernel.approvals.decide(approvals[0]?.id ?? "", "allow_once");
  await reaches(kernel, runId, "done");
  expect(heard).toEqual(["tool_result", "text"]);
});

test("unloading mid-turn leaves nothing behind, and loading again continues the run", async () => {
  const asked = Promise.withResolvers<void>();
  const { bot, kernel } = await openAgent(({ index }) => {
    asked.resolve();
    return index > 0 ? "Back." : { fault: "silence" };
  });
  const { runId, result } = await bot.start({ prompt: "Hi" });
  await asked.promise;
  await kernel.unload("agent");
  await expect(result).rejects.toMatchObject({ code: "closed" });
  expect(kernel.inspect()).toMatchObject({ hooks: [], services: [], eventTypes: [] });
  await kernel.load(bot);
  await reaches(kernel, runId, "done");
});

test("a session's unfinished runs are listed in turn, for their owner alone", async () => {
  const { bot } = await openAgent(["Hi.", pay("ann")]);
  const results = [];
  for (const prompt of ["Hi", "Pay", "Thanks"]) results.push(await bot.run({ prompt }));
  expect(await bot.unfinished()).toEqual(results.slice(1).map(({ runId }) => runId));
  expect(await bot.unfinished({ principal: "bob" })).toEqual([]);
});

test("a prompt whose claim loses is dropped, and the run that stands is carried on even if it was never queued", async () => {
  const { bot, kernel, model } = await openAgent(["Once."]);
  const claimed = Promise.withResolvers();
  // As if its kernel had died just after the claim, the first run stays stored and unheld.
  const { hold } = kernel.runs;
  kernel.runs.hold = async (runId) => {
    kernel.runs.hold = hold;
    return { release: async () => void runId };
  };
  const dead = Promise.withResolvers();
  const first = bot.start({ prompt: "Go", claim: (runId) => claimed.resolve(runId) ?? dead.promise });
  const runId = await claimed.promise;
  expect(await bot.wait({ runId })).toMatchObject({ runId, response: "Once." });
  dead.reject(new Error("died"));
  await expect(first).rejects.toThrow("died");

  expect(await bot.run({ prompt: "Go", claim: async () => runId })).toMatchObject({ runId, messages: ["Once."] });
  expect(model.requests).toHaveLength(1);
  expect((await kernel.runs.list()).map(({ state }) => state)).toEqual(["failed", "done"]);
});

test("a holder that has lost its run acts on the stored reply, and not on its own", async () => {
  const [asked, late] = [Promise.withResolvers(), Promise.withResolvers()];
  const { bot, kernel, paid } = await openAgent(() => asked.resolve() ?? late.promise, {
    kernel: { policy: { allow: ["pay"] } },
  });
  const append = vi.spyOn(Transcript.prototype, "append");
  const load = vi.spyOn(Transcript, "load");
  onTestFinished(() => void vi.restoreAllMocks());
  const { result } = await bot.start({ prompt: "Go" });
  await asked.promise;
  const successor = await Transcript.load(...load.mock.calls[0]);
  const reply = { text: "The successor's.", reasoning: "", calls: [], ending: "complete", usage: usageOf({}) };
  await successor.append({ type: "turn", turn: { role: "action", reply, next: { type: "answer" }, trimmed: false } });
  late.resolve(pay("eve"));

  expect(await result).toMatchObject({ response: "The successor's." });
  expect(append.mock.settledResults[1]).toMatchObject({ type: "rejected", value: { code: "conflict" } });
  expect([paid, await kernel.approvals.pending()]).toEqual([[], []]);
});
