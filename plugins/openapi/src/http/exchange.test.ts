import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { bodyOf, documentOf, openApi, reply, serve } from "../api.test-support.ts";

const responses = { 200: bodyOf({ type: "object", properties: { n: { type: "number" } }, required: ["n"] }) };
const spec = documentOf({
  "/x": {
    get: { operationId: "read", responses },
    head: { operationId: "peek" },
    post: { operationId: "write", responses },
  },
});
const headers = { "X-Key": "hunter2-key" };
const redirect =
  (status, location) =>
  (response, { url }) =>
    url === "/v1/x" ? response.writeHead(status, { location }).end() : reply(response, 200, "there");

test("GET and HEAD run, and anything else asks, naming where it goes", async () => {
  const api = await openApi(spec, { policy: {} });
  expect(await api.evaluate("Promise.all([Api.read(), Api.peek()])")).toMatchObject([{ ok: true }, { status: 200 }]);
  const dependsOn = { baseUrl: `${api.origin}/v1`, operation: "POST /x" };
  expect(await api.exec("await Api.write()")).toMatchObject({ approvals: [{ tool: "api_write", dependsOn }] });
  expect(api.seen).toHaveLength(2);
});

test("a response is typed, yet one that strays from its schema is kept", async () => {
  const api = await openApi(spec);
  expect((await api.kernel.describe()).declarations).toMatch(/write\(.*Promise<\{ n: number \}>/);
  expect(await api.evaluate("Api.write()")).toEqual({ ok: true });
});

test("an HTTP failure is caught with its status and body", async () => {
  const api = await openApi(spec, { respond: (response) => reply(response, 404, { why: "gone" }) });
  const message = 'POST /x failed with HTTP 404 Not Found: {"why":"gone"}';
  expect(await api.evaluate("Api.write()")).toEqual({
    code: "tool_error",
    status: 404,
    data: { why: "gone" },
    message,
  });
});

test("a body is read as its type says", async () => {
  const cases = [
    [{ "content-type": "image/png" }, Buffer.from([0, 255]), "AP8="],
    [{ "content-type": "text/plain; charset=latin1" }, Buffer.from([0xe9]), "é"],
    [{ "content-type": "text/html" }, '{"n":1}', { n: 1 }],
    [{}, '\uFEFF{"n":1}', { n: 1 }],
    [{ "content-type": "application/json" }, "{oops", "{oops"],
    [{ "content-type": "application/json" }, "[9007199254740993,1e30]", ["9007199254740993", 1e30]],
    [{ "content-type": "application/json", "content-encoding": "gzip" }, gzipSync("[1]"), [1]],
    [{ "content-encoding": "gzip" }, "", null],
  ];
  let current: (typeof cases)[number];
  const api = await openApi(spec, { respond: (response) => response.writeHead(200, current[0]).end(current[1]) });
  for (current of cases) expect(await api.evaluate("Api.read()")).toEqual(current[2]);
});

test.each([
  ["endless", (response) => response.write(Buffer.alloc(5000))],
  [
    "compressed",
    (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(1e5))),
  ],
])("a body that is %s is given up at the bound, and a write is then not called a failure", async (_, respond) => {
  const api = await openApi(spec, { respond, maxResponseBytes: 1000 });
  expect(await api.evaluate("Api.read()")).toMatchObject({ message: expect.stringContaining("maxResponseBytes") });
  expect(await api.exec("await Api.write()")).toMatchObject({ reason: "outcome_unknown" });
});

test.each([
  ["before its answer", (response) => response.destroy()],
  ["within its answer", (response) => response.write("{", () => response.destroy())],
])("a write whose connection drops %s has an unknown outcome, and is sent once", async (_, respond) => {
  const api = await openApi(spec, { respond });
  expect(await api.exec("await Api.write().catch(() => 1)")).toMatchObject({ reason: "outcome_unknown" });
  expect(api.seen).toHaveLength(1);
  expect(await api.evaluate("Api.read()")).toMatchObject({ code: "tool_error" });
});

test("a refused connection is a plain failure", async () => {
  const api = await openApi(spec);
  await api.evaluate("Api.read()");
  api.close();
  const error = { code: "tool_error", message: expect.stringContaining("was not sent") };
  expect(await api.exec("await Api.write()")).toMatchObject({ error, effects: [{ status: "failed" }] });
});

