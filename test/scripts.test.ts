import { Type } from "@postern/kernel";
import { describe, expect, test } from "vitest";
import { completed, failed, sharedKernel } from "./fixtures/host-kernels.ts";
import { pluginOf } from "./kit.ts";

const saved = [];
const cycle = { items: [] };
cycle.items.push(cycle);
const hostValues = {
  rich: { map: new Map([["a", 1n]]), set: new Set([1]), date: new Date(0), bytes: Buffer.from([1, 2, 3]) },
  nothing: undefined,
  cycle,
  callback: { run() {} },
};
const basics = pluginOf({
  echo: (input) => input,
  slow: (input) => new Promise((resolve) => setTimeout(resolve, 30, input)),
  broken: async ({ message = "it broke" }) => Promise.reject(new Error(message)),
  throwText: () => Promise.reject("plain text"),
  throwObject: () => Promise.reject({ status: 503 }),
  hostValue: ({ name }) => hostValues[name],
  identity: (_, { principal, sessionId, runId, executionId, callId }) => ({
    principal,
    sessionId,
    runId,
    executionId,
    callId,
  }),
  mutate(input) {
    input.inner.count = 2;
  },
  save: { effect: "write", execute: (input) => saved.push(input) },
  refuse: { effect: "write", execute: () => Promise.reject(new Error("no")) },
  misreport: { effect: "write", output: Type.Number(), execute: () => "one" },
  "odd-name.v2": () => "odd",
});
const library = {
  id: "library",
  setup(ctx) {
    const read = { effect: "read", execute: (input) => input };
    const input = Type.Object({ isbn: Type.String({ description: "Thirteen digits." }) });
    ctx.tool({ ...read, name: "get_book", description: "Fetch one book.", input, output: input });
    ctx.tool({ ...read, name: "list_loans", description: "Overdue loans, by book.", input: Type.Object({}) });
    ctx.namespace({ id: "library", globalName: "Library" });
  },
};
const { exec, value, error, kernel } = sharedKernel({ plugins: [basics, library] });

describe("the environment", () => {
  test.each([
    ...["process", "require", "module", "fetch", "Buffer", "XMLHttpRequest", "WebSocket"],
    ...["WebAssembly", "SharedArrayBuffer", "Atomics", "WeakRef", "FinalizationRegistry"],
    ...["Temporal", "Date.prototype.toTemporalInstant"],
  ])("has no %s", async (name) => {
    expect(await value(`return typeof globalThis.${name}`)).toBe("undefined");
  });

  test.each([
    ["new URL('../b?x=1', 'https://example.test/a/c').href", "https://example.test/b?x=1"],
    ["new URLSearchParams({ q: 'a b' }).toString()", "q=a+b"],
    ["new TextDecoder().decode(new TextEncoder().encode('é😀'))", "é😀"],
    ["atob(btoa('hi'))", "hi"],
    ["Promise.all([atob, btoa].map((f) => Promise.try(f).catch(({ name }) => name)))", ["TypeError", "TypeError"]],
    ["structuredClone(new Map([[1, new Date(5)]])).get(1).getTime()", 5],
    ["new Intl.NumberFormat('de').format(1234.5)", "1.234,5"],
    ["new Date(5) instanceof Date && new (class extends Date {})(5).getTime()", 5],
    ["new Uint8Array(2).buffer instanceof ArrayBuffer", true],
  ])("evaluates %s", async (expression, expected) => {
    expect(await value(`return ${expression}`)).toEqual(expected);
  });

  test("lets a script declare names that the runtime also has", async () => {
    const code = "const text = 1, json = 2; let tools = 3; var URL = 4; function Library() { return 5 }";
    expect(await value(`${code}; return [text, json, tools, URL, Library()]`)).toEqual([1, 2, 3, 4, 5]);
  });

  test("loads no module, even from code that is built at run time", async () => {
    expect((await error(`return await eval("imp" + "ort('node:fs')")`)).code).toBe("script_error");
  });

  test("reaches a tool of any name by property and by tools.call", async () => {
    expect(await value(`return [await tools["odd-name.v2"](), await tools.call("odd-name.v2")]`)).toEqual([
      "odd",
      "odd",
    ]);
  });

  test("tells a tool who calls, and gives each call its own id", async () => {
    const owner = { principal: "ada", sessionId: "s1" };
    const result = await exec("return [await tools.identity(), await tools.identity()]", owner);
    const [first, second] = completed(result);
    expect(first).toMatchObject({ ...owner, runId: result.runId, executionId: result.executionId });
    expect(first.callId).not.toBe(second.callId);
  });

  test("collects console, text() and json() in order, across calls", async () => {
    const { output } = await exec(
      `console.log("a", 1); await tools.echo({}); console.error("b"); text("c"); json([1])`,
    );
    expect(output).toEqual([
      { type: "text", text: "a 1" },
      { type: "text", text: "b", level: "error" },
      { type: "text", text: "c" },
      { type: "json", value: [1] },
    ]);
  });

  test("keeps what a script printed before it failed", async () => {
    const { output } = await exec(`text("a"); await tools.echo({}); text("b"); null.x`);
    expect(output.map(({ text }) => text)).toEqual(["a", "b"]);
  });
});

