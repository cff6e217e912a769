import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { bodyOf, documentOf, openApi, serve } from "../api.test-support.ts";

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "postern openapi #é-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content.constructor === Object ? JSON.stringify(content) : content);
  }
  return folder;
}
const methodsOf = (api) => api.evaluate("Object.keys(Api)");

const yaml = `openapi: 3.0
info: { title: Dates, version: 1 }
x-base: &base { in: query, required: true }
paths:
  /days:
    post:
      operationId: first
      operationId: days
      parameters:
        - { <<: *base, name: day, schema: { type: string, enum: [2024-01-01, no] } }
      requestBody:
        content:
          application/json:
            schema: &node
              properties: { size: { type: number }, next: *node }
`;

test("YAML's dates stay text, anchors and merges work, and a repeated key is reported", async () => {
  const api = await openApi(yaml);
  await api.exec(`await Api.days({ day: "2024-01-01", next: { next: { size: 1 } } }); await Api.days({ day: "no" })`);
  expect(api.seen.map(({ url }) => url)).toEqual(["/v1/days?day=2024-01-01", "/v1/days?day=no"]);
  expect(await api.evaluate(`Api.days({ day: "no", next: { next: { size: "" } } })`)).toMatchObject({
    code: "invalid_input",
  });
  expect(api.warnings).toEqual([expect.stringContaining("duplicated mapping key at line 8")]);
});

test("a file may be named by path or URL, and be saved as Windows does", async () => {
  const windows = `\uFEFF${yaml.replaceAll("\n", "\r\n")}`;
  const json = `\uFEFF${JSON.stringify(documentOf({ "/": { get: { operationId: "days" } } }))}`;
  const folder = folderOf({ "a.yaml": windows, "b.yml": Buffer.from(windows, "utf16le") });
  for (const spec of [join(folder, "a.yaml"), pathToFileURL(join(folder, "b.yml")), windows, json]) {
    expect(await methodsOf(await openApi(spec))).toEqual(["days"]);
  }
});

test("JSON may have comments and trailing commas", async () => {
  const api = await openApi(`{ "openapi": "3.1.0", "paths": { "/": {\n // Why.\n "get": { "operationId": "days", }}}}`);
  expect(await methodsOf(api)).toEqual(["days"]);
});

test.each([
  ["indents with non-breaking spaces", "      parameters:", `${"\u00a0".repeat(6)}parameters:`, "line 9, U+00A0"],
  ["would lose its last key to them", / +properties/, "\u00a0\u00a0properties", "line 15, U+00A0"],
  ["has one after a colon", "operationId: first", "operationId:\u00a0first", "line 7, U+00A0"],
  ["has a zero-width space", "paths", "\u200bpaths", "line 4, U+200B is an invisible"],
  ["has a key in curly quotes", "application/json", "“application/json”", "line 13, U+201C is a curly"],
  ["has a dash from a word processor", "- { <<", "– { <<", "line 10, U+2013"],
  ["ends in Ctrl-Z", /$/, "\x1a", "line 16, U+001A is a Ctrl-Z"],
  ["indents with tabs", "  /days", "\t/days", "tab characters"],
])("a document that %s is refused with the cause", async (_, clean, saved, cause) => {
  await expect(openApi(yaml.replace(clean, saved))).rejects.toThrow(cause);
});

test("a word in curly quotes is reported, and prose is left alone", async () => {
  const pasted = yaml.replace("operationId: first", "summary: “Days” – and\u00a0nights").replace(": day,", ": ‘day’,");
  expect((await openApi(pasted)).warnings).toEqual([expect.stringContaining("line 10, U+2018 is a curly quote")]);
});

test("a $ref reaches files in the document's folder, each from its own place", async () => {
  const folder = folderOf({
    "api.json": documentOf({ "/a": { $ref: "paths/a.json" } }, { components: { schemas: { N: { type: "number" } } } }),
    "paths/a.json": {
      post: { requestBody: bodyOf({ $ref: "../my types.yaml#/A" }), responses: { default: { $ref: "ok.json" } } },
    },
    "paths/ok.json": bodyOf({ type: "boolean" }),
    "my types.yaml":
      "A: { properties: { b: { $ref: '#/B' } } }\nB: { items: { $ref: 'api.json#/components/schemas/N' } }",
  });
  const api = await openApi(join(folder, "api.json"));
  expect(api.warnings).toEqual([]);
  expect((await api.kernel.describe()).declarations).toContain("b?: number[] }): Promise<boolean>");
});

