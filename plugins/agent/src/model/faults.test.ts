import { afterEach, describe, expect, test, vi } from "vitest";
import { type Api, agent, type Delta } from "../index.ts";
import { call, openAgent, standIn } from "../test-agent.ts";
import type { Fault } from "../testing/index.ts";
import { Endpoint } from "./endpoint.ts";
import { faultOf } from "./faults.ts";
import { Prose } from "./prose.ts";

const allowed = { kernel: { policy: { allow: ["pay"] } } };

/** The text that a listener ends up with. */
function screen() {
  const state = { text: "", resets: 0 };
  const onDelta = (delta: Delta) => {
    if (delta.type === "text") state.text += delta.text;
    if (delta.type === "reset") Object.assign(state, { text: "", resets: state.resets + 1 });
  };
  return { state, onDelta };
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each<Api>(["responses", "chat"])("over %s", (api) => {
  test.each<Fault>([{ status: 429 }, { status: 503 }, "silence", "stall", "end_early", "disconnect", "stream_error"])(
    "%j is retried, with no tool run twice and no text doubled",
    async (fault) => {
      const turn = { text: "Paying Ann now.", ...call("pay", { to: "ann" }) };
      const idleTimeoutMs = fault === "silence" || fault === "stall" ? 400 : undefined;
      const { bot, paid } = await openAgent(
        ({ index, messages }) => (messages.length > 1 ? " Paid." : { ...turn, fault: index === 0 ? fault : undefined }),
        { api, idleTimeoutMs, ...allowed },
      );
      const { state, onDelta } = screen();
      expect(await bot.run({ prompt: "Pay", onDelta })).toMatchObject({ status: "completed", modelTurns: 2 });
      expect(paid).toEqual(["ann"]);
      expect(state).toEqual({ text: "Paying Ann now. Paid.", resets: 0 });
    },
  );

  test.each(["Hello, moon.", "Hello"])("a retry that says %j instead resets the listener", async (text) => {
    const { bot } = await openAgent([{ text: "Hello, world.", fault: "end_early" }, text], { api });
    const { state, onDelta } = screen();
    await bot.run({ prompt: "Hi", onDelta });
    expect(state).toEqual({ text, resets: 1 });
  });

  test("a refusal and a cut-off answer fail clearly, and the session goes on", async () => {
    const turns = [
      { refusal: "I cannot.", reasoning: "No.", ...call("pay") },
      { text: "Once upon", truncated: true },
      { reasoning: "Long thoughts", truncated: true },
      "Fine.",
    ];
    const { bot, paid } = await openAgent(turns, { api, ...allowed });
    expect(await bot.run({ prompt: "A" })).toMatchObject({ stopReason: "refusal", response: "I cannot." });
    expect(await bot.run({ prompt: "B" })).toMatchObject({ stopReason: "truncated", response: "Once upon" });
    expect(await bot.run({ prompt: "C" })).toMatchObject({ status: "failed", stopReason: "truncated" });
    expect(await bot.run({ prompt: "D" })).toMatchObject({ status: "completed" });
    expect(paid).toEqual([]);
  });

  test("cancelling mid-stream ends the run, and runs none of the turn's calls", async () => {
    const turns = [{ text: "Paying.", ...call("pay"), fault: "stall" as const }, "Next."];
    const { bot, paid } = await openAgent(turns, { api, ...allowed });
    const controller = new AbortController();
    const result = await bot.run({ prompt: "Pay", signal: controller.signal, onDelta: () => controller.abort() });
    expect(result).toMatchObject({ status: "failed", stopReason: "cancelled" });
    expect(await bot.run({ prompt: "Then" })).toMatchObject({ response: "Next." });
    expect(paid).toEqual([]);
  });
});

test("gives up after maxRetries, and the client adds no tries of its own", async () => {
  const { bot, model } = await openAgent(() => ({ fault: { status: 500, message: "Overloaded." } }), { maxRetries: 2 });
  const result = await bot.run({ prompt: "Hi" });
  expect(result).toMatchObject({
    stopReason: "model_error",
    message: expect.stringMatching(/500 Overloaded.*3 times/),
  });
  expect(model.requests).toHaveLength(3);
});

test.each<Fault>([
  { status: 400 },
  { status: 429, code: "insufficient_quota" },
  { status: 429, headers: { "retry-after": "3600" } },
])("%j is not retried", async (fault) => {
  const { bot } = await openAgent([{ fault }]);
  expect(await bot.run({ prompt: "Hi" })).toMatchObject({ status: "failed", stopReason: "model_error" });
});

test("Retry-After sets the pause, and a cancel ends it", async () => {
  const { bot, kernel } = await openAgent([{ fault: { status: 429, headers: { "retry-after": "90" } } }, "Next."]);
  const { runId } = await bot.start({ prompt: "Hi" });
  const { value } = await kernel.events.follow({ runId, type: "model_retry" }).next();
  expect(value.payload.delayMs).toBe(90_000);
  expect(await bot.cancel({ runId })).toMatchObject({ stopReason: "cancelled" });
  expect(await bot.run({ prompt: "Then" })).toMatchObject({ response: "Next." });
});

test("Retry-After may be a date", () => {
  const headers = new Headers({ "retry-after": new Date(Date.now() + 60_000).toUTCString() });
  const endpoint = new Endpoint({ baseUrl: "http://127.0.0.1/v1" });
  expect(faultOf({ status: 503, message: "Busy", headers }, endpoint).retryAfterMs).toBeGreaterThan(30_000);
});

test("a history that the server finds too long is sent again, shorter", async () => {
  const fault = { status: 400, code: "context_length_exceeded" };
  const { bot } = await openAgent(({ body }) => (body.length > 6000 ? { fault } : "Noted."));
  for (const letter of "abc") expect((await bot.run({ prompt: letter.repeat(2500) })).status).toBe("completed");
  expect(await bot.run({ prompt: "d".repeat(7000) })).toMatchObject({ stopReason: "model_error" });
});

test("a model that takes no encrypted reasoning is asked without", async () => {
  const fault = { status: 400, message: "Encrypted content is not supported with this model." };
  const { bot } = await openAgent(({ body }) => (JSON.parse(body).include ? { fault } : "Hi."), { api: "responses" });
  expect(await bot.run({ prompt: "Hi" })).toMatchObject({ response: "Hi." });
});

test("a missing key says what to set, before any run or connection", async () => {
  vi.stubEnv("OPENAI_API_KEY", undefined);
  vi.stubEnv("OPENAI_BASE_URL", undefined);
  const fetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("No connection may be made."));
  const { bot, kernel } = await openAgent([], { apiKey: undefined, baseUrl: undefined });
  await expect(bot.run({ prompt: "Hi" })).rejects.toThrow(/Set OPENAI_API_KEY/);
  expect(await kernel.runs.list()).toEqual([]);
  expect(fetch).not.toHaveBeenCalled();
  expect(new Endpoint({}).api).toBe("responses");
});

