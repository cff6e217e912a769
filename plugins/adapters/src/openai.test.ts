import { inOrder } from "@postern/agent/testing";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { codeMode } from "./openai.ts";
import { openBank, openModel, PAY } from "./test-bank.ts";

/** One request to the model, as a host would make it. */
const APIS = {
  async chat(client, tools, messages) {
    const reply = await client.chat.completions.stream({ model: "m", messages, tools }).finalChatCompletion();
    messages.push(reply.choices[0].message);
    return { reply, text: reply.choices[0].message.content };
  },
  async responses(client, tools, input) {
    const events = await Array.fromAsync(await client.responses.create({ model: "m", input, tools, stream: true }));
    const reply = events.at(-1).response;
    input.push(...reply.output);
    return { reply, text: reply.output.at(-1).content?.[0].text };
  },
};

describe.each(Object.entries(APIS))("%s", (api, request) => {
  async function ask({ connection }, adapter, history = [{ role: "user", content: "Pay." }]) {
    const client = new OpenAI({ baseURL: connection.baseUrl, apiKey: connection.apiKey, maxRetries: 0 });
    return request(client, await adapter[api].tools(), history);
  }

  async function converse(model, adapter, history = []) {
    history.push({ role: "user", content: "Go on." });
    for (;;) {
      const { reply, text } = await ask(model, adapter, history);
      const outputs = await adapter[api].answer(reply);
      if (outputs.length === 0) return JSON.parse(text);
      history.push(...outputs);
    }
  }

  test("a write is approved, denied, and left waiting then continued", async () => {
    const [{ kernel, paid }, model] = await Promise.all([openBank(), openModel()]);
    const allowing = codeMode(kernel, { onApproval: () => "allow_once" });
    // The model gives the same call id and script both times.
    expect(await converse(model, allowing)).toEqual({ status: "completed", value: 1 });
    expect(await converse(model, allowing)).toEqual({ status: "completed", value: 2 });
    const { tools } = JSON.parse(model.requests[0].body);
    expect(tools.map((tool) => (tool.function ?? tool).strict)).toEqual([false, false]);
    expect(model.requests[0].tools[0].description).toContain("Pay someone.");

    const denying = codeMode(kernel, { onApproval: () => ({ decision: "deny", reason: "too much" }) });
    expect((await converse(model, denying)).error).toMatchObject({ message: expect.stringContaining("too much") });

    const [history, results] = [[], []];
    const leaving = codeMode(kernel, { sessionId: "s", onResult: (result) => results.push(result) });
    const waiting = await converse(model, leaving, history);
    expect(waiting).toMatchObject({ status: "waiting", reason: "approval" });
    expect(waiting.approvals).toBeUndefined();
    expect((await converse(model, allowing, [...history])).error.code).toBe("not_found");
    await kernel.approvals.decide(results[0].approvals[0].id, "allow_once");
    expect(await converse(model, leaving, history)).toEqual({ status: "completed", value: 3 });
    expect(paid).toHaveLength(3);
  });

  test("answering a reply again runs nothing, unless its id could be another reply's", async () => {
    const [{ kernel, paid }, model] = await Promise.all([openBank(), openModel()]);
    const adapter = codeMode(kernel, { onApproval: () => "allow_once" });
    const { answer } = adapter[api];
    const { reply } = await ask(model, adapter);
    expect(await answer(reply)).toEqual(await answer(structuredClone(reply)));
    expect(paid).toHaveLength(1);
    for (const _ of [1, 2]) await answer({ ...reply, id: "chatcmpl-123" });
    expect(paid).toHaveLength(3);
    for (const turn of [1, 1, 2]) await answer({ ...reply, id: "chatcmpl-123" }, { turn });
    expect(paid).toHaveLength(5);
    const [aborted] = await answer(reply, { turn: 3, signal: AbortSignal.abort() });
    expect(aborted.content ?? aborted.output).toContain("cancelled");
  });

  test("every call gets one output: malformed, unknown, or the host's own", async () => {
    const calls = [{ ...PAY, arguments: "{" }, { ...PAY, arguments: "null" }, { name: "made_up" }, { name: "clock" }];
    const [{ kernel }, model] = await Promise.all([openBank(), openModel(inOrder({ calls }, "{}"))]);
    await converse(model, codeMode(kernel, { otherTools: ({ name }) => (name === "clock" ? '"noon"' : undefined) }));
    const outputs = model.requests[1].messages.slice(-4).map(({ text }) => JSON.parse(text));
    expect(outputs.map((it) => it.error?.code ?? it)).toEqual(["invalid_input", "invalid_input", "not_found", "noon"]);
    expect(outputs[0].error.message).toContain("not valid JSON");
  });
});

test("arguments that come as an object are used", async () => {
  const { kernel } = await openBank();
  const tool_calls = [{ id: "1", function: { name: "code_mode_exec", arguments: { code: "return 7" } } }];
  const [{ content }] = await codeMode(kernel).chat.answer({ choices: [{ message: { tool_calls } }] });
  expect(JSON.parse(content)).toEqual({ status: "completed", value: 7 });
});

test("a misspelt option is refused at once", () => {
  expect(() => codeMode({}, { sessionID: "s" })).toThrow(/did you mean .?sessionId/);
});