describe("timers", () => {
  test("fire in order of their time, after microtasks, unless cleared", async () => {
    const code = `
      const seen = [];
      setTimeout((name) => seen.push(name), 20, "late");
      setTimeout(() => { seen.push("early"); queueMicrotask(() => seen.push("its microtask")) }, 5);
      setTimeout(() => seen.push("tied"), 5);
      clearTimeout(setTimeout(() => seen.push("cleared"), 1));
      queueMicrotask(() => seen.push("microtask"));
      await new Promise((resolve) => setTimeout(resolve, 30));
      return seen`;
    expect(await value(code)).toEqual(["microtask", "early", "its microtask", "tied", "late"]);
  });

  test("repeat until cleared, and move the clock", async () => {
    const code = `
      const from = Date.now();
      let ticks = 0;
      await new Promise((resolve) => { const id = setInterval(() => ++ticks === 3 && resolve(clearInterval(id)), 10) });
      return [ticks, Date.now() - from >= 30]`;
    expect(await value(code)).toEqual([3, true]);
  });

  test("that lost a race neither hold nor fail the script", async () => {
    const code = `
      const deadline = new Promise((_, reject) => setTimeout(() => reject(new Error("late")), 600000));
      return await Promise.race([tools.echo({ won: true }), deadline])`;
    expect(await value(code)).toEqual({ won: true });
  });

  test("can win a race against a call", async () => {
    const code = `
      const deadline = new Promise((_, reject) => setTimeout(() => reject(new Error("late")), 5));
      return await Promise.race([tools.slow({}), deadline]).catch((error) => error.message)`;
    expect(await value(code)).toBe("late");
  });

  test.each(["setTimeout", "queueMicrotask"])("a throw in a %s callback fails the script", async (name) => {
    const code = `${name}(() => {\n  throw new Error("inside");\n});\nawait tools.slow({})`;
    expect(await error(code)).toMatchObject({ code: "script_error", message: "inside", line: 2 });
  });
});

