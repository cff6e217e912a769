import { createKernel, definePlugin, Type } from "@postern/kernel";
import { runScript } from "@postern/kernel/testing";
import { describe, expect, test, vi } from "vitest";
import { completed, failed, latch, memoryLogger, sharedKernel } from "./fixtures/host-kernels.ts";
import { sandboxesOf } from "./fixtures/host-processes.ts";
import { openKernel, pluginOf, tempFolder } from "./kit.ts";

const plugin = (id, setup = () => {}, more = {}) => definePlugin({ id, setup, ...more });
const tool = (more = {}) => ({ name: "ping", description: "", input: {}, effect: "read", execute: () => 1, ...more });
const refusal = (code, message) => ({ code, message: expect.stringMatching(message) });
const boot = (options) => openKernel({ resume: false, ...options });

function registerOneOfEach(ctx) {
  return [
    ctx.execOption("extra", { type: "boolean" }),
    ctx.tool(tool()),
    ctx.namespace({ id: "all", globalName: "All" }),
    ctx.hook("gate", () => undefined),
    ctx.eventType({ type: "pinged", channel: "tool" }),
    ctx.command({ name: "ping", description: "", run() {} }),
    ctx.provide("pinger", {}),
  ];
}

describe("booting", () => {
  test("loads in the order given with dependencies first, awaits each setup, and closes in reverse", async () => {
    const seen = [];
    const traced = (id, dependsOn) =>
      plugin(
        id,
        async (ctx) => {
          await new Promise(setImmediate);
          seen.push(`+${id}`);
          ctx.onUnload(() => seen.push(`-${id}`));
        },
        { dependsOn },
      );
    const kernel = await boot({ plugins: [traced("a", ["c"]), traced("b"), traced("c", ["d"]), traced("d")] });
    await kernel.close();
    expect(seen.join(" ")).toBe("+d +c +a +b -b -a -c -d");
  });

  test.each([
    ["a missing dependency", [plugin("a", undefined, { dependsOn: ["b"] })], "missing_dependency", /"a".*"b"/],
    [
      "a cycle",
      [plugin("a", undefined, { dependsOn: ["b"] }), plugin("b", undefined, { dependsOn: ["a"] })],
      "invalid_plugin",
      /a -> b -> a/,
    ],
    ["a repeated id", [plugin("a"), plugin("a")], "invalid_plugin", /"a"/],
    ["a factory that was not called", [() => plugin("a")], "invalid_plugin", /plugins\[0\].*Call it/],
    ["no setup", [{ id: "a" }], "invalid_plugin", /setup/],
    ["no plugin", [plugin("a"), undefined], "invalid_plugin", /plugins\[1\]/],
    ["a missing service", [plugin("a", (ctx) => ctx.service("chat"))], "missing_service", /"a".*"chat"/],
    ["a setup that throws", [plugin("a", () => Promise.reject(new Error("no key")))], "plugin_error", /"a".*no key/],
  ])("refuses %s", async (_, plugins, code, message) => {
    await expect(boot({ plugins })).rejects.toMatchObject(refusal(code, message));
  });

  test("that fails unloads the plugins before it, and leaves no sandbox", async () => {
    const cleanup = vi.fn();
    const plugins = [plugin("a", (ctx) => ctx.onUnload(cleanup)), plugin("b", () => Promise.reject(new Error("no")))];
    await expect(createKernel({ dataDir: ":memory:", plugins })).rejects.toThrow();
    expect(cleanup).toHaveBeenCalledOnce();
    expect(await sandboxesOf()).toEqual([]);
  });

  test("names an unknown option", async () => {
    await expect(boot({ plugin: [] })).rejects.toMatchObject(refusal("invalid_config", /plugin .*`plugins`/));
    await expect(boot({ policy: { denny: ["*"] } })).rejects.toThrow(/policy\.denny/);
  });

  test("two kernels in one process share nothing", async () => {
    const shared = plugin("all", registerOneOfEach);
    const [first, second] = [await boot({ plugins: [shared] }), await boot({ plugins: [shared] })];
    await first.unload("all");
    expect(failed(await first.call("ping")).code).toBe("not_found");
    expect(completed(await second.call("ping"))).toBe(1);
  });

  test("a closed kernel refuses work, and may be closed again", async () => {
    const kernel = await boot();
    await kernel.close();
    await expect(kernel.exec({ code: "1" })).rejects.toMatchObject({ code: "closed" });
    await expect(kernel.load(plugin("a"))).rejects.toMatchObject({ code: "closed" });
    await kernel.close();
  });
});

