import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { KINDS, openHost, scratchFolder, testServer, toolsNamed } from "../testing/rig.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 20 });
const node = (source) => ({ command: process.execPath, args: ["-e", source] });
const isAlive = (pid) => {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
};

test.each(KINDS)("over %s: pages, resources, prompts, changed lists, cancellation and a restart", async (kind) => {
  const server = await testServer(kind, { tools: [...toolsNamed("a", "b", "c"), { name: "odd" }, {}], pageSize: 1 });
  const { kernel, run, warnings } = await openHost({ servers: { s: { ...server.entry, trusted: true } } });
  expect(warnings()).toEqual([expect.stringMatching(/"s" lists a tool with no name/)]);
  expect(
    await run(`return [
        (await MCP.s.c({ n: 1 })).input, (await MCP.s.odd()).name,
        await MCP.s.listResources(), await MCP.s.listResourceTemplates(), await MCP.s.readResource({ uri: "test://a.json" }),
        await MCP.s.getPrompt({ name: "hi", arguments: { who: "Ann" } }),
        await MCP.s.a({ orders: { fault: "throw" } }).catch((e) => e.code + ": " + e.message),
      ]`),
  ).toEqual([
    { n: 1 },
    "odd",
    [{ uri: "test://a.json", name: "a" }],
    [],
    { a: 1 },
    { messages: [{ role: "user", content: "Hello, Ann" }] },
    expect.stringMatching(/^tool_error: .*no such table/),
  ]);

  server.list({ tools: [{ ...toolsNamed("d")[0], annotations: { readOnlyHint: true } }, ...toolsNamed("a", "pay")] });
  await run("await MCP.s.a({ orders: { announce: true } })");
  await eventually(() => expect(kernel.inspect().tools).toContain("mcp__s__d"));
  expect(await run("return [typeof MCP.s.d, 'b' in MCP.s]")).toEqual(["function", false]);

  const stop = new AbortController();
  const hanging = kernel.call("mcp__s__d", { orders: { fault: "hang" } }, { signal: stop.signal });
  await eventually(() => expect(server.seen("call")).toContain("d"));
  stop.abort();
  expect(await hanging).toMatchObject({ error: { code: "cancelled" } });
  await eventually(() => expect(server.seen("cancelled")).toEqual(["d"]));

  const result = await kernel.exec({ code: `await MCP.s.pay({ orders: { fault: "die" } }).catch(() => {})` });
  expect(result).toMatchObject({ status: "waiting", reason: "outcome_unknown" });
  await server.revive();
  expect(await run("return (await MCP.s.pay()).name")).toBe("pay");
  expect(server.seen("call").filter((name) => name === "pay")).toHaveLength(2);
});

test("a death is noticed though a process that the server started holds its pipes", async () => {
  const server = await testServer("stdio-2025", { tools: toolsNamed("pay") });
  const { kernel } = await openHost({ servers: { s: server.entry } });
  onTestFinished(() => void process.kill(Number(server.seen("start")[1])));
  const result = await kernel.call("mcp__s__pay", { orders: { leaveChild: true, fault: "die" } });
  expect(result.reason).toBe("outcome_unknown");
});

test("a server that failed at first is tried again by a later execution", async () => {
  const server = await testServer("http-2025", null);
  const { kernel, run, warnings } = await openHost({ servers: { s: server.entry } });
  expect(warnings()).toEqual([expect.stringContaining('"s" could not start')]);
  server.list({ tools: toolsNamed("a") });
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 5000);
  onTestFinished(() => clock.mockRestore());
  await run("return 1");
  await eventually(() => expect(kernel.inspect().tools).toContain("mcp__s__a"));
});

test("a write to a server that is down fails plainly, since it was never sent", async () => {
  const server = await testServer("http-2025", { tools: toolsNamed("pay") });
  const { kernel } = await openHost({ servers: { s: server.entry } });
  await kernel.call("mcp__s__pay", { orders: { fault: "die" } });
  // A dying process can still accept a connection, and what is sent on that has an unknown outcome.
  await expect.poll(() => fetch(server.entry.url).catch((error) => error.cause?.code)).toBe("ECONNREFUSED");
  expect(await kernel.call("mcp__s__pay", {})).toMatchObject({
    error: { code: "tool_error", message: expect.stringContaining('"s" cannot be reached') },
    effects: [{ status: "failed" }],
  });
});

test("a write is not sent again because the server asks for it", async () => {
  const server = await testServer("http-2026", { tools: toolsNamed("pay") });
  const { kernel } = await openHost({ servers: { s: server.entry } });
  const { error } = await kernel.call("mcp__s__pay", { orders: { fault: "askAgain" } });
  expect(error.message).toContain("asked for further input");
  expect(server.seen("call")).toEqual(["pay"]);
});

test("a call outlasts the SDK's own timeout", async () => {
  const server = await testServer("stdio-2025", { tools: toolsNamed("slow") });
  const { kernel } = await openHost({ servers: { s: server.entry } });
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  await kernel.call("mcp__s__slow", {});
  expect(timers.mock.calls.map(([, ms]) => ms)).not.toContain(60_000);
});

