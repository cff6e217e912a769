// How each fragment of the docs is run in context.ts: what comes `before` and `after` it, and what all that `prints`.
// One that is not listed must only end without an error. A string says why one cannot run.
const BUS = `const { nats, startLocalServer } = await import("postern/nats");
  const bus = await startLocalServer({ folder: ".postern/nats" });
  await kernel.load(nats({ servers: bus.urls.kernel }));`;
const HELLO = 'console.log((await client.sendMessage({ userId, chatId, text: "Hello" })).response);';
const refunded = (more = "") => ({ after: `console.log(refunds); ${more}`, prints: "[ '7' ]" });

export const FRAGMENTS = {
  "agent/2.ts": refunded(),
  "bus/2.ts": {
    before: `${BUS} const { connect } = await import("postern/client");
      const [caller, approver] = await Promise.all(["caller", "approver"].map((it) => connect({ servers: bus.urls[it] })));`,
    ...refunded("await bus.stop();"),
  },
  "chat-client/2.ts": {
    after: `await onJoin({ id: "ann", name: "Ann" });
      const room = { id: chatId, isDirect: true, askYesOrNo: () => true, post: (text) => console.log(text, refunds) };
      await onMessage({ id: "1", sender: "ann", text: "Refund order 7." }, room);`,
    prints: "Done. [ '7' ]",
  },
  "chat-client/3.ts": { after: "console.log({ text });", prints: "{ text: 'Done.' }" },
  "chat-client/4.ts": {
    before:
      'await new Promise((onApproval) => client.sendMessage({ userId, chatId, text: "Refund it.", onApproval }));',
    after: 'console.log((await kernel.events.list({ type: "tool_approval_decided" }))[0].payload.reason);',
    prints: "Wrong account",
  },
  "chat-client/5.ts": {
    after: 'console.log((await sendPatiently({ userId, chatId, text: "Hello" })).response);',
    prints: "Done.",
  },
  "chat-client/6.ts": { before: BUS, after: `${HELLO} await bus.stop();`, prints: "Done." },
  "chat-client/7.ts": { after: HELLO, prints: "Done." },
  "console/1.ts": { prints: "/#token=" },
  "durability/1.ts": {
    before: 'const lost = await kernel.call("shop_refund", { id: "lost" }, { onApproval: askThePerson });',
    after: "console.log((await kernel.wait({ executionId: lost.executionId })).value);",
    prints: "R-1",
  },
  "embedding/2.ts": { after: "console.log(reply);", prints: '"reason":"approval"' },
  "gateway/1.ts": {
    replace: ["127.0.0.1:7678", '" + new URL(server.url).host + "'],
    after: `await new Promise((end) => socket.addEventListener("message", ({ data }) => data.includes('"end"') && end()));`,
    prints: "/help",
  },
  "gateway/3.ts": { prints: '"type":"end"' },
  "gateway/4.ts": {
    after: `const headers = { authorization: "Bearer " + server.tokens.console };
      console.log({ answer: await (await fetch(server.url + "/status/1", { headers })).text() });`,
    prints: "{ answer: 'ok' }",
  },
  "hosts/1.ts": {
    // The stand-in only streams.
    replace: [/responses\.create(\(.*\));/, "responses.stream$1.finalResponse();"],
    ...refunded(),
  },
  "hosts/2.ts": {
    before: `const { MockLanguageModelV4 } = await import("ai/test");
      const content = [{ type: "tool-call", toolCallId: "1", toolName: name, input: JSON.stringify(args) }];
      const usage = { inputTokens: {}, outputTokens: {} };
      const model = new MockLanguageModelV4({ doGenerate: { content, usage, finishReason: { unified: "tool-calls" }, warnings: [] } });`,
    after: "console.log((await kernel.approvals.pending()).map(({ tool }) => tool));",
    prints: "[ 'shop_refund' ]",
  },
  "mcp-server/1.ts": {
    before: 'process.env.MCP_TOKEN = "token-of-ann-0123456789";',
    replace: ["{ tokens,", "{ port: 0, tokens,"],
    prints: "/mcp",
  },
  "qa/4.ts": "../docs-services.test.ts runs it, with a stand-in for Docker.",
  "runs-and-events/1.ts": { after: "console.log((await kernel.runs.get(run.id)).state);", prints: "done" },
  "runs-and-events/2.ts": {
    before: `const { runId } = await kernel.exec({ code: "return Fictions.snapshot()", sessionId });
      const stop = new AbortController(), { signal } = stop, { log } = console;
      console.log = (...words) => log(...words) ?? stop.abort();
      setImmediate(() => kernel.exec({ code: "return Fictions.riskAudit()", sessionId }));`,
    prints: "fictions_risk_audit true",
  },
};