test("a failed TLS handshake is a plain failure", async () => {
  const { origin } = await serve();
  const api = await openApi(spec, { baseUrl: origin.replace("http", "https") });
  expect(await api.evaluate("Api.write()")).toMatchObject({ message: expect.stringMatching(/was not sent.*$/) });
});

test("a cancelled call closes its connection", async () => {
  const controller = new AbortController();
  const closed = Promise.withResolvers();
  const respond = (response) => {
    closed.resolve(once(response, "close"));
    controller.abort();
  };
  const api = await openApi(spec, { respond });
  const result = await api.kernel.exec({ code: "await Api.read()", signal: controller.signal });
  expect(result.error.code).toBe("cancelled");
  await closed.promise;
});

test("a read follows a redirect within its origin, but not for ever", async () => {
  const api = await openApi(spec, { headers, respond: redirect(302, "/y") });
  expect(await api.evaluate("Api.read()")).toBe("there");
  expect(api.seen[1].headers["x-key"]).toBe("hunter2-key");
  const loop = await openApi(spec, { respond: redirect(302, "/v1/x") });
  expect(await loop.evaluate("Api.read()")).toMatchObject({ status: 302 });
});

test("a redirect leaves the origin only for a listed one, and then with no credential", async () => {
  const other = await serve();
  const options = { headers, respond: redirect(307, `${other.origin}/y`) };
  expect(await (await openApi(spec, options)).evaluate("Api.read()")).toMatchObject({ status: 307 });
  const redirectOrigins = [other.origin];
  const leaky = await openApi(spec, {
    headers,
    redirectOrigins,
    respond: redirect(302, `${other.origin}/?k=hunter2-key`),
  });
  expect(await leaky.evaluate("Api.read()")).toMatchObject({ data: { location: `${other.origin}/?k=[redacted]` } });
  expect(other.seen).toEqual([]);

  expect(await (await openApi(spec, { ...options, redirectOrigins })).evaluate("Api.read()")).toEqual({ ok: true });
  expect(JSON.stringify(other.seen)).not.toContain("hunter2");
});

test.each([302, 307, 421])("a write that gets %i is not sent again", async (status) => {
  const api = await openApi(spec, { respond: redirect(status, "/y") });
  expect(await api.evaluate("Api.write()")).toMatchObject({ status });
  expect(api.seen).toHaveLength(1);
});

test("after a 303 a write's result is read, and the write stands if it cannot be", async () => {
  const api = await openApi(spec, { respond: redirect(303, "/y") });
  expect(await api.evaluate("Api.write()")).toBe("there");
  expect(api.seen.map(({ method }) => method)).toEqual(["POST", "GET"]);
  const other = await serve();
  const away = await openApi(spec, { respond: redirect(303, other.origin) });
  expect(await away.evaluate("Api.write()")).toEqual({ location: other.origin });
  expect(other.seen).toEqual([]);
});

test("a 201 with no body gives its location", async () => {
  const api = await openApi(spec, { respond: redirect(201, "/x/7") });
  expect(await api.evaluate("Api.write()")).toEqual({ location: "/x/7" });
});

test("a write whose answer is too deep to search for credentials is not called a failure", async () => {
  const respond = (response) => response.end(`${"[".repeat(50_000)}"hunter2-key"${"]".repeat(50_000)}`);
  const api = await openApi(spec, { headers, respond });
  expect(await api.exec("await Api.write()")).toMatchObject({ reason: "outcome_unknown" });
});

test("a write that a gateway answers for the server has an unknown outcome, and other failures are failures", async () => {
  let answer = [];
  const api = await openApi(spec, { respond: (response) => response.writeHead(...answer).end() });
  for (answer of [[502], [503], [504, { "retry-after": "5" }], [524]]) {
    expect(await api.exec("await Api.write().catch(() => Api.write())")).toMatchObject({ reason: "outcome_unknown" });
    expect(await api.evaluate("Api.read()")).toMatchObject({ code: "tool_error", status: answer[0] });
  }
  expect(api.seen).toHaveLength(8);
  for (answer of [[429], [500], [501], [503, { "retry-after": "5" }]]) {
    expect(await api.evaluate("Api.write()")).toMatchObject({ code: "tool_error", status: answer[0] });
  }
});