describe("values", () => {
  const conversions = [
    ["new Map([['a', new Set([1, 2])]])", { a: [1, 2] }],
    ["new Date(0)", "1970-01-01T00:00:00.000Z"],
    ["2n ** 70n", "1180591620717411303424"],
    ["Uint8Array.of(1, 2, 255)", "AQL/"],
    ["Uint8Array.of(1, 2, 255).buffer", "AQL/"],
    ["new RangeError('far')", { name: "RangeError", message: "far" }],
    ["new URL('https://example.test/a')", "https://example.test/a"],
    ["new (class Point { x = 1 })()", { x: 1 }],
    ["[undefined, NaN, { gone: undefined }]", [null, null, {}]],
    ["Object.groupBy([1, 2, 3], (n) => n % 2)", { 0: [2], 1: [1, 3] }],
    [String.raw`"tab\t line\n nul\0 sep\u2028 lone\ud800 😀"`, "tab\t line\n nul\0 sep\u2028 lone\ud800 😀"],
  ];

  test.each(conversions)("%s crosses as JSON, as a result and as an input", async (expression, expected) => {
    const code = `const v = ${expression}; return [v, (await tools.echo({ v })).v]`;
    expect(await value(code)).toEqual([expected, expected]);
  });

  test.each([
    ["return", null],
    ["return 0", 0],
    ["return false", false],
    ['return ""', ""],
    ["const unused = 1;", null],
  ])("%j gives %j", async (code, expected) => {
    expect(await value(code)).toBe(expected);
  });

  test.each([
    ["const a = { list: [] }; a.list.push(a); return a", /result\.list\[0\] is circular/],
    ["return { on: { click() {} } }", /result\.on\.click is a function/],
    ["return [1].map(async (n) => n)", /result\[0\] is a promise/],
    ["return { key: Symbol() }", /result\.key is a symbol/],
    ["return { keys: new Map([[1, 2]]).keys() }", /result\.keys .*Spread/],
    ["return { cache: new WeakMap() }", /result\.cache /],
    ["await tools.echo({ book: Library.getBook({ isbn: '1' }) })", /input\.book is a promise/],
  ])("%s is unserializable, with the path", async (code, message) => {
    expect(await error(code)).toMatchObject({ code: "unserializable", message: expect.stringMatching(message) });
  });

  test("a tool's result follows the same rules", async () => {
    const code = `return await Promise.all(["rich", "nothing", "cycle", "callback"].map((name) =>
      tools.hostValue({ name }).catch((error) => error.code + ": " + error.message)))`;
    expect(await value(code)).toEqual([
      { map: { a: "1" }, set: [1], date: "1970-01-01T00:00:00.000Z", bytes: "AQID" },
      null,
      expect.stringMatching(/^unserializable: .*output\.items\[0\]/),
      expect.stringMatching(/^unserializable: .*output\.run/),
    ]);
  });

  test("an input is taken when the call is made", async () => {
    const code = "const input = { n: 1 }; const call = tools.echo(input); input.n = 2; return await call";
    expect(await value(code)).toEqual({ n: 1 });
  });

  test("a tool cannot change its input", async () => {
    expect(await error("await tools.mutate({ inner: { count: 1 } })")).toMatchObject({ code: "tool_error" });
  });

  test("a __proto__ key stays data on both sides", async () => {
    const result = await value(`return await tools.echo(JSON.parse('{"__proto__":{"polluted":1},"at":0}'))`);
    expect(JSON.stringify(result)).toBe('{"__proto__":{"polluted":1},"at":0}');
    expect({}.polluted).toBeUndefined();
  });

  test("a helper that a script adds to Object.prototype is not part of its values", async () => {
    expect(await value("Object.prototype.size = function () {}; return await tools.echo({ a: 1 })")).toEqual({ a: 1 });
  });
});

