import { PassThrough } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { expect, test } from "vitest";
import { mcpStdio } from "./index.ts";
import { call, choosing, connect, ERAS, startHost } from "./test-host.ts";

test.each(ERAS)("protocol %s: a person approves over a pair of streams, whose end cancels nothing", async (era) => {
  const { kernel, stalled } = await startHost();
  const [input, output] = [new PassThrough(), new PassThrough()];
  const closed = Promise.withResolvers();
  await kernel.load(mcpStdio({ input, output, principal: "cy", onClose: closed.resolve }));
  // The framing is the same in both directions.
  const client = await connect(new StdioServerTransport(output, input), era, () => choosing("allow_once"));
  expect(await call(client, { code: "return tools.pay({})" })).toEqual({ status: "completed", value: 1 });

  call(client, { code: "await tools.stall({})" }).catch(() => {});
  await expect.poll(() => stalled.length, { timeout: 10_000 }).toBe(1);
  input.end();
  await closed.promise;
  stalled[0]();
  const states = async () => (await kernel.runs.list({ principal: "cy", sessionId: "mcp" })).map(({ state }) => state);
  await expect.poll(states, { timeout: 10_000 }).toEqual(["done", "done"]);
});
