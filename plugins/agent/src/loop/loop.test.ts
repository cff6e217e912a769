import { Type } from "@postern/kernel";
import { pino } from "pino";
import { describe, expect, test } from "vitest";
import type { Api, Delta, SentRequest } from "../index.ts";
import { call, openAgent, outputsSeen } from "../test-agent.ts";

const exec = (code: string) => call("code_mode_exec", { code });

describe.each<Api>(["responses", "chat"])("over %s", (api) => {
  test("streams an answer with its reasoning apart, and characters whole", async () => {
    const { bot } = await openAgent([{ reasoning: "Hmm, über.", text: "Grüße 🌍 aus 東京" }], { api });
    const deltas: Delta[] = [];
    const result = await bot.run({ prompt: "Hi", onDelta: (delta) => deltas.push(delta) });
    expect(result).toMatchObject({ status: "completed", response: "Grüße 🌍 aus 東京", reasoning: "Hmm, über." });
    const texts = deltas.flatMap((delta) => (delta.type === "text" ? delta.text : []));
    expect(texts.length).toBeGreaterThan(1);
    expect(texts.join("")).toBe(result.response);
  });

  test("runs a turn's calls side by side, and reports states, events, counts and usage", async () => {
    const both = Promise.withResolvers<void>();
    let arrived = 0;
    const meet = {
      execute() {
        if (++arrived === 2) both.resolve();
        return both.promise.then(() => "met");
      },
    };
    const turn = { text: "Looking.", calls: [{ name: "meet" }, { name: "meet" }] };
    const { bot, kernel, model } = await openAgent([turn, "Done."], { api, moreTools: { meet } });
    const sent: SentRequest[] = [];
    const result = await bot.run({ prompt: "Meet", onRequest: (request) => sent.push(request) });

    expect(result).toMatchObject({ stopReason: "answered", modelTurns: 2, assistantMessages: 2, toolCalls: 2 });
    expect(outputsSeen(model)).toEqual(["met", "met"]);
    expect(sent.map(({ body }) => body)).toEqual(model.requests.map(({ body }) => JSON.parse(body)));
    const events = await kernel.events.list({ runId: result.runId });
    const states = events.flatMap((event) => (event.type === "run_state_changed" ? event.payload.to : []));
    expect(states).toEqual(["running", "asking", "done"]);
    expect(events.map(({ type }) => type)).toEqual(
      expect.arrayContaining(["chat_user", "chat_assistant", "action_batch", "action_result", "task_completed"]),
    );
    const tokens = events.flatMap((event) => (event.type === "model_turn" ? event.payload.usage.inputTokens : []));
    expect(tokens).toEqual(model.requests.map(({ body }) => Math.ceil(body.length / 4)));
    expect(result.usage.inputTokens).toBe(tokens.reduce((sum, count) => sum + count));
  });

  test("sends a turn's reasoning back with its call, and in the next prompt's history", async () => {
    const turns = [{ reasoning: "Read first.", ...call("read") }, { reasoning: "Enough.", text: "One." }, "Two."];
    const { bot, model } = await openAgent(turns, { api });
    await bot.run({ prompt: "First" });
    expect(await bot.run({ prompt: "Second" })).toMatchObject({ response: "Two." });
    const body = JSON.parse(model.requests[1]?.body ?? "");
    if (api === "chat") expect(body.messages[2].reasoning_content).toBe("Read first.");
    else {
      expect(body.store).toBe(false);
      expect(body.input.slice(1)).toMatchObject([
        { type: "reasoning", encrypted_content: expect.any(String) },
        { type: "function_call" },
        { type: "function_call_output" },
      ]);
    }
    expect(model.requests[2]?.messages.map(({ text }) => text)).toEqual(["First", "", "{}", "One.", "Second"]);
  });

  test("offers tools as not strict, and invents no optional argument", async () => {
    const find = { input: Type.Object({ text: Type.String(), folder: Type.Optional(Type.String()) }) };
    const { bot, model } = await openAgent([call("find", { text: "a" }), "Done."], { api, moreTools: { find } });
    await bot.run({ prompt: "Find" });
    for (const tool of JSON.parse(model.requests[0]?.body ?? "").tools)
      expect((tool.function ?? tool).strict).toBe(false);
    expect(outputsSeen(model)).toEqual(['{"text":"a"}']);
  });

  test("maps names and schemas that the API would refuse, without collision", async () => {
    const names = ["a.b", "a_b", `${"x".repeat(100)}1`, `${"x".repeat(100)}2`];
    const moreTools = {
      ...Object.fromEntries(names.map((name) => [name, { execute: () => name }])),
      shout: { input: Type.String() },
    };
    const { bot, model } = await openAgent(
      ({ index, tools }) =>
        index > 0 ? "Done." : { calls: tools.map(({ name }) => ({ name, arguments: { input: "hey" } })) },
      { api, moreTools, tools: ["a*", "x*", "shout"] },
    );
    await bot.run({ prompt: "All" });
    expect(outputsSeen(model).sort()).toEqual([...names, "hey"].sort());
  });

  test("runs each call once though the server uses one id for all", async () => {
    const pay = (to: string) => ({ name: "pay", arguments: { to }, id: "call_0" });
    const turns = [
      { calls: [pay("ann"), pay("ann")] },
      { calls: [pay("ann")] },
      "Done.",
      { calls: [pay("bob")] },
      "Ok.",
    ];
    const { bot, paid } = await openAgent(turns, { api, kernel: { policy: { allow: ["pay"] } } });
    await bot.run({ prompt: "Pay" });
    await bot.run({ prompt: "Again" });
    expect(paid).toEqual(["ann", "ann", "ann", "bob"]);
  });

  test("tells the model of each mistake, and runs nothing for it", async () => {
    const turns = [
      { reasoning: "Hm.", calls: [{ name: "pay", arguments: '{"to":' }, { name: "no such!" }, { name: "broken" }] },
      { ...call("pay", ""), truncated: true },
      "",
      "Sorry.",
    ];
    const { bot, model, paid } = await openAgent(turns, { api, maxFailures: 4, kernel: { policy: { allow: ["*"] } } });
    expect(await bot.run({ prompt: "Pay" })).toMatchObject({ status: "completed", response: "Sorry." });
    const expected = [/not valid JSON/, /not_found/, /quota reached/, /output limit/];
    expect(outputsSeen(model)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    expect(paid).toEqual([]);
  });
});

test.each([
  ["maxSteps", "max_steps", "read"],
  ["maxFailures", "max_failures", "broken"],
])("%s stops a run with the reason", async (limit, stopReason, tool) => {
  const { bot, kernel, model } = await openAgent(() => call(tool));
  const result = await bot.run({ prompt: "Loop", [limit]: 2 });
  expect(result).toMatchObject({ status: "failed", stopReason, message: expect.stringContaining(limit) });
  expect(await kernel.runs.get(result.runId)).toMatchObject({ state: "failed", stepIndex: 2, reason: result.message });
  expect(model.requests).toHaveLength(2);
});

test("each result of a run has all that its tools have recorded so far, once, and is its caller's own", async () => {
  const note = {
    execute: ({ name }: { name: string }, { emit }: { emit(type: string, payload: object): void }) =>
      emit("artifact", { name }),
  };
  const turns = [call("note", { name: "a" }), call("pay", { to: "ann" }), call("note", { name: "b" }), "Done."];
  const { bot, kernel } = await openAgent(turns, { moreTools: { note } });
  const { runId, approvals, artifacts } = await bot.run({ prompt: "Go" });
  expect(artifacts.splice(0)).toMatchObject([{ name: "a" }]);
  await kernel.approvals.decide(`${approvals[0]?.id}`, "allow_once");
  for (const result of await Promise.all([bot.wait({ runId }), bot.wait({ runId })])) {
    expect(result.artifacts).toMatchObject([{ name: "a" }, { name: "b" }]);
  }
});

test("a failed check goes back to the model, and the verifier sees what tools recorded", async () => {
  const note = {
    execute(_: unknown, { emit }: { emit(type: string, payload: Record<string, unknown>): void }) {
      emit("observe_snapshot", { summary: "Two files" });
      emit("artifact", { name: "report.md" });
      emit("todo_update", { items: [{ text: "Count", done: true }] });
    },
  };
  const { bot, kernel, model } = await openAgent([call("note"), "41", "42"], { moreTools: { note } });
  const result = await bot.run({
    prompt: "Count",
    verifier: ({ response, artifacts }) => ({ passed: response === "42", message: `See ${artifacts[0]?.name}.` }),
  });
  expect(result).toMatchObject({
    response: "42",
    observations: [{ summary: "Two files" }],
    artifacts: [{ name: "report.md" }],
    todos: [{ text: "Count", done: true }],
  });
  expect(model.requests[2]?.messages.at(-1)?.text).toContain("See report.md.");
  const events = await kernel.events.list({ runId: result.runId });
  expect(events.flatMap((event) => (event.type === "verification" ? event.payload.passed : []))).toEqual([false, true]);
  expect(events.at(-1)?.payload).toEqual({ from: "verifying", to: "done" });
});

test("a verifier that throws fails the run, and a listener that throws does not", async () => {
  const { bot } = await openAgent(() => "Yes.", { kernel: { logger: pino({ enabled: false }) } });
  const fail = () => Promise.reject(new Error("no database"));
  expect(await bot.run({ prompt: "Hi", verifier: fail })).toMatchObject({ stopReason: "verifier_error" });
  expect(await bot.run({ prompt: "Hi", onRequest: fail })).toMatchObject({ status: "completed" });
});

test("code modes offer two tools, with namespaces by default and without them as a catalog", async () => {
  const plugins = [
    {
      id: "shop",
      setup(ctx) {
        ctx.tool({ name: "stock", description: "Stock.", input: Type.Object({}), effect: "read", execute: () => 7 });
        ctx.namespace({ id: "shop", globalName: "Shop" });
      },
    },
  ];
  const turns = [exec("return Shop.stock({})"), "Seven.", exec("return tools.stock({})"), "Seven."];
  const { bot, model } = await openAgent(turns, { mode: undefined, kernel: { plugins } });
  await bot.run({ prompt: "Stock?" });
  await bot.run({ prompt: "Stock?", mode: "code-catalog" });
  const [namespaced, , catalog] = model.requests.map(({ tools }) => tools);
  expect(namespaced?.map(({ name }) => name)).toEqual(["code_mode_exec", "code_mode_wait"]);
  expect(namespaced?.[0]?.description).toContain("Shop");
  expect(catalog?.[0]?.description).toContain("stock");
  expect(catalog?.[0]?.description).not.toContain("Shop");
  expect(outputsSeen(model)).toEqual(Array(2).fill('{"status":"completed","value":7}'));
});

test("the model waits on its own yielded scripts and on no other, and its other arguments are ignored", async () => {
  let foreign = "";
  const code = "await yield_control(); return 1";
  const { bot, kernel, model } = await openAgent(
    ({ index, messages }) => {
      if (index === 0) return call("code_mode_exec", { code, sessionId: "other", runId: "other" });
      if (index === 1) return call("code_mode_wait", { executionId: JSON.parse(messages[2]?.text ?? "").executionId });
      return [call("code_mode_wait", { executionId: foreign }), exec(code)][index - 2] ?? "Done.";
    },
    { mode: "code-namespace" },
  );
  foreign = (await kernel.exec({ code, sessionId: "other" })).executionId;
  expect(await bot.run({ prompt: "Go" })).toMatchObject({ status: "completed" });
  const seen = outputsSeen(model).map((text) => JSON.parse(text));
  expect(seen).toMatchObject([
    { reason: "yield" },
    { value: 1 },
    { error: { code: "not_found" } },
    { reason: "yield" },
  ]);
  expect(await kernel.runs.list({ sessionId: "other" })).toMatchObject([{ state: "running" }]);
});

test("a slow call costs no model turn", async () => {
  const slow = { execute: () => new Promise((resolve) => setTimeout(resolve, 80, "late")) };
  const setup = { moreTools: { slow }, kernel: { limits: { timeoutMs: 10 } } };
  const { bot, model } = await openAgent([call("slow"), "Done."], setup);
  await bot.run({ prompt: "Go" });
  expect(outputsSeen(model)).toEqual(["late"]);
});

test.each([
  ["regular", call("big")],
  ["code-namespace", exec("return tools.big({})")],
] as const)("a large result is cut in the %s mode, and stays JSON", async (mode, turn) => {
  const big = { execute: () => Array.from({ length: 5000 }, (_, id) => ({ id })) };
  const { bot, model } = await openAgent([turn, "Done."], { mode, moreTools: { big }, maxResultBytes: 1000 });
  expect(await bot.run({ prompt: "Go" })).toMatchObject({ cutResults: 1 });
  const [text = ""] = outputsSeen(model);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1000);
  expect(JSON.stringify(JSON.parse(text))).toContain("truncated");
});

