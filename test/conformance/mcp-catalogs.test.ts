import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openHost, testServer } from "../../plugins/mcp/src/testing/rig.ts";
import { expectToCompile, sample } from "./schemas.ts";

const root = join(import.meta.dirname, "../..");
const read = (name) => JSON.parse(readFileSync(join(root, "../shared/data/mcp", name), "utf8"));
const catalogs = [{ server: "github", tools: read("github.json") }, ...read("livemcpbench-servers.json")];

test("every tool of the real catalogs registers, is callable from a script, and compiles", async () => {
  const host = await testServer("http-2025", { tools: [] });
  const servers = {};
  const calls = catalogs.flatMap(({ server, tools }, index) => {
    const typed = tools.filter(({ outputSchema }) => outputSchema);
    const replies = Object.fromEntries(typed.map(({ name, outputSchema }) => [name, sample(outputSchema)]));
    host.list({ tools, replies, pageSize: 50 }, `s${index}`);
    servers[server] = { url: host.entry.url.replace("main", `s${index}`) };
    return tools.map(({ name, inputSchema }) => {
      const input = sample(inputSchema);
      return { server, name, input, answer: replies[name] ?? { server: `/s${index}`, name, input } };
    });
  });
  expect(calls).toHaveLength(644);

  const limits = { maxOutputBytes: 1_000_000, timeoutMs: 60_000 };
  const { kernel, run, warnings } = await openHost({ servers, startupTimeoutMs: 60_000 }, { limits });
  expect(warnings()).toEqual([]);
  const answers = await run(`return Promise.all(${JSON.stringify(calls)}.map(
    ({ server, name, input }) => MCP[server][name](input).catch((error) => error.message)))`);
  expect(answers.filter((answer) => typeof answer === "string")).toEqual([]);
  expect(answers).toEqual(calls.map(({ answer }) => answer));
  expect(host.seen("call")).toHaveLength(calls.length);

  const { tools, declarations } = await kernel.describe();
  expect(tools.filter(({ methods }) => methods.length !== 1).map(({ name }) => name)).toEqual([]);
  expectToCompile(declarations);
}, 120_000);
