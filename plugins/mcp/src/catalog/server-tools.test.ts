import { expect, test, vi } from "vitest";
import { mcp } from "../index.ts";
import { openHost, testServer, toolsNamed } from "../testing/rig.ts";

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const gone = object({ a: { $ref: "#/$defs/Gone" } });

test("names that collide, are reserved or are not identifiers each reach their own tool", async () => {
  const odd = ["list-open_items", "list_open_items", "get item", "2fa", "搜索", "a/b", "", "x".repeat(200)];
  const names = [...odd, "b_c", "list-items", "readResource", "resources.list", "toString", "then", "then_"];
  const server = await testServer("http-2025", { tools: toolsNamed(...names, "constructor", "__proto__") });
  server.list({ tools: toolsNamed("c") }, "other");
  const other = { url: server.entry.url.replace("main", "other") };
  const servers = { a: server.entry, a_b: other, "My Server": other, ["th" + "en"]: other };
  const { kernel, run, warnings } = await openHost({ servers });
  const reached = (calls) => run(`return (await Promise.all([${calls}])).map((it) => it.server + " " + it.name)`);

  expect(await reached(odd.map((name) => `MCP.a[${JSON.stringify(name)}]()`))).toEqual(odd.map((it) => `/main ${it}`));
  expect(await reached(`MCP.a.b_c(), MCP.a_b.c(), MCP["My Server"].c(), MCP.MyServer.c(), MCP.then_.c()`)).toEqual([
    "/main b_c",
    ...Array(4).fill("/other c"),
  ]);
  const methods = "listItems list_items getItem readResource toString then_ then__ constructor_ __proto___".split(" ");
  expect(await reached(methods.map((method) => `MCP.a.${method}()`))).toEqual(
    [
      "list-items",
      "list-items",
      "get item",
      "readResource",
      "toString",
      "then_",
      "then",
      "constructor",
      "__proto__",
    ].map((name) => `/main ${name}`),
  );
  expect(await run(`return ["listOpenItems" in MCP.a, await MCP.a.$readResource({ uri: "test://a" })]`)).toEqual([
    false,
    { a: 1 },
  ]);
  expect(warnings()).toEqual([]);
  const { declarations } = await kernel.describe();
  expect(declarations.match(/list[-_]?items"?\(|my.?server"?:/gi)).toEqual(["MyServer:", "listItems("]);
});

test("a bad schema costs its own tool a warning, and the others nothing", async () => {
  const inputSchema = object({ count: { type: "integer" }, id: { type: "string", pattern: "^(?P<id>\\w+)$" } });
  const tools = [
    { name: "good", inputSchema },
    { name: "badOutput", inputSchema, outputSchema: gone },
    { name: "badInput", inputSchema: gone },
    { name: "noSchema", inputSchema: "object" },
    { name: "noObject", inputSchema: { type: "string" } },
  ];
  const server = await testServer("http-2026", { tools });
  const { run, warnings } = await openHost({ servers: { s: server.entry } });
  expect(warnings()).toEqual(
    [/"badOutput".*output.*Gone/, /"badInput".*input.*Gone/, /"noSchema"/, /"noObject".*always an object/].map((it) =>
      expect.stringMatching(it),
    ),
  );
  expect(await run(`return MCP.s.good({ count: "many", id: "a" }).catch((e) => e.code + e.message)`)).toMatch(
    /^invalid_input.*count/,
  );
  await run(
    `for (const name of ${JSON.stringify(tools.map(({ name }) => name))}) await MCP.s[name]({ count: 1, id: "a" })`,
  );
  expect(server.seen("call")).toEqual(["good", "badOutput", "badInput", "noSchema", "noObject"]);
});

test("a pattern is checked, and cannot stall the host", async () => {
  const inputSchema = { properties: { id: { pattern: "^(a+)+$" }, mail: { pattern: "^(?!x)" } } };
  const server = await testServer("stdio-2025", { tools: [{ name: "t", inputSchema }] });
  const { kernel, run } = await openHost({ servers: { s: server.entry } });
  const { error } = await kernel.call("mcp__s__t", { id: `${"a".repeat(80)}!` });
  expect(error).toMatchObject({ code: "invalid_input", message: expect.stringMatching(/input.id must match/) });
  expect(
    await run(`await MCP.s.t({ id: "aa", mail: "m" }); return (await tools.describe("MCP.s.t")).signature`),
  ).toContain("^(a+)+$");
});

test("hints count only for a trusted server", async () => {
  const [look, put, pay, hidden] = toolsNamed("look", "put", "pay", "hidden");
  const tools = [
    { ...look, annotations: { readOnlyHint: true } },
    { ...put, annotations: { idempotentHint: true } },
    pay,
    hidden,
  ];
  const { entry } = await testServer("http-2025", { tools });
  const servers = {
    mine: { ...entry, trusted: true, disabledTools: ["hidden"] },
    theirs: { ...entry, autoApprove: ["look"], trust: true, includeTools: ["look", "put"] },
  };
  const { kernel } = await openHost({ servers }, { policy: { deny: ["mcp__*__resources.*", "mcp__*__prompts.*"] } });
  const described = (await kernel.describe()).tools.map((it) => `${it.name} ${it.access} ${it.idempotent}`);
  expect(described.sort()).toEqual([
    "mcp__mine__look allow false",
    "mcp__mine__pay ask false",
    "mcp__mine__put ask true",
    "mcp__theirs__look ask false",
    "mcp__theirs__put ask false",
    "mcp_read_artifact allow false",
  ]);
});

test("a misspelt name among the included or excluded tools costs a warning", async () => {
  const { entry } = await testServer("http-2025", { tools: toolsNamed("look", "drop_table") });
  const s = { ...entry, excludeTools: ["dropTable"], includeTools: ["look", "lok"] };
  const { warnings } = await openHost({ servers: { s } });
  expect(warnings()).toEqual([expect.stringContaining('does not list ["dropTable","lok"]')]);
});

test("a grant does not follow a name to another server", async () => {
  const server = await testServer("http-2025", { tools: toolsNamed("pay") });
  server.list({ tools: toolsNamed("pay") }, "other");
  const { kernel } = await openHost({ servers: { s: server.entry } }, { policy: {} });
  const statusWith = async (entry) => {
    await kernel.unload("mcp");
    await kernel.load(mcp({ servers: { s: entry } }));
    return (await kernel.call("mcp__s__pay", {})).status;
  };
  await kernel.call("mcp__s__pay", {}, { onApproval: () => "allow_forever" });
  expect(await statusWith({ ...server.entry, headers: { "X-Key": "renewed" } })).toBe("completed");
  expect(await statusWith({ url: server.entry.url.replace("main", "other") })).toBe("waiting");
});

test("among 10,000 tools, a changed list touches only those that changed", async () => {
  const tools = toolsNamed(...Array.from({ length: 10_000 }, (_, index) => `tool-${index}`));
  const server = await testServer("stdio-2025", { tools, pageSize: 500 });
  const { kernel, run } = await openHost({ servers: { s: server.entry }, startupTimeoutMs: 25_000 });
  const before = kernel.inspect().tools;
  server.list({ tools: [{ ...tools[0], description: "New." }, ...tools.slice(2).reverse()] });
  await run("await MCP.s.tool9999({ orders: { announce: true } })");
  // The kernel lists tools in the order of their registration.
  const untouched = before.filter((name) => !/tool-[01]$/.test(name));
  await vi.waitFor(() => expect(kernel.inspect().tools).toEqual([...untouched, "mcp__s__tool-0"]), 15_000);
});