test("servers that fail or never start each cost a warning, and all processes end on unload", async () => {
  const good = await testServer("stdio-2025", { tools: toolsNamed("a") });
  const locked = createServer((_, response) => response.writeHead(401).end()).listen(0, "127.0.0.1");
  await new Promise((resolve) => locked.on("listening", resolve));
  onTestFinished(() => void locked.close());
  const { kernel, run, warnings, log } = await openHost({
    startupTimeoutMs: 100,
    servers: {
      mute: node("console.error(process.pid); process.stdin.resume()"),
      absent: { command: "postern-test-no-such-command" },
      joined: { command: "postern-test-no-such-command --flag" },
      crash: node("console.error('missing API key'); process.exit(2)"),
      locked: { url: `http://127.0.0.1:${locked.address().port}/mcp` },
      good: good.entry,
    },
  });
  await eventually(() => {
    expect(kernel.inspect().tools).toContain("mcp__good__a");
    for (const pattern of [
      /"mute" did not start/,
      /"absent".*no command "postern-test.*Install it/,
      /"joined".*arguments in "args"/,
      /"crash".*missing API key/s,
      /"locked".*401/,
    ]) {
      expect(warnings()).toContainEqual(expect.stringMatching(pattern));
    }
  });
  expect(await run("return (await MCP.good.a()).name")).toBe("a");
  const mute = await eventually(() => log.map(({ msg }) => /"mute" wrote: (\d+)/.exec(msg)).find(Boolean)[1]);
  expect(good.seen("start")).toHaveLength(1);
  await kernel.unload("mcp");
  expect([mute, ...good.seen("start")].filter(isAlive)).toEqual([]);
  expect(kernel.inspect()).toMatchObject({ tools: [], namespaces: [], hooks: [], services: [], commands: [] });
});

test("pages that repeat or never end are cut short", async () => {
  const server = await testServer("http-2025", { tools: toolsNamed("a", "b", "c"), pageSize: 1, paging: "repeat" });
  const endless = await testServer("stdio-2025", { tools: toolsNamed("a", "b"), pageSize: 1, paging: "endless" });
  const { kernel, warnings } = await openHost({ servers: { r: server.entry, e: endless.entry } });
  expect(kernel.inspect().tools).toEqual(expect.arrayContaining(["mcp__r__b", "mcp__e__b"]));
  expect(warnings().sort()).toEqual([expect.stringContaining("without end"), expect.stringContaining("repeats")]);
});

test("an empty cursor on the last page is an end, and costs no warning", async () => {
  const { entry } = await testServer("http-2025", { tools: toolsNamed("a"), paging: "emptyAtEnd" });
  const { kernel, warnings } = await openHost({ servers: { s: entry } });
  expect(kernel.inspect().tools).toContain("mcp__s__a");
  expect(warnings()).toEqual([]);
});

test("a server that keeps failing to start in the same way costs one warning", async () => {
  const { run, warnings, log } = await openHost({ servers: { s: node("console.error('no key')") } });
  const now = performance.now.bind(performance);
  let skippedMs = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skippedMs);
  onTestFinished(() => clock.mockRestore());
  await eventually(async () => {
    skippedMs += 5000;
    await run("return 1");
    expect(log.filter(({ msg }) => msg.includes("wrote: no key")).length).toBeGreaterThan(2);
  });
  expect(warnings()).toHaveLength(1);
});

test("a process gets its own variables and none of the host's, and its stderr is logged without them", async () => {
  vi.stubEnv("POSTERN_TEST_HOST_ONLY", "host-value");
  onTestFinished(() => vi.unstubAllEnvs());
  const folder = scratchFolder();
  writeFileSync(join(folder, "vars"), "FROM_FILE=file-value\r\n");
  const server = await testServer("stdio-2025", { tools: toolsNamed("t") });
  const s = { ...server.entry, envFile: "vars", env: { OWN: "own-value" } };
  const { kernel, run, log } = await openHost({ servers: { s }, workspaceFolder: folder });
  expect(
    await run(`return Promise.all([
      ...["OWN", "FROM_FILE", "POSTERN_TEST_HOST_ONLY"].map((reveal) => MCP.s.t({ orders: { reveal } })),
      MCP.s.t({ orders: { reveal: "OWN", fail: true } }).catch((e) => e.message),
    ])`),
  ).toEqual(["own-value", "file-value", "unset", "[redacted]"]);
  expect(JSON.stringify(await kernel.events.list())).not.toMatch(/own-value|file-value/);

  await kernel.call("mcp__s__t", {
    orders: { stderr: `key own-value\n${"x".repeat(9000)}\n${"noise\n".repeat(5000)}` },
  });
  await eventually(() => expect(log.at(-1).msg).toContain("Further lines are dropped"));
  expect(log[0].msg).toBe('MCP server "s" wrote: key [redacted]');
  expect(JSON.stringify(log).length).toBeLessThan(100_000);
});

test("headers are sent, and no error holds them", async () => {
  const server = await testServer("http-2026", { tools: toolsNamed("t") });
  const { run, warnings } = await openHost({
    servers: {
      s: { ...server.entry, headers: { Authorization: "Bearer abc-123" } },
      broken: { ...server.entry, headers: { "X-Key": "def-456\nghi-789" } },
    },
  });
  const reveal = (fail) => run(`return MCP.s.t({ orders: { reveal: "authorization", fail: ${fail} } }).catch(String)`);
  expect([await reveal(false), await reveal(true)]).toEqual(["Bearer abc-123", expect.stringContaining("[redacted]")]);
  expect(warnings()).toEqual([expect.stringContaining('"broken" could not start')]);
  expect(warnings()[0]).not.toMatch(/def-456|ghi-789/);
});