describe("errors", () => {
  test.each([
    ["a syntax error", "const a = 1;\nconst b = ;", "syntax_error", 2, 11],
    ["a throw", "const a = 1;\n  throw new Error('x')", "script_error", 2, 9],
    ["a fenced script", "```ts\nconst a: any = null;\na.b;\n```", "script_error", 3, 3],
    ["an inner function", "function f(o) {\n  return o.a.b;\n}\nawait tools.echo({});\nf({})", "script_error", 2, 14],
    ["a failed call", "await tools.echo({});\nawait tools.broken({})", "tool_error", 2, 13],
    ["an invalid input", "\n\nawait Library.getBook({})", "invalid_input", 3, 15],
    ["a built-in that throws", "\nJSON.parse('{')", "script_error", 2, 6],
    ["a web global that throws", "\nnew URL('nowhere')", "script_error", 2, 1],
    ["an unknown tool", "\nawait tools.call('absent')", "not_found", 2, 13],
    ["an unserializable input", "\nawait tools.echo({ f() {} })", "unserializable", 2, 13],
    ["a call that was not awaited", "\ntools.broken({});\nreturn 1", "tool_error", 2, 7],
  ])("%s has its place in the submitted text", async (_, source, code, line, column) => {
    const found = await error(source);
    expect(found).toMatchObject({ code, line, column });
    expect(found.message).not.toMatch(/\n\s+at |runtime:/);
  });

  test.each([
    ["await Library.getBok({})", "`Library.getBook`"],
    ["await Library.get_book({})", "`Library.getBook`"],
    ["await library.getBook({})", "`Library`"],
    ["await getBook({})", "`Library.getBook`"],
    ["await tools.brokn({})", "`tools.broken`"],
    ["await tools.Library.getBook({})", "Library"],
    ["await namespaces.library.getBok({})", "getBook`"],
    ["await tools.call('get_boook')", "`get_book`"],
    ["await Library.purchase({})", "getBook, listLoans"],
    ["await Warehouse.stock({})", "Library"],
    ["await fetch('/')", "through the tools"],
    ["Buffer.from('a')", "TextEncoder"],
  ])("%s is told the way out", async (code, advice) => {
    expect((await error(code)).message).toContain(advice);
  });

  test("a failed call throws an Error with its code and the tool's message", async () => {
    const code = `return await Promise.all([tools.broken(), tools.throwText(), tools.throwObject(), tools.call("absent")]
      .map((call) => call.catch((error) => [error instanceof Error, error.code, error.message])))`;
    expect(await value(code)).toEqual([
      [true, "tool_error", "it broke"],
      [true, "tool_error", "plain text"],
      [true, "tool_error", expect.stringContaining("503")],
      [true, "not_found", expect.stringContaining("absent")],
    ]);
  });

  test.each([
    ["throw 'words'", "words"],
    ["throw { reason: 'stock' }", "stock"],
    ["throw null", "null"],
    ["throw Object.assign(new Error('forged'), { code: 'denied' })", "forged"],
    ["await Promise.any([tools.broken()])", "AggregateError"],
  ])("%s is a script_error that says what was thrown", async (code, message) => {
    expect(await error(code)).toMatchObject({ code: "script_error", message: expect.stringContaining(message) });
  });

  test.each([
    "await new Promise(() => {})",
    "await tools.echo({}); await new Promise(() => {})",
    "await new Promise((resolve) => clearTimeout(setTimeout(resolve, 600000)))",
  ])("%s is stalled", async (code) => {
    expect((await error(code)).code).toBe("stalled");
  });

  test("a failed script lists its writes, and no read or refused call", async () => {
    const result = await exec(`
      await tools.save({ n: 1 });
      await tools.echo({});
      await tools.refuse({ n: 2 }).catch(() => {});
      await tools.save([]).catch(() => {});
      await tools.misreport({ n: 3 })`);
    expect(failed(result).code).toBe("invalid_output");
    expect(result.effects).toMatchObject([
      { tool: "save", input: { n: 1 }, status: "done" },
      { tool: "refuse", input: { n: 2 }, status: "failed" },
      { tool: "misreport", input: { n: 3 }, status: "done" },
    ]);
  });

  test("code that is no string is a result, and a misspelt option is the host's error", async () => {
    expect((await error(42)).code).toBe("invalid_input");
    await expect(exec("1", { sessionID: "a" })).rejects.toThrow(/sessionID.*sessionId/);
  });
});

