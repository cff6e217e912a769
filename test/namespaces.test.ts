import { Type } from "@postern/kernel";
import { describe, expect, test, vi } from "vitest";
import { completed, failed, sharedKernel } from "./fixtures/host-kernels.ts";
import { openKernel, pluginOf } from "./kit.ts";

const { kernel, exec, value, error, load } = sharedKernel({
  plugins: [pluginOf({ bank_pay: () => "paid" }, "bank")],
  policy: { allow: ["*"], deny: ["*_purge"] },
  limits: { hookTimeoutMs: 200 },
});

/** Each tool answers with its name and its input. */
function shop(namespace = {}, names = ["get_order", "refund"]) {
  return load({
    id: "shop",
    setup(ctx) {
      const input = Type.Object({ id: Type.Optional(Type.String({ description: "The order's number." })) });
      const handles = names.map((name) =>
        ctx.tool({ name, description: `Does ${name}.`, input, execute: (given) => [name, given] }),
      );
      const definition = typeof namespace === "function" ? namespace(handles, ctx) : namespace;
      ctx.namespace({ id: "shop", globalName: "Shop", ...definition });
    },
  });
}
const hide = (name, sessionId) =>
  load({
    id: "hider",
    setup: (ctx) => ctx.hook("toolVisible", (tool, caller) => tool.name !== name || caller.sessionId !== sessionId),
  });
const toldToModel = async (caller) => (await kernel().modelTools(caller))[0].description;

describe("a scope", () => {
  test("holds the plugin's own tools by camel-cased name when it is left out", async () => {
    await shop({}, ["get_order", "list-open.items", "2fa"]);
    expect(await value("Object.keys(Shop)")).toEqual(["getOrder", "listOpenItems", "_2fa"]);
    expect(await value("await Shop.listOpenItems()")).toEqual(["list-open.items", {}]);
    expect(await value("[namespaces.shop === Shop, Object.keys(namespaces)]")).toEqual([true, ["shop"]]);
  });

  test("holds only the required tools when those are given", async () => {
    await shop({ requiredToolNames: ["refund"] });
    expect(await value("Object.keys(Shop)")).toEqual(["refund"]);
  });

  test("nests, holds constants, and binds tools by handle or by name", async () => {
    await shop(([getOrder]) => ({
      createScope: ({ tool }) => ({
        orders: { get: tool(getOrder), admin: { refund: tool("refund") } },
        currency: "EUR",
        rates: [{ vat: 0.2 }],
        nothing: null,
        absent: undefined,
      }),
    }));
    const code = `const { get, admin } = Shop.orders;
      return [await get({ id: "7" }), await admin.refund(), Shop.currency, Shop.rates, Shop.nothing, "absent" in Shop]`;
    expect(await value(code)).toEqual([["get_order", { id: "7" }], ["refund", {}], "EUR", [{ vat: 0.2 }], null, false]);
  });

  test("is frozen, all the way down", async () => {
    await shop({ createScope: ({ tool }) => ({ orders: { refund: tool("refund") }, rates: [{ vat: 0.2 }] }) });
    const code =
      "[namespaces, Shop, Shop.orders, Shop.orders.refund, Shop.rates, Shop.rates[0]].every(Object.isFrozen)";
    expect(await value(code)).toBe(true);
  });

  test("may be made asynchronously, for each session", async () => {
    await shop({
      createScope: async ({ tool, principal, sessionId }) => ({
        who: `${principal}/${sessionId}`,
        mine: tool("get_order", () => ({ id: sessionId })),
      }),
    });
    const results = ["a", "b", "a"].map((sessionId) => value("[Shop.who, (await Shop.mine())[1].id]", { sessionId }));
    expect(await Promise.all(results)).toEqual([
      ["local/a", "a"],
      ["local/b", "b"],
      ["local/a", "a"],
    ]);
  });

  test("left out, follows the tools that its plugin adds and removes", async () => {
    const capture = vi.fn(() => ({}));
    await shop(capture);
    const [[getOrder], ctx] = capture.mock.calls[0];
    expect(await value("Object.keys(Shop)")).toEqual(["getOrder", "refund"]);
    getOrder.remove();
    ctx.tool({ name: "track_parcel", description: "", input: {}, execute() {} });
    expect(await value("Object.keys(Shop)")).toEqual(["refund", "trackParcel"]);
  });
});

