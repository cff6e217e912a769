import { expect, test } from "vitest";
import { openHost, testServer, toolsNamed } from "../testing/rig.ts";
import { toolValue } from "./results.ts";

const says = (...texts) => ({ content: texts.map((text) => ({ type: "text", text })) });

test.each([
  ["JSON", says("[4,5]"), [4, 5]],
  ["prose", says("4 apples"), "4 apples"],
  ["a number", says("42"), 42],
  ["a version", says("1.10"), "1.10"],
  ["an empty text", says(""), ""],
  ["big integers", says('{"id":9007199254740993,"n":-7,"x":1e999}'), { id: "9007199254740993", n: -7, x: "1e999" }],
  ["a lone big integer", says("12345678901234567890"), "12345678901234567890"],
  ["several blocks", says('{"a":1}', "two"), [{ a: 1 }, "two"]],
  ["no blocks", {}, null],
  ["a bare text", { content: "[4]" }, [4]],
  ["a bare block", { content: { type: "text", text: "hi" } }, "hi"],
  ["the oldest protocol's toolResult", { toolResult: { n: 5 } }, { n: 5 }],
  ["structured content", { ...says("[1]"), structuredContent: { a: 1 } }, { a: 1 }],
  ["null for structured content", { ...says("[1]"), structuredContent: null }, [1]],
  ["a block of an unknown kind", { content: [{ type: "chart", points: [] }] }, { type: "chart", points: [] }],
])("a result with %s becomes its value", async (_, result, value) => {
  expect(await toolValue(result, undefined)).toEqual(value);
});

test("text is not parsed against the output schema", async () => {
  expect(await toolValue(says("[4,5]"), { type: "string" })).toBe("[4,5]");
  expect(await toolValue(says("[4,5]"), { type: "array" })).toEqual([4, 5]);
});

test("scripts get values, errors throw, and output is checked", async () => {
  const outputSchema = { type: "object", properties: { n: { type: "integer" } } };
  const [typed, plain] = toolsNamed("typed", "plain");
  const server = await testServer("http-2025", { tools: [{ ...typed, outputSchema }, plain] });
  const { kernel, run } = await openHost({ servers: { s: server.entry } });
  const call = (tool, reply) => `MCP.s.${tool}(${JSON.stringify({ orders: { reply } })})`;
  expect(await run(`return (await ${call("plain", says("[4,5]"))}).length`)).toBe(2);
  expect(await run(`return ${call("typed", says('{"n":1}'))}`)).toEqual({ n: 1 });
  expect(await kernel.exec({ code: call("typed", { content: [], structuredContent: { n: "x" } }) })).toMatchObject({
    error: { code: "invalid_output" },
    effects: [{ status: "done" }],
  });
  const { error, runId } = await kernel.exec({ code: call("plain", { ...says("disk full"), isError: true }) });
  expect(error).toMatchObject({ code: "tool_error", message: "disk full" });
  const [finished] = await kernel.events.list({ runId, type: "tool_call_finished" });
  expect(finished.payload.result.ok).toBe(false);
});

test("a file becomes an artifact that its script can pass on, its host can read, and no other session can", async () => {
  const server = await testServer("http-2026", { tools: toolsNamed("make", "take") });
  const { kernel, plugin, run } = await openHost({ servers: { s: server.entry } });
  const resource = { uri: "file:///out/..%2Freport.pdf", mimeType: "application/pdf", blob: "CQDI" };
  const [file, passed] = await run(`
    const file = await MCP.s.make(${JSON.stringify({ orders: { reply: { content: [{ type: "resource", resource }] } } })});
    const { data } = await MCP.readArtifact(file);
    return [file, (await MCP.s.take({ data })).input.data];`);
  expect(file).toMatchObject({ type: "file", name: "__2Freport.pdf", mimeType: "application/pdf", size: 3 });
  expect(passed).toBe("CQDI");
  const [{ payload }] = await kernel.events.list({ type: "artifact" });
  expect(payload).toMatchObject({ ...file, tool: "mcp__s__make" });
  expect([...(await plugin.readArtifact(payload.uri)).data]).toEqual([9, 0, 200]);
  const foreign = await kernel.call("mcp_read_artifact", { uri: file.uri }, { sessionId: "other" });
  expect(foreign.error.message).toContain("There is no artifact");
});

test("an image larger than a value may be still reaches the host whole", async () => {
  const server = await testServer("stdio-2025", { tools: toolsNamed("shoot") });
  const { plugin, run } = await openHost({ servers: { s: server.entry } }, { limits: { maxValueBytes: 1_000_000 } });
  const { uri } = await run("return MCP.s.shoot({ orders: { imageBytes: 2_000_000 } })");
  expect((await plugin.readArtifact(uri)).data.equals(Buffer.alloc(2_000_000, "0123456"))).toBe(true);
});
