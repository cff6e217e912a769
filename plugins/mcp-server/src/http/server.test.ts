import { request } from "node:http";
import { createKernel } from "@postern/kernel";
import { expect, test, vi } from "vitest";
import { mcpServer } from "../index.ts";
import { ANN, BOB, startHost } from "../test-host.ts";

const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
const INITIALIZE = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });

function post(url, given = {}, body = INITIALIZE) {
  const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const headers = { ...usual, authorization: `Bearer ${ANN}`, ...given };
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", headers }, (response) => resolve(response.resume()))
      .on("error", reject)
      .end(body);
  });
}

test("refuses a wrong token, Host, Origin or path, and a body that is too large or no JSON", async () => {
  const { url } = await startHost({ maxBodyBytes: 2000, allowedHosts: ["mcp.test"], allowedOrigins: ["app.test"] });
  const status = async (...given) => (await post(url, ...given)).statusCode;
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  for (const authorization of ["", "Bearer", ANN, `Basic ${ANN}`, `Bearer ${ANN}0`, `Bearer ${ANN.slice(0, -1)}`]) {
    expect(await status({ authorization })).toBe(401);
  }
  expect((await post(url, { authorization: "" })).headers["www-authenticate"]).toMatch(/^Bearer/);
  for (const headers of [{ host: "other.test" }, { origin: "https://other.test" }, { origin: "null" }]) {
    expect(await status(headers)).toBe(403);
  }
  expect((await post(`${url}/more`)).statusCode).toBe(404);
  expect(await status({}, INITIALIZE.padEnd(2001))).toBe(413);
  expect(await status({ "transfer-encoding": "chunked" }, INITIALIZE.padEnd(2001))).toBe(413);
  expect(await status({}, "{")).toBe(400);
  expect(await status({ host: "mcp.test:80", origin: "https://app.test" })).toBe(200);
});

test("a 2025 connection belongs to the token that opened it", async () => {
  const { url } = await startHost();
  const session = { "mcp-session-id": (await post(url)).headers["mcp-session-id"] };
  const ping = JSON.stringify({ jsonrpc: "2.0", id: 2, method: "ping" });
  expect((await post(url, { ...session, authorization: `Bearer ${BOB}` }, ping)).statusCode).toBe(404);
  expect((await post(url, session, ping)).statusCode).toBe(200);
});

test("there is no server without a sound token, and no message quotes one", () => {
  for (const tokens of [undefined, [], [{ token: "hunter2" }], [{ token: ANN }, { token: ANN }], [ANN]]) {
    expect(() => mcpServer({ tokens })).toThrow(/tokens/);
    expect(() => mcpServer({ tokens })).not.toThrow(/hunter2|token-of/);
  }
});

test("a port in use is named, and unloading frees it", async () => {
  const { kernel, url } = await startHost();
  const port = Number(new URL(url).port);
  await expect(startHost({ port })).rejects.toThrow(`127.0.0.1:${port}`);
  await kernel.unload("mcp-server");
  expect((await startHost({ port })).url).toBe(url);
});

test("a short-lived kernel does not listen", async () => {
  const onListening = vi.fn();
  const plugins = [mcpServer({ tokens: [{ token: ANN }], port: 0, onListening })];
  await (await createKernel({ plugins, dataDir: ":memory:", resume: false })).close();
  expect(onListening).not.toHaveBeenCalled();
});