describe("a positional method", () => {
  const mapping = (mapper) => shop({ createScope: ({ tool }) => ({ refund: tool("refund", mapper) }) });

  test("gets the arguments as they were passed, with undefined ones left undefined", async () => {
    const mapper = vi.fn(() => ({}));
    await mapping(mapper);
    await value("await Shop.refund(); await Shop.refund(undefined, null, new Set([1]))");
    expect(mapper.mock.calls).toEqual([[[]], [[undefined, null, [1]]]]);
  });

  test("never runs on only some of many arguments", async () => {
    await mapping((ids) => ({ id: `${ids.length}` }));
    const code = "Shop.refund(...Array(100).keys()).then(([, { id }]) => id, (error) => error.code)";
    expect(await value(code)).toMatch(/^(100|invalid_input|limit_exceeded)$/);
  });

  test("has its result validated", async () => {
    await mapping(([id]) => ({ id }));
    expect(await value("await Shop.refund('7')")).toEqual(["refund", { id: "7" }]);
    expect(await error("await Shop.refund(7)")).toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining("input.id"),
    });
  });

  test("whose mapper throws is an invalid input that names the method", async () => {
    await mapping(([order]) => ({ id: order.id }));
    expect(await error("await Shop.refund()")).toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining("Shop.refund"),
    });
  });
});

describe("visibility", () => {
  const prompt = "Refund only delivered orders.";

  test("with required tools, the namespace and its prompt go when one is hidden from the session", async () => {
    await shop({ prompt, requiredToolNames: ["get_order", "refund"] });
    await hide("refund", "guest");
    for (const sessionId of ["staff", "guest", "staff"]) {
      const sees = sessionId === "staff";
      expect(await value("['Shop' in globalThis, 'shop' in namespaces]", { sessionId })).toEqual([sees, sees]);
      expect((await toldToModel({ sessionId })).includes(prompt)).toBe(sees);
    }
  });

  test.each([
    ["left out", {}],
    ["given", { createScope: ({ tool }) => ({ getOrder: tool("get_order"), refund: tool("refund") }) }],
  ])("without required tools, methods are hidden singly when the scope is %s", async (_, namespace) => {
    await shop(namespace);
    await hide("refund", "guest");
    expect(await value("Object.keys(Shop)", { sessionId: "guest" })).toEqual(["getOrder"]);
    expect(await value("Object.keys(Shop)", { sessionId: "staff" })).toEqual(["getOrder", "refund"]);
  });

  test("a denied tool is invisible and uncallable by any route", async () => {
    const createScope = ({ tool }) => ({ wipe: tool("orders_purge"), wipeOne: tool("orders_purge", () => ({})) });
    await shop({ createScope }, ["orders_purge"]);
    expect(await value("[Object.keys(Shop), Object.keys(tools), await tools.search('purge')]")).toEqual([
      [],
      ["bank_pay"],
      [],
    ]);
    for (const route of ["orders_purge", "orders_purge@Shop.wipeOne"]) {
      expect((await error(`await tools.call("${route}")`)).code).toBe("not_found");
      expect((await error(`await tools.describe("${route}")`)).code).toBe("not_found");
      expect(failed(await kernel().call(route)).code).toBe("not_found");
    }
    expect((await error("await tools.call('orders_purg')")).message).not.toContain("orders_purge");
    expect(JSON.stringify([await toldToModel(), await kernel().describe()])).not.toMatch(/purge|wipe/);
  });

  test("a method does not come to mean another plugin's tool of the same name", async () => {
    const { unload } = await shop();
    const { executionId } = await exec("await yield_control(); return await Shop.refund().catch(() => 'refused')");
    await unload();
    await load(pluginOf({ refund: () => "another plugin's" }, "other"));
    expect(completed(await kernel().wait({ executionId }))).toBe("refused");
  });
});

describe("the model", () => {
  test("is told of two tools, the first with the declarations", async () => {
    const options = { parameters: { id: Type.String(), "note?": Type.String() } };
    await shop({
      description: "Orders and refunds.",
      createScope: ({ tool }) => ({ get: tool("get_order"), refund: tool("refund", ([id]) => ({ id }), options) }),
    });
    expect(await kernel().modelTools()).toMatchObject([
      { name: "code_mode_exec", input: { required: ["code"] } },
      { name: "code_mode_wait", input: { required: ["executionId"] } },
    ]);
    const description = await toldToModel();
    for (const part of [
      "Orders and refunds.",
      "The order's number.",
      "refund(id: string, note?: string)",
      "bank_pay",
    ]) {
      expect(description).toContain(part);
    }
  });
});

