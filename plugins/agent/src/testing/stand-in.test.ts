import { OpenAI } from "openai";
import { expect, onTestFinished, test } from "vitest";
import { startStandIn } from "./index.ts";

async function open() {
  const model = await startStandIn({ respond: () => ({ reasoning: "Hm.", calls: [{ name: "read", id: "c1" }] }) });
  onTestFinished(() => model.close());
  const post = (path: string, body: object, key: string | null = model.connection.apiKey) =>
    fetch(`${model.connection.baseUrl}/${path}`, {
      method: "POST",
      headers: key === null ? {} : { authorization: `Bearer ${key}` },
      body: JSON.stringify({ model: "m", stream: true, ...body }),
    });
  return { model, post };
}

const user = { role: "user", content: "Hi" };
const chatCall = { role: "assistant", tool_calls: [{ id: "c1", function: { name: "read", arguments: "{}" } }] };
const output = { type: "function_call_output", call_id: "c1", output: "1" };
const parameters = { type: "object", properties: {} };

test.each([
  ["chat/completions", { messages: [user, chatCall, user] }, /No tool output/],
  ["chat/completions", { messages: [user, { role: "tool", tool_call_id: "c1", content: "1" }] }, /No tool call/],
  ["chat/completions", { messages: [user], tools: [{ function: { name: "a.b", parameters } }] }, /Invalid tool name/],
  ["responses", { input: [user, { type: "function_call", call_id: "c1", name: "read" }] }, /No tool output/],
  ["responses", { input: [user, output] }, /No tool call/],
  ["responses", { input: "Hi", tools: [{ name: "x".repeat(65), parameters }] }, /Invalid tool name/],
])("%s refuses %j", async (path, body, why) => {
  const { model, post } = await open();
  expect((await post(path, body)).status).toBe(400);
  expect(model.rejections).toEqual([expect.stringMatching(why)]);
});

test("refuses a missing or wrong key", async () => {
  const { post } = await open();
  for (const key of [null, "wrong"]) expect((await post("responses", { input: "Hi" }, key)).status).toBe(401);
});

test("refuses a reasoning item that was dropped, changed or left without what followed it", async () => {
  const { post } = await open();
  const stream = await (await post("responses", { input: "Hi", include: ["reasoning.encrypted_content"] })).text();
  const [reasoning, call] = JSON.parse(stream.slice(stream.lastIndexOf("data: ") + 6)).response.output;
  const status = async (...items: object[]) =>
    (await post("responses", { input: [user, ...items], store: false })).status;
  expect(await status(call, output)).toBe(400);
  expect(await status({ ...call, id: undefined }, output)).toBe(400);
  expect(await status({ ...reasoning, encrypted_content: "other" }, call, output)).toBe(400);
  expect(await status(reasoning, user)).toBe(400);
  expect(await status(reasoning, call, output)).toBe(200);
});

test.each([
  [
    { reasoning: "Let me see.", text: "Hello, world.", calls: [{ name: "read" }] },
    ["reasoning", "message", "function_call"],
  ],
  [{ refusal: "I cannot." }, ["message"]],
])("the client's own stream helper puts %j together", async (turn, types) => {
  const model = await startStandIn({ respond: () => turn });
  onTestFinished(() => model.close());
  const client = new OpenAI({ baseURL: model.connection.baseUrl, apiKey: model.connection.apiKey });
  let snapshot = "";
  const stream = client.responses.stream({ model: "m", input: "Hi" }).on("response.output_text.delta", (event) => {
    snapshot = event.snapshot;
  });
  expect((await stream.finalResponse()).output.map(({ type }) => type)).toEqual(types);
  expect(snapshot).toBe(turn.text ?? "");
});
