import { createOpenAI } from "@ai-sdk/openai";
import { generateText, isStepCount, streamText } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { expect, test } from "vitest";
import { codeModeTools, needsPerson } from "./ai-sdk.ts";
import { openBank, openModel, PAY } from "./test-bank.ts";

const GO = { role: "user", content: "Go on." };

/** The stand-in only streams, so `generateText` gets the SDK's own scripted model, which always pays. */
function payingModel() {
  const call = { type: "tool-call", toolCallId: "call_0", toolName: PAY.name, input: JSON.stringify(PAY.arguments) };
  const usage = { inputTokens: {}, outputTokens: {} };
  const doGenerate = async () => ({ content: [call], finishReason: { unified: "tool-calls" }, usage, warnings: [] });
  return new MockLanguageModelV4({ doGenerate });
}

test("streamText: a write is approved, denied, and left waiting then continued", async () => {
  const [{ kernel, paid }, { connection, requests }] = await Promise.all([openBank(), openModel()]);
  const model = createOpenAI({ baseURL: connection.baseUrl, apiKey: connection.apiKey }).chat("m");
  const converse = async (options, messages = [GO]) =>
    streamText({
      model,
      messages,
      tools: await codeModeTools(kernel, options),
      stopWhen: [isStepCount(5), needsPerson()],
    });
  const said = async (...given) => JSON.parse(await (await converse(...given)).text);

  expect(await said({ onApproval: () => "allow_once" })).toEqual({ status: "completed", value: 1 });
  expect(JSON.parse(requests[0].body).tools[0].function).toMatchObject({ name: "code_mode_exec", strict: false });
  expect(await said({ onApproval: () => "deny" })).toMatchObject({ error: { code: "denied" } });

  const paused = await converse({ sessionId: "s" });
  expect(await paused.steps).toHaveLength(1);
  const [approval] = await kernel.approvals.pending({ sessionId: "s" });
  await kernel.approvals.decide(approval.id, "allow_once");
  const history = [GO, ...(await paused.response).messages, GO];
  expect(await said({ sessionId: "other" }, history)).toMatchObject({ error: { code: "not_found" } });
  expect(await said({ sessionId: "s" }, history)).toEqual({ status: "completed", value: 2 });
  expect(paid).toHaveLength(2);
});

test("generateText: reused call ids run each time, and a repeated turn runs nothing", async () => {
  const { kernel, paid } = await openBank();
  async function generate(turn) {
    const tools = await codeModeTools(kernel, { turn, onApproval: () => "allow_once" });
    const { steps } = await generateText({ model: payingModel(), messages: [GO], tools, stopWhen: isStepCount(2) });
    return steps.map(({ toolResults }) => toolResults[0].output.value);
  }
  const values = [];
  for (const turn of [undefined, undefined, "a", "a", "b"]) values.push(...(await generate(turn)));
  expect(values).toEqual([1, 2, 3, 4, 5, 6, 5, 6, 7, 8]);
  expect(paid).toHaveLength(8);
});

test("generateText: its abort signal cancels the script", async () => {
  const { kernel } = await openBank();
  const stop = new AbortController();
  const ended = Promise.withResolvers();
  const onApproval = () => new Promise(() => stop.abort());
  const tools = await codeModeTools(kernel, { onApproval, onResult: ended.resolve });
  await generateText({ model: payingModel(), messages: [GO], tools, abortSignal: stop.signal }).catch(() => {});
  expect(await ended.promise).toMatchObject({ status: "failed", error: { code: "cancelled" } });
  expect(await kernel.approvals.pending()).toEqual([]);
});

test("a misspelt option is refused at once", async () => {
  await expect(codeModeTools({}, { sessionID: "s" })).rejects.toThrow(/did you mean .?sessionId/);
});
