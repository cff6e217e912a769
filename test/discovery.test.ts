import { resultForModel, runModelTool, ToolError } from "@postern/kernel";
import { countTokens } from "gpt-tokenizer";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { openKernel, pluginOf } from "./kit.ts";

const described = (descriptions) =>
  Object.fromEntries(
    Object.entries(descriptions).map(([name, description]) => [name, { description, execute: () => name }]),
  );

async function found(kernel, query) {
  const result = await kernel.exec({ code: `return tools.search(${JSON.stringify(query)})` });
  expect(result).toMatchObject({ status: "completed" });
  return result.value.map(({ name }) => name);
}

function largeCatalog(count, namespaces = 1) {
  return Array.from({ length: namespaces }, (_, plugin) => ({
    id: `p${plugin}`,
    setup(ctx) {
      for (let index = plugin; index < count; index += namespaces) {
        const description = `Read a record of kind k${index}x.`;
        ctx.tool({
          name: `get_record_${index}`,
          description,
          effect: "read",
          input: { type: "object" },
          execute: () => index,
        });
      }
      ctx.namespace({
        id: `p${plugin}`,
        globalName: `Part${plugin}`,
        description: "记录服务，可以查询各种记录。".repeat(20),
      });
    },
  }));
}

describe("tools.search", () => {
  const catalog = described({
    createInvoice: "Make a bill for a customer.",
    list_invoices: "All bills.",
    train: "查询火车票余票信息",
    weather: "Прогноз погоды для города",
    menu: "Carte du café",
    translate: "文章を翻訳します",
    HTTPRequest: "Fetch a page.",
  });

  test("finds by name, stem, prefix and description, in any script", async () => {
    const kernel = await openKernel({ plugins: [pluginOf(catalog)] });
    const cases = {
      "please create an invoice": "createInvoice",
      "listing the invoices": "list_invoices",
      list_invoices: "list_invoices",
      火车票: "train",
      погоды: "weather",
      cafe: "menu",
      翻訳: "translate",
      transl: "translate",
      "http request": "HTTPRequest",
    };
    for (const [query, name] of Object.entries(cases)) expect((await found(kernel, query))[0], query).toBe(name);
    expect(await found(kernel, "zeppelin")).toEqual([]);
  });

  test("takes a query as text, whatever search syntax it resembles", async () => {
    const kernel = await openKernel({ plugins: [pluginOf(catalog)] });
    for (const query of ['"bill', "bill AND NOT (", "name:bill*", "NEAR(bill)", "bill'; --"]) {
      expect(await found(kernel, query)).toContain("createInvoice");
    }
    expect(await found(kernel, '"*')).toEqual([]);
  });

  test("follows plugins as they come and go, and never finds a denied tool", async () => {
    const kernel = await openKernel({ plugins: [pluginOf(catalog)], policy: { deny: ["list_*"] } });
    expect(await found(kernel, "bill")).toEqual(["createInvoice"]);
    const loaded = await kernel.load(pluginOf(described({ pay: "Pay a bill." }), "more"));
    expect(await found(kernel, "pay bill")).toEqual(["pay", "createInvoice"]);
    await loaded.unload();
    expect(await found(kernel, "pay bill")).toEqual(["createInvoice"]);
  });

  test("gives a signature that can be called, among 10,000 tools", async () => {
    const kernel = await openKernel({ plugins: largeCatalog(10_000) });
    const { value } = await kernel.exec({ code: "return tools.search('read record k7654x')" });
    expect(value).toHaveLength(10);
    const callee = value[0].signature.split("(")[0];
    expect(callee).toBe("Part0.getRecord7654");
    expect(await kernel.exec({ code: `${callee}()` })).toMatchObject({ value: 7654 });
  });
});