test("a local server from the environment gets Chat Completions, and needs no key", async () => {
  const local = await standIn(["Hi."], { apiKey: null });
  vi.stubEnv("OPENAI_API_KEY", undefined);
  vi.stubEnv("OPENAI_BASE_URL", local.connection.baseUrl);
  vi.stubEnv("OPENAI_MODEL", "small");
  const { bot } = await openAgent(local, { apiKey: undefined, baseUrl: undefined, model: undefined });
  expect(await bot.run({ prompt: "Hi" })).toMatchObject({ response: "Hi." });
  expect(local.requests).toMatchObject([{ api: "chat", model: "small" }]);
});

test("wrong options and requests are named", async () => {
  expect(() => agent({ mode: "code" as never })).toThrow(/agent.mode must be one of/);
  expect(() => agent({ verifier: "absent" })).toThrow(/no verifier "absent"/);
  const { bot } = await openAgent([]);
  await expect(bot.run({ prompt: "Hi", sesionId: "a" } as never)).rejects.toThrow(/did you mean `sessionId`/);
  await expect(bot.run({ prompt: " " })).rejects.toThrow(/request.prompt/);
});

test.each([
  ["<think>a < b</think>\n\nYes <think>", "a < b", "Yes <think>"],
  ["  <thin ice", "", "  <thin ice"],
  ["\n \n<think>a</think>Yes", "a", "Yes"],
  ["<thi nk>a", "", "<thi nk>a"],
  ["<think>never closed </thi", "never closed </thi", ""],
  ["<", "", "<"],
  ["Hm.\n</think>\n\nYes", "Hm.\n", "Yes"],
  ["It ends with </think>.", "", "It ends with </think>."],
  ["Write <think>a</think>\n\nfirst.", "", "Write <think>a</think>\n\nfirst."],
])("%j is parted into reasoning and text, wherever it is split", (content, reasoning, text) => {
  for (let size = 1; size <= content.length; size++) {
    const prose = new Prose(() => {});
    for (let at = 0; at < content.length; at += size) prose.addContent(content.slice(at, at + size));
    prose.end();
    expect(prose).toMatchObject({ reasoning, text });
  }
});