describe("rejections", () => {
  test("calls that were not awaited are finished before the result", async () => {
    expect(await value("tools.slow({}).then(() => tools.save({ last: true })); return 1")).toBe(1);
    expect(saved.at(-1)).toEqual({ last: true });
  });

  test.each([
    ["Promise.reject(new Error('lost'))", "script_error"],
    ["Promise.reject('lost')", "script_error"],
    ["Promise.reject({ message: 'lost' })", "script_error"],
    ["(async () => { await tools.slow({}); throw new Error('lost') })()", "script_error"],
    ["tools.broken({ message: 'lost' }).then(() => {})", "tool_error"],
    ["tools.broken({ message: 'lost' }).finally(() => {}); await tools.slow({})", "tool_error"],
    ["tools.call('lost')", "not_found"],
    ["tools.echo({ lost() {} })", "unserializable"],
    [
      "tools.broken({ message: 'lost' }); const b = tools.broken({ message: 'lost' }); await tools.slow({}); await b.catch(() => {})",
      "tool_error",
    ],
    [
      "tools.broken({ message: 'lost' }); await tools.slow({}); try { await (async () => { throw new Error('lost') })() } catch {}",
      "tool_error",
    ],
    [
      "(async () => { throw new Error('lost') })(); let kept; for (let n = 0; n < 200; n++) kept = new Array(1e5).fill(n)",
      "script_error",
    ],
    [
      "tools.broken({ message: 'lost' }); await tools.broken().catch(() => { let kept; for (let n = 0; n < 200; n++) kept = new Array(1e5).fill(n) })",
      "tool_error",
    ],
  ])("nobody handles %s, so the script fails", async (source, code) => {
    expect(await error(`${source}; return 1`)).toMatchObject({ code, message: expect.stringContaining("lost") });
  });

  test.each([
    "try { await early } catch {}",
    "early.catch(() => {})",
    "await Promise.allSettled([early])",
    "await Promise.all([early]).catch(() => {})",
    "await early.then(() => {}).catch(() => {})",
    "try { for await (const _ of [early]); } catch {}",
    "await (async () => early)().catch(() => {})",
  ])("a handler that comes late counts: %s", async (handler) => {
    for (const early of ["tools.broken()", "Promise.reject(new TypeError('x'))", "Promise.reject({ message: 'x' })"]) {
      expect(await value(`const early = ${early}; await tools.slow({}); ${handler}; return 1`)).toBe(1);
    }
  });

  test.each(["7", "undefined", "{ status: 404 }", "[1]", "new Error()", "new (class Mine extends Error {})('x')"])(
    "a late handler counts for a rejection with %s",
    async (reason) => {
      const code = `const early = Promise.reject(${reason}); await tools.slow({}); await early.catch(() => {}); return 1`;
      expect(await value(code)).toBe(1);
    },
  );

  test("a late handler counts after the script has reworded the error", async () => {
    const code = `
      const shared = new Error("first");
      const early = Promise.reject(shared);
      await tools.slow({});
      shared.message = "second";
      return await early.catch(() => 1)`;
    expect(await value(code)).toBe(1);
  });

  test("the losers of Promise.all and Promise.race are handled", async () => {
    const code = `
      const late = () => tools.slow({}).then(() => tools.broken());
      await Promise.all([tools.broken(), late()]).catch(() => {});
      return await Promise.race([tools.echo({ won: true }), late()])`;
    expect(await value(code)).toEqual({ won: true });
  });
});

describe("determinism", () => {
  test("the time zone and the locale are pinned", async () => {
    const code = `const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
      return [timeZone, locale, new Date(2020, 6, 1).toISOString(), (1234.5).toLocaleString()]`;
    expect(await value(code)).toEqual(["UTC", "en-US", "2020-07-01T00:00:00.000Z", "1,234.5"]);
  });

  test("the clock is the real one, and moves across a call", async () => {
    const before = Date.now();
    const [first, second] = await value("const at = Date.now(); await tools.slow({}); return [at, +new Date()]");
    expect(first).toBeGreaterThanOrEqual(before);
    expect(second).toBeGreaterThan(first);
    expect(second).toBeLessThanOrEqual(Date.now());
  });

  test("a loop that waits on the clock ends", async () => {
    expect(await value("const end = Date.now() + 20; while (Date.now() < end); return 1")).toBe(1);
  });

  test("each execution has its own random numbers", async () => {
    const code = "return [Math.random(), crypto.randomUUID()]";
    const [first, second] = [await value(code), await value(code)];
    expect(first[0]).not.toBe(second[0]);
    expect(first[1]).not.toBe(second[1]);
    expect(first[1]).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  });

  test("a long computation between calls repeats neither a call nor output", async () => {
    const result = await exec(`
      const id = crypto.randomUUID();
      text("once");
      await tools.save({ id });
      let sum = 0;
      for (let n = 0; n < 1e8; n++) sum += n % 3;
      return id`);
    expect(saved.filter(({ id }) => id === completed(result))).toHaveLength(1);
    expect(result.output).toHaveLength(1);
  });
});