describe("registration refuses", () => {
  test.each([
    [{ globalName: "my-shop" }, /identifier/],
    [{ globalName: "" }, /identifier/],
    ...["tools", "namespaces", "JSON", "console", "URL", "class", "undefined", "__proto__", "toString"].map(
      (globalName) => [{ globalName }, /reserved/],
    ),
    [{ id: "__proto__" }, /reserved/],
    [{ id: "two words" }, /\.id/],
    [{ requiredTools: [] }, /requiredToolNames/],
    [{ requiredToolNames: ["absent"] }, /"absent".*not registered/],
    [{ requiredToolNames: ["bank_pay"] }, /"bank_pay".*"bank"/],
  ])("%j, with the cause", async (namespace, message) => {
    const before = kernel().inspect();
    await expect(shop(namespace)).rejects.toMatchObject({
      code: "invalid_namespace",
      message: expect.stringMatching(message),
    });
    expect(kernel().inspect()).toEqual(before);
  });

  test.each([
    { id: "shop", globalName: "Store" },
    { id: "store", globalName: "Shop" },
  ])("the duplicate %j, naming its owner", async (namespace) => {
    await shop();
    await expect(load({ id: "other", setup: (ctx) => ctx.namespace(namespace) })).rejects.toThrow(
      /duplicate.*plugin "shop"/,
    );
  });

  test("a tool whose method would make the scope look like a promise", async () => {
    await expect(shop({}, ["then"])).rejects.toThrow(/reserved/);
  });
});

describe("a scope is refused, with the cause,", () => {
  const cycle = { inner: {} };
  cycle.inner.outer = cycle;

  test.each([
    ["a raw function", () => ({ orders: { run() {} } }), /Shop\.orders\.run is a raw function/],
    ["a function in a constant", () => ({ list: [() => {}] }), /Shop\.list\[0\]/],
    ["a method in an array", ({ tool }) => ({ list: [tool("refund")] }), /Shop\.list .*(method|tool\(\))/],
    ["a cycle", () => cycle, /Shop\.inner\.outer is circular/],
    ["a __proto__ key", () => JSON.parse('{"__proto__":{}}'), /__proto__/],
    ["a constructor key in a constant", () => ({ list: [{ constructor: 1 }] }), /constructor/],
    ["a class instance", () => ({ client: new (class Client {})() }), /Shop\.client/],
    ["nothing", () => {}, /plain object/],
    ["another plugin's tool", ({ tool }) => ({ pay: tool("bank_pay") }), /"bank_pay".*"bank"/],
    ["a tool that is not required", ({ tool }) => ({ get: tool("get_order") }), /requiredToolNames/],
    ["a look-alike handle", ({ tool }) => ({ refund: tool({ name: "refund", plugin: "shop" }) }), /handle/],
    ["a throw", () => Promise.reject(new Error("no database")), /no database/],
    ["no answer", () => new Promise(() => {}), /hookTimeoutMs/],
  ])("for %s", async (_, createScope, message) => {
    await shop({ createScope, requiredToolNames: ["refund"] });
    expect(await error("Shop")).toMatchObject({ code: "plugin_error", message: expect.stringMatching(message) });
  });

  test("for a handle that was not passed through tool()", async () => {
    await shop(([getOrder]) => ({ createScope: () => ({ getOrder }) }));
    expect((await error("Shop")).message).toMatch(/Shop\.getOrder.*tool\(\)/);
  });
});

test("a script that prints a namespace sees into its nested scopes", async () => {
  const setup = (ctx) => {
    const list = ctx.tool({ name: "list", description: "", input: { type: "object" }, execute: () => [] });
    ctx.namespace({
      id: "lib",
      globalName: "Lib",
      createScope: ({ tool }) => ({ books: { list: tool(list), max: 3 } }),
    });
  };
  const kernel = await openKernel({ plugins: [{ id: "lib", setup }] });
  const { output } = await kernel.exec({ code: "Object.prototype.value = 1; console.log(Lib)" });
  expect(output).toEqual([{ type: "text", text: "{ books: { list: [Function: tool], max: 3 } }" }]);
});