describe("the model's two tools", () => {
  test.each([1, 100])(
    "stay under 1,000 tokens and the same, with 10,000 tools in %i namespaces",
    async (namespaces) => {
      const kernel = await openKernel({ plugins: largeCatalog(10_000, namespaces) });
      const offered = await kernel.modelTools();
      expect(countTokens(JSON.stringify(offered))).toBeLessThan(1000);
      expect(offered[0].description).toContain("Part0");
      await kernel.load(pluginOf(described({ late: "Added later." })));
      expect(await kernel.modelTools()).toEqual(offered);
    },
  );

  test("declare a small catalog whole, under namespaces or under tools", async () => {
    const kernel = await openKernel({ plugins: largeCatalog(20) });
    expect((await kernel.modelTools())[0].description).toContain("getRecord19(");
    expect((await kernel.modelTools({ namespaces: false }))[0].description).toContain("get_record_19(");
  });

  test("take nothing from the model but the named argument, and tell it no approval's id", async () => {
    const kernel = await openKernel({ plugins: [pluginOf({ pay: { effect: "write", execute: () => 1 } })] });
    const args = { code: "tools.pay()", principal: "root", onApproval: "allow_once" };
    const result = await runModelTool(kernel, "code_mode_exec", args, { principal: "a" });
    expect(result.approvals).toMatchObject([{ principal: "a" }]);
    const { executionId } = result;
    expect(resultForModel(result)).toEqual({
      status: "waiting",
      reason: "approval",
      executionId,
      awaitingApproval: ["pay {}"],
    });
    const stranger = await runModelTool(kernel, "code_mode_wait", { executionId, principal: "a" });
    expect(stranger.error.code).toBe("not_found");
  });
});

describe("a tool with Zod schemas", () => {
  const order = {
    input: z.object({
      id: z.string().refine((id) => id.startsWith("#"), "needs a #"),
      count: z.number().default(500).describe("How many."),
    }),
    output: z.object({ count: z.number().max(1000) }),
    effect: "write",
    needsApproval: ({ count }) => count > 100 && count < 1000,
    execute: ({ count }) => ({ count }),
  };

  test("is declared, refined, and given its defaults", async () => {
    const kernel = await openKernel({ plugins: [pluginOf({ order })] });
    expect((await kernel.describe()).declarations).toMatch(/How many.*\s+count\?: number/);
    expect((await kernel.call("order", { id: "7" })).error).toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining("input.id: needs a #"),
    });
    expect(await kernel.call("order", { id: "#7", count: 1 })).toMatchObject({ value: { count: 1 } });
    expect(await kernel.call("order", { id: "#7" })).toMatchObject({ reason: "approval" });
    expect((await kernel.call("order", { id: "#7", count: 2000 })).error.code).toBe("invalid_output");
  });

  test("is refused, with the cause, if its schema has no JSON Schema", async () => {
    const opening = openKernel({
      plugins: [pluginOf({ when: { input: z.object({ at: z.date() }), execute: () => 1 } })],
    });
    await expect(opening).rejects.toMatchObject({ code: "invalid_tool", message: expect.stringMatching(/when.*Date/) });
  });
});

test("a ToolError's status and data reach the script", async () => {
  const failing = () => Promise.reject(new ToolError("Gone", { status: 410, data: { retry: false } }));
  const kernel = await openKernel({ plugins: [pluginOf({ failing })] });
  const { value } = await kernel.exec({ code: "tools.failing().catch((e) => [e.code, e.message, e.status, e.data])" });
  expect(value).toEqual(["tool_error", "Gone", 410, { retry: false }]);
});

test("a namespace with thousands of methods is a frozen object like any other", async () => {
  const kernel = await openKernel({ plugins: largeCatalog(3000) });
  const { value } = await kernel.exec({
    code: `const method = Part0.getRecord2999;
      const refused = (() => { try { Part0.getRecord1 = 1 } catch { return true } })();
      const keys = Object.keys(Part0).length;
      return [await method(), Part0.nothing, refused, keys, Object.isFrozen(Part0), method === Part0.getRecord2999]`,
  });
  expect(value).toEqual([2999, null, true, 3000, true, true]);
});

test("declarations follow the catalog and the caller, and are those of the moment of asking", async () => {
  const desk = {
    id: "desk",
    setup(ctx) {
      const [ann, bob] = ["ann", "bob"].map((name) =>
        ctx.tool({ name, description: `For ${name}.`, effect: "read", input: { type: "object" }, execute: () => name }),
      );
      const createScope = ({ tool, principal }) => ({ mine: tool(principal === "ann" ? ann : bob) });
      ctx.namespace({ id: "desk", globalName: "Desk", createScope });
    },
  };
  const kernel = await openKernel({ plugins: [desk] });
  const declared = async (principal) => (await kernel.describe({ principal })).declarations;
  expect(await declared("ann")).toMatch(/For ann\. \*\/\s+mine/);
  expect(await declared("bob")).toMatch(/For bob\. \*\/\s+mine/);

  const before = await kernel.describe();
  await kernel.load(pluginOf({ latecomer: () => 1 }));
  expect(await declared("ann")).toContain("latecomer");
  expect(JSON.parse(JSON.stringify(before)).declarations).not.toContain("latecomer");
});