describe("discovery", () => {
  test("search gives the best match first, with how to call it", async () => {
    const found = await value("return await tools.search('book')");
    expect(found.map(({ name }) => name)).toEqual(["get_book", "list_loans"]);
    expect(found[0].signature).toMatch(/Library\.getBook\(.*isbn: string/s);
  });

  test.each(["overdue", "listLoans", "OVERDUE loan", "overdeu loans"])("search finds %j", async (query) => {
    expect(await value(`return (await tools.search(${JSON.stringify(query)}))[0].name`)).toBe("list_loans");
  });

  test("search takes a limit, finds nothing for nonsense, and refuses what is no query", async () => {
    expect(await value("return await tools.search('book', { limit: 1 })")).toHaveLength(1);
    expect(await value("return await tools.search('zzzzqqq')")).toEqual([]);
    expect((await error("await tools.search(7)")).code).toBe("invalid_input");
  });

  test("search sees a plugin that was loaded since the last search", async () => {
    const code = "return (await tools.search('weather')).map(({ name }) => name)";
    expect(await value(code)).toEqual([]);
    const { unload } = await kernel().load(pluginOf({ weather: () => 1 }, "late"));
    expect(await value(code)).toEqual(["weather"]);
    await unload();
    expect(await value(code)).toEqual([]);
  });

  test.each(["get_book", "Library.getBook"])("describe(%j) gives the schemas and the signature", async (name) => {
    expect(await value(`return await tools.describe("${name}")`)).toMatchObject({
      name: "get_book",
      input: { required: ["isbn"] },
      output: { type: "object" },
      signature: expect.stringContaining("Thirteen digits."),
    });
  });

  test("describe suggests a name for an unknown one", async () => {
    expect(await error("await tools.describe('get_bok')")).toMatchObject({
      code: "not_found",
      message: expect.stringContaining("`get_book`"),
    });
  });
});

describe("yield_control", () => {
  test("parks the script until each wait, and keeps its state", async () => {
    const first = await exec("let n = 0; text('a'); await yield_control(); n++; await yield_control(); return n");
    const { executionId } = first;
    expect(first).toMatchObject({ status: "waiting", reason: "yield", pendingCalls: [], output: [{ text: "a" }] });
    expect(await kernel().wait({ executionId })).toMatchObject({ status: "waiting", reason: "yield" });
    expect(completed(await kernel().wait({ executionId }))).toBe(1);
    expect(completed(await kernel().wait({ executionId }))).toBe(1);
  });

  test("is not woken by another session's wait", async () => {
    const { executionId } = await exec("await yield_control(); await yield_control()", { sessionId: "mine" });
    expect(failed(await kernel().wait({ executionId, sessionId: "theirs" })).code).toBe("not_found");
    expect(await kernel().wait({ executionId, sessionId: "mine" })).toMatchObject({ reason: "yield" });
  });
});

describe("a direct call", () => {
  test("has a script's result shape, validation and advice", async () => {
    expect(await kernel().call("get_book", { isbn: "1" })).toMatchObject({ value: { isbn: "1" }, output: [] });
    expect(failed(await kernel().call("get_book", { isbn: 1 })).code).toBe("invalid_input");
    expect(failed(await kernel().call("broken"))).toMatchObject({ code: "tool_error", message: "it broke" });
    expect(failed(await kernel().call("echo", cycle)).code).toBe("unserializable");
    expect(failed(await kernel().call("get_bok")).message).toMatch(/^[^?]*Did you mean `get_book`\?$/);
  });
});
