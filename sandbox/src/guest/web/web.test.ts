import { createContext, runInContext, runInThisContext } from "node:vm";
import * as fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { WEB_PART_MARK } from "../contract.ts";
import { setWebSource, webPart } from "../web-loader.ts";
import { bundleWeb } from "./bundling.ts";

const strip = `
  for (const name of ["WebAssembly", "SharedArrayBuffer", "Atomics", "WeakRef", "FinalizationRegistry"]) delete globalThis[name];
  for (const name of ["resize", "resizable", "maxByteLength"]) delete ArrayBuffer.prototype[name];`;
const guest = createContext();
let source = "";

beforeAll(async () => {
  source = await bundleWeb({ dts: false, config: false, clean: false, logLevel: "silent" });
  runInContext(strip, guest);
  setWebSource(source, (code) => runInContext(code, guest));
  Object.assign(guest, ...["clone", "base64", "encoding", "urls"].map(webPart));
}, 60_000);

/** Runs a function body in the guest and on Node's own globals, and expects one outcome. */
function matchesNode(body: string, ...args: unknown[]): void {
  const code = `(() => {
    try { return JSON.stringify(((a, b, c) => { ${body} })(...${JSON.stringify(args)})); }
    catch (error) { return "throws " + error.name; }
  })()`;
  const expected = runInThisContext(code);
  expect(expected).not.toBe("throws ReferenceError");
  expect(runInContext(code, guest)).toBe(expected);
}

function check<T extends unknown[]>(body: string, args: fc.Arbitrary<T>): Promise<void> {
  return fc.assert(
    fc.property(args, (values) => matchesNode(body, ...values)),
    { seed: 1, numRuns: 300 },
  );
}

const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units) });

describe("the web bundle", () => {
  it("leaves no globals behind and omits the multi-byte tables", () => {
    const context = createContext();
    const globals = () => runInContext("Object.getOwnPropertyNames(globalThis).join()", context);
    runInContext(strip, context);
    const before = globals();
    for (const part of source.split(WEB_PART_MARK)) runInContext(`${part}()`, context);
    expect(globals()).toBe(before);
    expect(source.length).toBeLessThan(340_000);
  });

  it("maps domains as Node does, with or without the tables", async () => {
    const domain = textOf("a", "Z", "0", ".", "-", "_", "*", "~", "!", "%41", " ", "ü", "ß", "。", "xn--bcher-kva.");
    await check("return new URL('https://x' + a + 'x.example/').host;", fc.tuple(domain));
    for (const host of ["XN--BCHER-KVA.Example", "a.xn--bcher-kva", "Bücher.example", "EXAMPLE.com."]) {
      matchesNode("return new URL(a).host;", `https://${host}/`);
    }
  });

  it("handles megabyte inputs", () => {
    matchesNode(`
      const text = "aé 😀".repeat(131072), url = new URL("https://example.com/");
      for (let i = 0; i < 100000; i++) url.searchParams.append("key", i);
      const length = new URL(url).href.length;
      url.searchParams.delete("key");
      return [length, url.href, new TextDecoder().decode(new TextEncoder().encode(text)) === text,
        atob(btoa("é".repeat(1e6))).length, new URLSearchParams(String(new URLSearchParams({ text }))).get("text") === text];`);
  }, 30_000);
});

describe("URL", () => {
  const parts = "protocol username password host hostname port pathname search hash href".split(" ");
  const read = `return [u, u.origin, [...u.searchParams], ${parts.map((part) => `u.${part}`)}];`;

  it.each([
    ["https://us er:pw@EXAMPLE.com:443/a/../b c?x=1 2&y=é#f g"],
    ["../x?q", "http://example.com:8080/a/b/c"],
    ["https://bücher.example/"],
    ["http://[2001:db8:0:0::1]:81/"],
    ["mailto:a@example.com"],
    ["file:///C:/a"],
    ["no scheme"],
    ["/a", "no base"],
  ])("parses %s", (...args) => {
    matchesNode(`const u = new URL(a, b); ${read}`, ...args);
    matchesNode("return [URL.canParse(a, b), URL.parse(a, b)];", ...args);
  });

  it.each(parts)("sets %s", (part) => {
    for (const start of ["https://u:p@example.com:81/a?b=c#d", "mailto:a@example.com"]) {
      for (const value of ["", "http", "82", "?x=é y", "#z", "example.org:9", "http://example.net/?n=1"]) {
        matchesNode(`const u = new URL(a); u.searchParams.append("k", 1); u[b] = c; ${read}`, start, part, value);
      }
    }
  });
});