describe("config", () => {
  const config = Type.Object(
    { url: Type.String(), retries: Type.Integer({ default: 3 }) },
    { additionalProperties: false },
  );

  test("reaches setup with its defaults, at boot and at load", async () => {
    const setup = vi.fn();
    const kernel = await boot({ plugins: [plugin("a", setup, { config })], config: { a: { url: "x" } } });
    await kernel.load(plugin("b", setup, { config }), { url: "y", retries: 0 });
    expect(setup.mock.calls.map(([, given]) => given)).toEqual([
      { url: "x", retries: 3 },
      { url: "y", retries: 0 },
    ]);
  });

  test.each([
    [{}, /config\.a\.url is required/],
    [{ a: { url: 1 } }, /config\.a\.url/],
    [{ a: { url: "x", retrys: 1 } }, /config\.a\.retrys.*retries/],
    [{ a: { url: "x" }, b: {} }, /"b" takes no config/],
    [{ a: { url: "x" }, c: {} }, /config\.c/],
  ])("%j is refused by name", async (given, message) => {
    const plugins = [plugin("a", undefined, { config }), plugin("b")];
    await expect(boot({ plugins, config: given })).rejects.toMatchObject(refusal("invalid_config", message));
  });
});

describe("a running kernel", () => {
  const { entries, logger } = memoryLogger();
  const { kernel, exec, value, load } = sharedKernel({ logger, limits: { hookTimeoutMs: 200 } });
  const contextOf = async (id) => {
    const setup = vi.fn();
    await load(plugin(id, setup));
    return setup.mock.calls[0][0];
  };

  test("gains a plugin on load, keeps nothing of it after unload, and can load it again", async () => {
    const before = kernel().inspect();
    for (const _ of [1, 2]) {
      const { unload } = await load(plugin("all", registerOneOfEach));
      for (const [kind, names] of Object.entries(kernel().inspect())) {
        expect(names, kind).toHaveLength(before[kind].length + 1);
      }
      expect(await value("await All.ping()")).toBe(1);
      await unload();
      expect(kernel().inspect()).toEqual(before);
      expect(kernel().commands()).toEqual([]);
      expect(await value("[typeof All, typeof tools.ping]")).toEqual(["undefined", "undefined"]);
    }
  });

  test("keeps nothing of a setup that failed", async () => {
    const before = kernel().inspect();
    const cleanup = vi.fn();
    const cause = new Error("half way");
    const broken = plugin("all", (ctx) => {
      registerOneOfEach(ctx);
      ctx.onUnload(cleanup);
      throw cause;
    });
    await expect(load(broken)).rejects.toMatchObject({ code: "plugin_error", cause });
    expect(kernel().inspect()).toEqual(before);
    expect(cleanup).toHaveBeenCalledOnce();
  });

  test("runs no tool of a plugin whose setup has not yet added its gate", async () => {
    const registered = Promise.withResolvers();
    const connected = Promise.withResolvers();
    const execute = vi.fn();
    const loading = load(
      plugin("slow", async (ctx) => {
        ctx.tool(tool({ execute }));
        registered.resolve();
        await connected.promise;
        ctx.hook("gate", () => ({ action: "block", reason: "never" }));
      }),
    );
    await registered.promise;
    await kernel().call("ping");
    connected.resolve();
    await loading;
    expect(execute).not.toHaveBeenCalled();
  });

  test("lets a plugin add and remove registrations after setup, and none after unload", async () => {
    const ctx = await contextOf("late");
    const before = kernel().inspect();
    const first = registerOneOfEach(ctx);
    expect(await value("await All.ping()")).toBe(1);
    for (const registration of first) registration.remove();
    expect(kernel().inspect()).toEqual(before);
    registerOneOfEach(ctx);
    for (const stale of first) stale.remove();
    expect(await value("await All.ping()")).toBe(1);
    await kernel().unload("late");
    expect(() => ctx.tool(tool())).toThrow(/unloaded/);
  });

  test("refuses to unload a dependency or a stranger, and to load a plugin twice", async () => {
    await load(plugin("base"));
    await load(plugin("top", undefined, { dependsOn: ["base"] }));
    await expect(kernel().unload("base")).rejects.toMatchObject(refusal("conflict", /"top"/));
    await expect(kernel().unload("absent")).rejects.toMatchObject({ code: "not_found" });
    await expect(load(plugin("base"))).rejects.toMatchObject({ code: "invalid_plugin" });
  });

  test("runs every clean-up, last first, though one throws and one hangs", async () => {
    const seen = [];
    const ctx = await contextOf("messy");
    ctx.onUnload(() => seen.push("first"));
    ctx.onUnload(() => new Promise(() => {}));
    ctx.onUnload(() => Promise.reject(new Error("stuck pipe")));
    ctx.onUnload(() => seen.push("last"));
    await kernel().unload("messy");
    expect(seen).toEqual(["last", "first"]);
    expect(entries.filter((entry) => entry.plugin === "messy")).toHaveLength(2);
  });

  test("finishes a call under way before the clean-up, and fails the script's next", async () => {
    const hold = latch();
    const cleanup = vi.fn();
    const ctx = await contextOf("leaving");
    ctx.tool(tool({ execute: hold.execute }));
    ctx.onUnload(cleanup);
    const running = exec("[await tools.ping({ n: 1 }), await tools.ping({}).catch((error) => error.code)]");
    await hold.reached();
    const unloading = kernel().unload("leaving");
    await value("1");
    expect(cleanup).not.toHaveBeenCalled();
    hold.open();
    await unloading;
    expect(cleanup).toHaveBeenCalledOnce();
    expect(completed(await running)).toEqual([{ n: 1 }, "not_found"]);
  });

  test("hands a service to another plugin while its provider is loaded", async () => {
    const service = { send() {} };
    (await contextOf("provider")).provide("mail", service);
    const user = await contextOf("user");
    expect(user.service("mail")).toBe(service);
    await kernel().unload("provider");
    expect(() => user.service("mail")).toThrow(/"user".*"mail"/);
  });

  test.each([
    ["tool", (ctx) => ctx.tool(tool())],
    ["service", (ctx) => ctx.provide("mail", {})],
    ["command", (ctx) => ctx.command({ name: "go", description: "", run() {} })],
  ])("refuses a second %s of one name, naming both plugins, and keeps the first", async (_, setup) => {
    await load(plugin("first", setup));
    const before = kernel().inspect();
    await expect(load(plugin("second", setup))).rejects.toThrow(/"first".*"second"|"second".*"first"/);
    expect(kernel().inspect()).toEqual(before);
  });

  test.each([
    [{ name: "two words" }, /name/],
    [{ name: "__proto__" }, /reserved/],
    [{ effect: "readonly" }, /effect/],
    [{ execute: undefined }, /execute/],
    [{ needsAproval: () => true }, /needsApproval/],
    [{ input: undefined }, /input/],
    [{ input: { "~standard": {} } }, /JSON Schema/],
    [{ output: { $ref: "#/$defs/Gone" } }, /Gone/],
    [{ input: { id: Type.String() } }, /input/],
  ])("refuses a tool with %j", async (fields, message) => {
    await expect(load(plugin("bad", (ctx) => ctx.tool(tool(fields))))).rejects.toMatchObject(
      refusal("invalid_tool", message),
    );
  });

  test("takes a tool for a write that is not idempotent, unless it says otherwise", async () => {
    const handle = (await contextOf("plain")).tool(tool({ effect: undefined }));
    expect(handle).toMatchObject({ plugin: "plain", effect: "write", idempotent: false });
  });

  test("gives each plugin a child logger", async () => {
    (await contextOf("talker")).log.info({ count: 2 }, "hello");
    expect(entries.at(-1)).toMatchObject({ plugin: "talker", count: 2, msg: "hello" });
  });

  test("gives each plugin storage that no other sees", async () => {
    const [{ storage }, other] = [await contextOf("a"), await contextOf("a:b")];
    for (const key of ["b:1", "b%2", "c"]) await storage.set(key, { key });
    expect(await storage.list("b%")).toEqual([{ key: "b%2", value: { key: "b%2" } }]);
    expect(await other.storage.list()).toEqual([]);
    expect([await storage.delete("c"), await storage.delete("c")]).toEqual([true, false]);
    expect(await storage.get("c")).toBeUndefined();
    await expect(storage.set("f", { run() {} })).rejects.toThrow(/value\.run/);
  });
});

test("storage outlives the kernel, and takes a write during close", async () => {
  const seen = [];
  const counter = plugin("counter", async ({ storage, onUnload }) => {
    seen.push(await storage.get("boots"));
    onUnload(() => storage.set("boots", seen.length));
  });
  const options = { dataDir: tempFolder(), plugins: [counter] };
  for (const _ of [1, 2]) await (await boot(options)).close();
  expect(seen).toEqual([undefined, 1]);
});

test("runScript runs a script against a plugin, writes included, and closes the kernel", async () => {
  const result = await runScript(pluginOf({ save: { effect: "write", execute: () => "saved" } }), "await tools.save()");
  expect(completed(result)).toBe("saved");
  expect(await sandboxesOf()).toEqual([]);
});
