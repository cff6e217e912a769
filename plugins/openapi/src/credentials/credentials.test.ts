import { expect, onTestFinished, test, vi } from "vitest";
import { documentOf, openApi, reply } from "../api.test-support.ts";

const securitySchemes = {
  bearer: { type: "http", scheme: "Bearer" },
  basic: { type: "http", scheme: "basic" },
  oauth: { type: "oauth2" },
  head: { type: "apiKey", in: "header", name: "X-Key" },
  query: { type: "apiKey", in: "query", name: "key" },
  jar: { type: "apiKey", in: "cookie", name: "sid" },
};
const get = (operationId, more) => ({ get: { operationId, ...more } });
const parameters = [
  { in: "header", name: "x-key", required: true },
  { in: "query", name: "filter", schema: { type: "object" } },
];
const spec = documentOf(
  {
    "/usual": get("usual"),
    "/open": get("open", { security: [] }),
    "/login": get("login", { security: [{}, { oauth: [] }, { basic: [] }] }),
    "/keys": get("keys", { security: [{ query: [], jar: [] }], parameters }),
  },
  { security: [{ bearer: [] }], components: { securitySchemes } },
);
const credentials = {
  bearer: async ({ principal }) => `sesame-${principal}`,
  basic: { username: "ann", password: "sesame pass" },
  head: "sesame-head",
  query: "sesame/q+1",
  jar: "sesame-jar",
};

test("each operation gets the credentials that the document asks for", async () => {
  vi.stubEnv("TEST_TENANT", "tenant-1\n");
  onTestFinished(() => vi.unstubAllEnvs());
  const api = await openApi(spec, { credentials, headers: { "X-Tenant": { env: "TEST_TENANT" } } });
  await api.exec("await Api.usual(); await Api.open(); await Api.login(); await Api.keys()");
  const basic = `Basic ${btoa("ann:sesame pass")}`;
  expect(api.seen.map(({ headers }) => headers.authorization)).toEqual([
    "Bearer sesame-local",
    undefined,
    basic,
    undefined,
  ]);
  expect(api.seen[3]).toMatchObject({
    url: "/v1/keys?key=sesame%2Fq%2B1",
    headers: { "x-key": "sesame-head", cookie: "sid=sesame-jar", "x-tenant": "tenant-1" },
  });
});

test("a script cannot give a credential's parameter, even as a key of an object", async () => {
  const api = await openApi(spec, { credentials });
  expect(JSON.stringify(await api.kernel.describe())).not.toMatch(/sesame|x-key/i);
  for (const input of [`{ "x-key": "mine" }`, `{ filter: { key: "mine" } }`, `{ filter: { _method: "DELETE" } }`]) {
    expect(await api.evaluate(`Api.keys(${input})`)).toMatchObject({ code: "invalid_input" });
  }
});

test.each([200, 401])("credentials that come back with status %i reach no result or event", async (status) => {
  const respond = (response, { url, headers }) =>
    reply(response, status, { url, said: Object.values(headers), "sesame pass": 1 });
  const api = await openApi(spec, { credentials, headers: { "Api-Version": "2024-01-01" }, respond });
  const results = await Promise.all(["usual", "login", "keys"].map((name) => api.exec(`return Api.${name}()`)));
  const everything = JSON.stringify([results, await api.kernel.events.list({}), api.warnings]);
  expect(everything).toContain("key=[redacted]");
  expect(everything).toContain("2024-01-01");
  expect(everything).not.toMatch(new RegExp(`sesame|${btoa("ann:sesame pass")}`));
});

test("a credential is taken out of bytes too", async () => {
  const respond = (response) => response.writeHead(200, { "content-type": "image/png" }).end("<sesame-head>");
  const api = await openApi(spec, { credentials, respond });
  expect(atob(await api.evaluate("Api.open()"))).toBe("<[redacted]>");
});

test.each([
  ["text/plain", "sesame\\/é", "[redacted]"],
  ["image/png", "sesame/é", btoa("[redacted]")],
])("a credential is taken out of %s that spells it %s", async (type, said, expected) => {
  const respond = (response) => response.writeHead(200, { "content-type": type }).end(said);
  const api = await openApi(spec, { credentials: { query: "sesame/é" }, respond });
  expect(await api.evaluate("Api.open()")).toBe(expected);
});

test("a function that throws fails the call without its message", async () => {
  const api = await openApi(spec, { credentials: { bearer: () => Promise.reject(new Error("bad sesame")) } });
  const { message } = await api.evaluate("Api.usual()");
  expect(message).toContain("credentials.bearer");
  expect(message).not.toContain("sesame");
  expect(api.seen).toEqual([]);
});

test.each([
  [{ credentials: { baerer: "x" } }, /baerer is none of its security schemes \(bearer/],
  [{ headers: { A: { env: "POSTERN_TEST_UNSET" } } }, /POSTERN_TEST_UNSET is not set/],
  [{ headers: { A: "sesame\r\nB: 1" } }, /headers.A must be one line of Latin-1 text\.$/],
  [{ headers: { "A B": "sesame" } }, /A B/],
  [{ baseUrl: "http://ann:sesame@127.0.0.1" }, /baseUrl must be/],
])("%j is refused at load", async (options, message) => {
  await expect(openApi(spec, options)).rejects.toThrow(message);
});