test.each<Api>(["responses", "chat"])("a long history fits the window over %s, with every call paired", async (api) => {
  const page = { execute: () => "word ".repeat(500) };
  const turn = { reasoning: "More.", calls: [{ name: "page" }, { name: "page" }] };
  const setup = { api, moreTools: { page }, contextTokens: 2500, tools: ["page"] };
  const { bot, model } = await openAgent(({ index }) => (index % 16 < 15 ? turn : "Done."), setup);
  for (const prompt of ["First", "Second"]) {
    const result = await bot.run({ prompt });
    expect(result.status).toBe("completed");
    expect(result.trimmedTurns).toBeGreaterThan(0);
    expect(model.requests.at(-1)?.messages.some(({ text }) => text.startsWith(prompt))).toBe(true);
    expect(outputsSeen(model).at(-1)).toBe(page.execute());
  }
  expect(model.requests[16]?.messages.map(({ text }) => text)).toEqual(["First", "Done.", "Second"]);
  expect(Math.max(...model.requests.map(({ body }) => body.length / 4))).toBeLessThan(2500);
});

describe("the directive strategy", () => {
  const directive = (...actions: object[]) =>
    JSON.stringify({ kind: "action_directive", intent: "Do it", risk_level: "low", actions });

  test("repairs, acts, observes, and lets the thinker answer with its own model", async () => {
    const turns = [
      '{"kind":"action_directive","actions":"read"}',
      `Sure:\n\`\`\`json\n${directive({ tool: "read", args: { n: 1 }, reason: "Look" })}\n\`\`\``,
      directive(),
      "<think>It was 1.</think>\n\nOne.",
    ];
    const { bot, kernel, model } = await openAgent(turns, {
      strategy: "directive",
      models: { action: "a", thinker: "t" },
    });
    let streamed = "";
    const onDelta = (delta: Delta) => (streamed += delta.type === "text" ? delta.text : "");
    const result = await bot.run({ prompt: "Read", onDelta });

    expect(result).toMatchObject({ response: "One.", reasoning: "It was 1.", toolCalls: 1, assistantMessages: 1 });
    expect(streamed).toBe("One.");
    expect(model.requests.map((request) => `${request.model}${request.tools.length}`)).toEqual([
      "a0",
      "a0",
      "a0",
      "t0",
    ]);
    expect(model.requests[1]?.messages.at(-1)?.text).toContain("directive.actions must be array");
    expect(JSON.parse(model.requests[2]?.messages.at(-1)?.text ?? "")).toEqual({
      kind: "tool_observations",
      observations: [{ tool: "read", ok: true, result: { n: 1 } }],
    });
    const [event] = await kernel.events.list({ runId: result.runId, type: "action_directive" });
    expect(event?.payload).toMatchObject({ intent: "Do it", actions: [{ tool: "read", reason: "Look" }] });
  });

  test("a low risk_level lowers no policy, and what follows a denied action is skipped", async () => {
    const turns = [directive({ tool: "pay", args: { to: "ann" } }, { tool: "read" }), directive(), "Denied."];
    const { bot, model, paid } = await openAgent(turns, { strategy: "directive" });
    const { runId, approvals } = await bot.run({ prompt: "Pay" });
    expect(approvals).toMatchObject([{ tool: "pay", risk: "medium" }]);
    expect(await bot.wait({ runId, onApproval: () => "deny" })).toMatchObject({ response: "Denied." });
    expect(model.requests[1]?.messages.at(-1)?.text).toMatch(/denied.*Not run/);
    expect(paid).toEqual([]);
  });
});
