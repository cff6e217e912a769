import { expect, test } from "vitest";
import { bodyOf, documentOf, openApi } from "../api.test-support.ts";

const text = { type: "string" };
const parameter = (place, name, more = {}) => ({ in: place, name, schema: text, ...more });
const post = (requestBody, parameters = []) =>
  documentOf({ "/x": { post: { operationId: "send", requestBody, parameters } } });
const files = documentOf({
  "/files/{id}/meta": {
    parameters: [parameter("path", "id"), parameter("query", "page", { required: true })],
    get: {
      operationId: "read",
      parameters: [
        parameter("query", "page", { schema: { type: "integer" } }),
        parameter("query", "id"),
        { in: "query", name: "where", content: { "application/json": { schema: { type: "object" } } } },
        parameter("header", "X-Trace"),
        parameter("header", "X-Version", { schema: { type: "string", default: "7" } }),
        ...["Host", "Authorization", "Content-Length", "X-HTTP-Method-Override"].map((it) => parameter("header", it)),
        parameter("cookie", "theme"),
      ],
    },
    delete: { operationId: "remove" },
  },
});

test("each parameter goes to its place, and an operation's replaces its path's", async () => {
  const api = await openApi(files);
  await api.evaluate(`Api.read({ id: "é", query_id: "q", page: 2, where: { a: 1 }, "X-Trace": "t", theme: "a; b=c" })`);
  expect(api.seen).toMatchObject([
    {
      url: "/v1/files/%C3%A9/meta?page=2&id=q&where=%7B%22a%22%3A1%7D",
      headers: { "x-trace": "t", "x-version": "7", cookie: "theme=a%3B%20b%3Dc" },
    },
  ]);
});

