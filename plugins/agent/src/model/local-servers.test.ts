// Replies that depart from OpenAI's format, as those of Ollama, llama.cpp and vLLM do.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { openAgent, type Setup } from "../test-agent.ts";
import type { Delta } from "../types.ts";
import { Endpoint } from "./endpoint.ts";
import { faultOf } from "./faults.ts";

function stream(deltas: object[], finish_reason = "stop"): string {
  const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason }];
  return `${choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`).join("")}data: [DONE]\n\n`;
}

function piece(name: string | null, args: string, fields: object = {}): object {
  return { tool_calls: [{ ...fields, function: { name, arguments: args } }] };
}

/** Runs a prompt against a server that sends these bodies in turn, and then answers "Done.". */
async function runAgainst(bodies: string[], setup: Setup = {}) {
  const server = createServer((request, response) => {
    request.resume().on("end", () => response.end(bodies.shift() ?? stream([{ content: "Done." }])));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const { bot, paid } = await openAgent([], { baseUrl, api: "chat", kernel: { policy: { allow: ["pay"] } }, ...setup });
  const deltas: Delta[] = [];
  return { ...(await bot.run({ prompt: "Go", onDelta: (delta) => deltas.push(delta) })), paid, deltas };
}

const ANN = '{"to":"ann"}';
const BOB = '{"to":"bob"}';

test.each<[string, object[], string[]]>([
  ["no id and no index", [piece("pay", ANN), piece("pay", BOB)], ["ann", "bob"]],
  ["one index and empty ids", [ANN, BOB].map((args) => piece("pay", args, { index: 0, id: "" })), ["ann", "bob"]],
  ["one index and two ids", [ANN, BOB].map((args) => piece("pay", args, { index: 0, id: args })), ["ann", "bob"]],
  ["a new id in each piece", [piece("pay", '{"to":', { id: "a" }), piece(null, '"ann"}', { id: "b" })], ["ann"]],
  ["the name in each piece", ['{"x":', "{}", ',"to":"ann"}', ""].map((args) => piece("pay", args)), ["ann"]],
])("calls with %s each run once", async (_name, deltas, paid) => {
  const result = await runAgainst([stream(deltas)]);
  expect(result).toMatchObject({ status: "completed", toolCalls: paid.length });
  expect(result.paid.toSorted()).toEqual(paid);
});

test("a call without an id is parted from one of another tool that has no arguments", async () => {
  const result = await runAgainst([stream([piece("read", ""), piece("pay", ANN)])]);
  expect(result).toMatchObject({ toolCalls: 2, paid: ["ann"] });
});

test.each(["abort", "error"])("a reply that ends with %j is asked for again, and runs nothing", async (reason) => {
  const result = await runAgainst([stream([{ content: "Half" }, piece("pay", ANN)], reason)]);
  expect(result).toMatchObject({ response: "Done.", modelTurns: 1, paid: [] });
});

test("a character that the server splits reaches listeners whole, and the half of a lost attempt never", async () => {
  const lost = stream([{ content: "x\ud83e" }], "abort");
  const reasoning = ["\ud83d", "\ude00"].map((reasoning_content) => ({ reasoning_content }));
  const result = await runAgainst([lost, stream([...reasoning, { content: "x\ud83d" }, { content: "\ude00y" }])]);
  expect(result.deltas).toMatchObject([
    { type: "text", text: "x" },
    { type: "reasoning", text: "😀" },
    { type: "text", text: "😀y" },
  ]);
});

test("the blank lines between reasoning and answer belong to neither", async () => {
  const result = await runAgainst([stream([{ reasoning_content: "Hm." }, { content: "\n\n" }, { content: "Yes" }])]);
  expect(result).toMatchObject({ reasoning: "Hm.", response: "Yes" });
});

test("a directive drafted in reasoning that has no opening tag does not run", async () => {
  const directive = (...actions: object[]) => JSON.stringify({ kind: "action_directive", actions });
  const draft = directive({ tool: "pay", args: { to: "ann" } });
  const content = `Perhaps\n\`\`\`json\n${draft}\n\`\`\`\nNo.\n</think>\n\n${directive()}`;
  const result = await runAgainst([stream([{ content }])], { strategy: "directive" });
  expect(result).toMatchObject({ response: "Done.", paid: [] });
});

test("a reply that is no stream points to the base URL", async () => {
  const result = await runAgainst(["<html>"], { maxRetries: 0 });
  expect(result.message).toMatch("Check that the base URL");
});

test.each([
  "The decoder prompt (length 9000) is longer than the maximum model length of 4096.",
  "the request exceeds the available context size, try increasing it",
])("%j is an overflow, whatever the placeholder key", (message) => {
  const endpoint = new Endpoint({ baseUrl: "http://127.0.0.1/v1", apiKey: "x" });
  expect(faultOf({ status: 400, message }, endpoint).kind).toBe("overflow");
});

test.each([
  [400, "registry.ollama.ai/library/gemma:2b does not support tools"],
  [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
  [500, "tools param requires --jinja flag"],
])("%i %j is not retried, and points to the directive strategy", (status, message) => {
  const fault = faultOf({ status, message }, new Endpoint({ baseUrl: "http://127.0.0.1/v1" }));
  expect(fault).toMatchObject({ kind: "lasting", message: expect.stringContaining('"directive"') });
});