test("a $ref to a URL or out of the folder is not followed", async () => {
  const other = await serve();
  const folder = folderOf({ "outside.json": { const: "private" }, "api/api.json": {} });
  symlinkSync(join(folder, "outside.json"), join(folder, "api/link.json"));
  const refs = [
    `${other.origin}/s.json`,
    "../outside.json",
    pathToFileURL(join(folder, "outside.json")).href,
    "link.json",
    "gone.json#/a",
  ];
  const document = documentOf(
    Object.fromEntries(refs.map(($ref, n) => [`/p${n}`, { post: { requestBody: bodyOf({ $ref }) } }])),
  );
  writeFileSync(join(folder, "api/api.json"), JSON.stringify(document));
  for (const spec of [join(folder, "api/api.json"), document]) {
    const api = await openApi(spec);
    expect(JSON.stringify(await api.kernel.describe())).not.toContain("private");
    expect(api.warnings.filter((warning) => /^postP\d .*untyped/.test(warning))).toHaveLength(refs.length);
  }
  await expect(openApi(`${other.origin}/api.json`)).rejects.toThrow("nothing is fetched");
  expect(other.seen).toEqual([]);
});

test("a bad operation is named in a warning, and the others work", async () => {
  const bad = (operationId, $ref) => ({ get: { operationId, parameters: [{ $ref }] } });
  const paths = {
    "/a": bad("dangling", "#/gone"),
    "/b": bad("garbled", "http://[%"),
    "/c": { get: null },
    "/d": { get: {} },
  };
  const api = await openApi(documentOf(paths));
  expect(await methodsOf(api)).toEqual(["getD"]);
  for (const name of ["dangling", "garbled", "GET /c"]) expect(api.warnings.join()).toContain(name);
});

test("names that are missing, reserved or shared each reach their own operation", async () => {
  const ids = {
    a: "list-pets",
    b: "list_pets",
    c: "then",
    d: "2fa/check",
    e: "获取",
    f: "x".repeat(200),
    g: "constructor",
  };
  const paths = Object.fromEntries(
    Object.entries(ids).map(([path, operationId]) => [`/${path}`, { get: { operationId } }]),
  );
  const api = await openApi(documentOf({ ...paths, "/h-i": { get: {} }, "/h_i": { get: {} } }));
  const names = await methodsOf(api);
  expect(names).toEqual(expect.arrayContaining(["listPets_getA", "listPets_getB", "then_", "_2faCheck", "getE"]));
  await api.exec("for (const method of Object.values(Api)) await method()");
  expect(new Set(api.seen.map(({ url }) => url)).size).toBe(9);
});

test("a method starts in lower case", async () => {
  const ids = ["Cats_create", "DELETE_PET", "GetURL", "APIKeys.list"];
  const paths = Object.fromEntries(ids.map((operationId, n) => [`/${n}`, { get: { operationId } }]));
  expect(await methodsOf(await openApi(documentOf(paths)))).toEqual([
    "catsCreate",
    "deletePet",
    "getURL",
    "apiKeysList",
  ]);
});

test("without baseUrl the nearest servers entry is used", async () => {
  const { origin, seen } = await serve();
  const servers = [{ url: "/relative" }, { url: `${origin}/{v}`, variables: { v: { default: "v2" } } }];
  const spec = documentOf({ "/a": { get: {} }, "/b": { get: { servers: [{ url: `${origin}/own` }] } } }, { servers });
  await (await openApi(spec, { baseUrl: undefined })).exec("await Api.getA(); await Api.getB()");
  expect(seen.map(({ url }) => url)).toEqual(["/v2/a", "/own/b"]);

  const overridden = await openApi(spec);
  await overridden.evaluate("Api.getB()");
  expect(overridden.seen[0].url).toBe("/v1/b");
  await expect(openApi(documentOf({ "/a": { get: {} } }), { baseUrl: undefined })).rejects.toThrow("Give baseUrl");
});

test("files that choose the server are private", async () => {
  const { origin } = await serve();
  const folder = folderOf({
    "api.json": documentOf({ "/a": { $ref: "a.json" }, "/b": { $ref: "gone.json" } }),
    "a.json": { get: { servers: [{ url: origin }] } },
  });
  const { kernel } = await openApi(join(folder, "api.json"), { baseUrl: undefined });
  let paths: readonly string[];
  await kernel.load({ id: "look", setup: (ctx) => (paths = ctx.privatePaths) });
  expect(paths).toEqual(["api.json", "a.json"].map((name) => realpathSync(join(folder, name))));
});

test.each([
  [{ swagger: "2.0" }, "Swagger 2"],
  [{ name: "package" }, "not OpenAPI 3"],
  ["openapi: 3.1.0\npaths: [\n", /neither JSON nor YAML.*line 3/],
  ["no-such-file.yaml", "no-such-file.yaml"],
])("%j is refused with the cause", async (spec, message) => {
  await expect(openApi(spec)).rejects.toThrow(message);
});