test("a value stays within its segment of the path", async () => {
  const api = await openApi(files);
  const ids = ["a/b", "a?b=c", "a#b", "a\\b", "//x", "%2F", "a..b", "{id}", "$&", "a\r\nb"];
  await api.evaluate(`(async () => { for (const id of ${JSON.stringify(ids)}) await Api.read({ id }) })()`);
  const segments = api.seen.map(({ url }) => /^\/v1\/files\/([^/?#\\]+)\/meta$/.exec(url)?.[1]);
  expect(segments.map(decodeURIComponent)).toEqual(ids);
});

test("a value that would change the path's shape is refused before anyone is asked", async () => {
  const api = await openApi(files, { policy: {} });
  for (const id of ["", ".", "..", "%2e%2e", ".%2E", "../admin", "a/../b", "..\\x", "..;"]) {
    expect(await api.evaluate(`Api.remove(${JSON.stringify({ id, page: "1" })})`), id).toMatchObject({
      code: "invalid_input",
    });
  }
  expect(api.seen).toEqual([]);
});

test("a script cannot add a header or set one of the host's", async () => {
  const api = await openApi(files);
  const names = ["Host", "Authorization", "Content-Length", "X-HTTP-Method-Override"];
  for (const more of [{ "X-Trace": "a\r\nX-Admin: 1" }, ...names.map((name) => ({ [name]: "1" }))]) {
    expect(await api.evaluate(`Api.read(${JSON.stringify({ id: "1", ...more })})`)).toMatchObject({
      code: "invalid_input",
    });
  }
  expect(api.seen).toEqual([]);
});

test("a path's own query is kept, its fragment is dropped, and an undeclared variable is a parameter", async () => {
  const api = await openApi(
    documentOf({ "/a/{n}?beta=true#Two": { get: { operationId: "get", parameters: [parameter("query", "q")] } } }),
  );
  await api.evaluate(`Api.get({ n: 1, q: "x" })`);
  expect(api.seen[0].url).toBe("/v1/a/1?beta=true&q=x");
});

test("a body's fields stand beside the parameters, through allOf", async () => {
  const schema = { allOf: [{ properties: { a: text } }, { properties: { b: text }, required: ["b"] }] };
  const api = await openApi(post(bodyOf(schema, "application/merge-patch+json"), [parameter("query", "dry")]));
  await api.evaluate(`Api.send({ dry: "1", a: "x", b: "y" })`);
  expect(api.seen).toMatchObject([{ url: "/v1/x?dry=1", headers: { "content-type": "application/merge-patch+json" } }]);
  expect(`${api.seen[0].body}`).toBe('{"a":"x","b":"y"}');
  expect(await api.evaluate(`Api.send({ b: "y", dri: "1" })`)).toMatchObject({
    message: expect.stringContaining("dry"),
  });
});

test("a body with a field named as a parameter goes under body", async () => {
  const api = await openApi(post(bodyOf({ properties: { name: text } }), [parameter("query", "name")]));
  await api.evaluate(`Api.send({ name: "old", body: { name: "new" } })`);
  expect([api.seen[0].url, `${api.seen[0].body}`]).toEqual(["/v1/x?name=old", '{"name":"new"}']);
});

test("an optional body is absent or whole", async () => {
  const api = await openApi(
    post({ ...bodyOf({ properties: { a: text, b: text }, required: ["a"] }), required: false }),
  );
  await api.evaluate("Api.send()");
  expect(api.seen[0].body.length).toBe(0);
  expect(await api.evaluate(`Api.send({ b: "" })`)).toMatchObject({ code: "invalid_input" });
});

test("a form follows its encoding", async () => {
  const schema = { properties: { name: text, tags: {}, meta: {}, raw: {} } };
  const api = await openApi(
    post(bodyOf(schema, "application/x-www-form-urlencoded", { encoding: { meta: { style: "deepObject" } } })),
  );
  await api.evaluate(`Api.send({ name: "a&b", tags: [1, 2], meta: { k: { l: "v" } }, raw: { x: 1 } })`);
  expect([...new URLSearchParams(`${api.seen[0].body}`)].join(" ")).toBe(
    'name,a&b tags,1 tags,2 meta[k][l],v raw,{"x":1}',
  );
});

test("a multipart body carries files as bytes or text", async () => {
  const schema = { properties: { note: text, files: { type: "array", items: { type: "string", format: "binary" } } } };
  const api = await openApi(post(bodyOf(schema, "multipart/form-data")));
  await api.evaluate(
    `Api.send({ note: "hi", files: [new Uint8Array([0, 255]), { text: "a,b", filename: "t.csv", contentType: "text/csv" }] })`,
  );
  const form = await new Response(api.seen[0].body, { headers: api.seen[0].headers }).formData();
  const [bytes, table] = form.getAll("files");
  expect([form.get("note"), [...(await bytes.bytes())]]).toEqual(["hi", [0, 255]]);
  expect([table.name, table.type, await table.text()]).toEqual(["t.csv", "text/csv", "a,b"]);
  expect(await api.evaluate(`Api.send({ files: ["plain text"] })`)).toMatchObject({ code: "invalid_input" });
});

test.each([
  ["application/xml", "<a>é</a>", "<a>é</a>"],
  ["application/octet-stream", "aGk=", "hi"],
])("a body of %s is sent as it is", async (type, body, sent) => {
  const api = await openApi(post(bodyOf({}, type)));
  await api.evaluate(`Api.send(${JSON.stringify({ body })})`);
  expect([api.seen[0].headers["content-type"], `${api.seen[0].body}`]).toEqual([type, sent]);
});

test("an object's key cannot repeat a name in the path's own query", async () => {
  const parameters = [parameter("query", "filter", { schema: { type: "object" } })];
  const api = await openApi(documentOf({ "/a?action=list": { get: { operationId: "list", parameters } } }));
  expect(await api.evaluate(`Api.list({ filter: { action: "purge" } })`)).toMatchObject({ code: "invalid_input" });
});

test("a multipart body keeps line ends, labels its JSON, and keeps a filename within its quotes", async () => {
  const schema = { properties: { note: text, meta: { type: "object" }, file: { format: "binary" } } };
  const api = await openApi(post(bodyOf(schema, "multipart/form-data")));
  const input = { note: "a\nb", meta: { n: 1 }, file: { text: "", filename: 'é"\r\n\\' } };
  await api.evaluate(`Api.send(${JSON.stringify(input)})`);
  const sent = `${api.seen[0].body}`;
  expect(sent).toContain('name="note"\r\n\r\na\nb\r\n');
  expect(sent).toContain('name="meta"\r\nContent-Type: application/json\r\n\r\n{"n":1}\r\n');
  expect(sent).toContain('filename="é%22%0D%0A%5C"\r\n');
});

test("a binary body of a text type is a file", async () => {
  const api = await openApi(post(bodyOf({ ...text, format: "binary" }, "text/csv")));
  await api.evaluate(`Api.send({ body: new TextEncoder().encode("a,b") })`);
  expect([api.seen[0].headers["content-type"], `${api.seen[0].body}`]).toEqual(["text/csv", "a,b"]);
});

test("an int64 that came as a string goes back as the same number", async () => {
  const long = { type: "integer", format: "int64" };
  const schema = { properties: { rows: { items: { properties: { id: long, card: text } } } } };
  const api = await openApi(post(bodyOf(schema), [parameter("query", "id", { schema: long })]));
  const id = "9007199254740993";
  await api.evaluate(`Api.send({ id: "${id}", rows: [{ id: ${id}n, card: "${id}" }, { id: 1 }, null] })`);
  expect(api.seen[0].url).toBe(`/v1/x?id=${id}`);
  expect(`${api.seen[0].body}`).toBe(`{"rows":[{"id":${id},"card":"${id}"},{"id":1},null]}`);
  expect(await api.evaluate(`Api.send({ id: "7" })`)).toMatchObject({ code: "invalid_input" });
});

test("a body with a discriminator and no list of heirs takes an heir's fields", async () => {
  const api = await openApi(post(bodyOf({ properties: { kind: text }, discriminator: { propertyName: "kind" } })));
  await api.evaluate(`Api.send({ kind: "cat", lives: 9 })`);
  expect(`${api.seen[0].body}`).toBe('{"kind":"cat","lives":9}');
});
