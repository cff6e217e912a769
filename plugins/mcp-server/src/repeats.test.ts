// Requests of the 2026 protocol, written by hand so that they can be repeated and altered.
import { expect, test } from "vitest";
import { ANN, BOB, choosing, startHost } from "./test-host.ts";

const PAY = { code: `await tools.note({}); await tools.pay({ to: "cy" }); return "paid"` };
const _meta = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientInfo": { name: "test", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
};
let id = 0;

async function exec({ url }, args, { token = ANN, signal, ...params } = {}) {
  const name = "code_mode_exec";
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": "2026-07-28",
    "mcp-method": "tools/call",
    "mcp-name": name,
  };
  const message = {
    jsonrpc: "2.0",
    id: ++id,
    method: "tools/call",
    params: { name, arguments: args, _meta, ...params },
  };
  const { result, error } = await (
    await fetch(url, { method: "POST", headers, body: JSON.stringify(message), signal })
  ).json();
  return result ?? error;
}

function answering({ inputRequests, requestState }, response = choosing("allow_once")) {
  return { requestState, inputResponses: Object.fromEntries(Object.keys(inputRequests).map((key) => [key, response])) };
}

test("answers outlive a restart, and repeating them runs nothing twice", async () => {
  const before = await startHost();
  const asked = await exec(before, PAY);
  await before.kernel.close();
  const host = await startHost({}, before.dataDir);
  const results = await Promise.all([1, 2].map(() => exec(host, PAY, answering(asked))));
  results.push(await exec(host, PAY, answering(asked)));
  expect(results.at(-1).structuredContent).toEqual({ status: "completed", value: "paid" });
  expect([before.written, host.written]).toEqual([[{}], [{ to: "cy" }]]);
});

test("state that was used for a dismissal cannot allow afterwards", async () => {
  const host = await startHost();
  const asked = await exec(host, PAY);
  await exec(host, PAY, answering(asked, { action: "cancel" }));
  expect(await exec(host, PAY, answering(asked))).toMatchObject({ resultType: "input_required" });
  expect(await host.kernel.approvals.pending()).toHaveLength(1);
});

test("state holds only unaltered, for its own token and request, and for the approvals that it showed", async () => {
  const host = await startHost();
  const other = { code: `return tools.pay({ to: "di" })` };
  const [asked, otherAsked] = [await exec(host, PAY), await exec(host, other)];
  const answers = answering(asked);
  const refused = { code: -32602, message: "Invalid or expired requestState" };
  expect(await exec(host, PAY, { ...answers, token: BOB })).toMatchObject(refused);
  expect(await exec(host, other, answers)).toMatchObject(refused);
  const altered = answers.requestState.replace("v1.e", "v1.f");
  expect(await exec(host, PAY, { ...answers, requestState: altered })).toMatchObject(refused);

  const { inputResponses } = answering(otherAsked);
  expect(await exec(host, PAY, { ...answers, inputResponses })).toMatchObject({ resultType: "input_required" });
  expect(await exec(host, other, { inputResponses })).toMatchObject({ resultType: "input_required" });
  expect(await host.kernel.approvals.pending()).toHaveLength(2);
});

test("a request that is repeated because its questions were lost gets the same questions", async () => {
  const host = await startHost();
  const [first, second] = [await exec(host, PAY), await exec(host, PAY)];
  expect(second.inputRequests).toEqual(first.inputRequests);
  expect(host.written).toEqual([{}]);
});

test.each(["connection", "server"])("a request that is repeated after its %s broke joins the first", async (broken) => {
  const script = { code: `await tools.note({}); await tools.stall({}); return "done"` };
  const before = await startHost();
  const connection = new AbortController();
  exec(before, script, { signal: connection.signal }).catch(() => {});
  await expect.poll(() => before.stalled.length, { timeout: 10_000 }).toBe(1);
  connection.abort();
  // By the time another request has been answered, the server has seen the break.
  await exec(before, { code: "return 1" });
  if (broken === "server") await before.kernel.close();
  const host = broken === "server" ? await startHost({}, before.dataDir) : before;

  const repeated = exec(host, script);
  await expect.poll(() => host.stalled.length, { timeout: 10_000 }).toBe(1);
  host.stalled[0]();
  expect((await repeated).structuredContent).toEqual({ status: "completed", value: "done" });
  expect(await host.kernel.runs.list()).toHaveLength(2);
});

test("the same script, sent twice at once on sound connections, runs twice", async () => {
  const host = await startHost();
  const both = Promise.all([1, 2].map(() => exec(host, { code: "await tools.stall({}); await tools.note({})" })));
  await expect.poll(() => host.stalled.length, { timeout: 10_000 }).toBe(2);
  for (const letGo of host.stalled) letGo();
  await both;
  expect(host.written).toHaveLength(2);
});