describe("URLSearchParams", () => {
  it("parses and serializes", async () => {
    const query = textOf("a", "&", "=", "+", "?", "%", "%41", "%C3", "%a9", "%EF%BB%BF", " ", "~", "'", "*");
    await check("const p = new URLSearchParams(a); return [[...p], String(p)];", fc.tuple(query));
    await check(
      "return String(new URLSearchParams([[a, a]]));",
      fc.tuple(textOf("é", "😀", "\ud800", "%20", "!", "(")),
    );
  });

  it.each([
    'p.set("a", 9); p.set("n", 1)',
    'p.delete("a", "1")',
    'p.delete("a"); p.delete("b")',
    "p.sort()",
    "for (const key of p.keys()) p.delete(key)",
    "p.forEach((value, key) => seen.push(key, value))",
    "seen.push(...new URLSearchParams({ x: [1, 2], y: null }), ...new URLSearchParams(p))",
    'new URLSearchParams([["x"]])',
  ])("keeps its URL in step after %s", (step) => {
    matchesNode(`const u = new URL("https://example.com/?b=0&a=2&a=1"), p = u.searchParams, seen = []; ${step};
      return [u.href, seen, p.size, p.get("a"), p.getAll("a"), p.has("a", "2"), [...p.values()]];`);
  });
});

describe("text and base64", () => {
  it("encodes and decodes", async () => {
    const bytes = fc.tuple(fc.array(fc.integer({ min: 0, max: 255 })), fc.boolean());
    await check("return [...new TextEncoder().encode(a)];", fc.tuple(textOf("a", "é", "€", "😀", "\ud800")));
    await check('return new TextDecoder("utf-8", { fatal: b }).decode(Uint8Array.from(a));', bytes);
    matchesNode(`const d = new TextDecoder();
      return [...new TextEncoder().encode("😀é")].map((byte) => d.decode(Uint8Array.of(byte), { stream: true }));`);
  });

  it("converts base64 as forgivingly as Node", async () => {
    await check("return atob(a);", fc.tuple(textOf("A", "z", "9", "/", "+", "Qk", "=", " ", "\n")));
    await check("return btoa(a);", fc.tuple(textOf("a", "\0", "\x80", "ÿ", "b", "c", "Ā")));
  });
});

describe("structuredClone", () => {
  it.each([
    ["[undefined, NaN, -0, 1n, , null]", "[Object.keys(y), y.map(String), Object.is(y[2], -0), typeof y[3]]"],
    ["(() => { const o = {}; o.m = new Map([[o, new Set([o])]]); return o; })()", "y.m.get(y).has(y)"],
    [
      "[new Date(5), new Date(NaN), /a/giu, Object(1), Object('s')]",
      "y.map((v, i) => [String(v), typeof v, v === x[i]])",
    ],
    [
      "((b) => [new Uint8Array(b, 1, 2), new DataView(b, 1), new Int16Array(b)])(Uint8Array.of(1, 2, 3, 4).buffer)",
      "[y, y[1].getUint8(0), y[0].buffer === y[2].buffer, y[0].buffer === x[0].buffer]",
    ],
    [
      "Object.assign(new RangeError('m', { cause: { n: 1 } }), { code: 1 })",
      "[y instanceof RangeError, y.message, y.cause, y.stack === x.stack, Object.keys(y)]",
    ],
    [`JSON.parse('{"__proto__": {"n": 1}}')`, "[y, y.n]"],
    ["new (class { n = 1; toJSON() { return 2; } })()", "y"],
    ["{ f() {} }", "y"],
    ["[Symbol()]", "y"],
    ["Promise.resolve()", "y"],
    ["new WeakMap()", "y"],
  ])("treats %s as Node does", (value, probe) => {
    matchesNode(`const x = ${value}, y = structuredClone(x); return [x === y, ${probe}];`);
  });

  it("detaches what is transferred", () => {
    matchesNode("const x = Uint8Array.of(1); return [structuredClone(x, { transfer: [x.buffer] }), x.length];");
  });
});
