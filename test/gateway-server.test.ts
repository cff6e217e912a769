// The gateway's doors and limits.
import { once } from "node:events";
import { request } from "node:http";
import { Socket } from "node:net";
import { text } from "node:stream/consumers";
import { gateway } from "@postern/gateway";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ANN, connect, openGateway, parrot } from "./gateway-kit.ts";
import { tempFolder } from "./kit.ts";

/** Unlike `fetch`, it can set Host. */
async function get(url, path, headers = {}, method = "GET") {
  const [response] = await once(request(url, { path, headers, method }).end(), "response");
  return { status: response.statusCode, body: await text(response) };
}
const bearer = (token) => ({ authorization: `Bearer ${token}` });

const mounted = {
  id: "mounted",
  dependsOn: ["gateway"],
  setup(ctx) {
    const { route, socket } = ctx.service("gateway");
    route({ path: "/page/*", access: "public", handle: (_request, response) => response.end("page") });
    route({ path: "/page/api/*", access: "console", handle: (_request, response) => response.end("data") });
    route({ path: "/broken", access: "public", handle: () => Promise.reject(new Error("/secret/path")) });
    socket({ path: "/live", open: (peer) => (frame) => peer.send({ echo: frame.n }) });
  },
};

describe("doors", () => {
  test("it listens on loopback, and only health and readiness need no token", async () => {
    const { url, tokens } = await openGateway();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const statuses = async (headers) =>
      (
        await Promise.all(
          ["/healthz", "/readyz", "/ws", "/files/x?user=a", "//x/healthz"].map((path) => get(url, path, headers)),
        )
      ).map(({ status }) => status);
    expect(await statuses()).toEqual([200, 200, 401, 401, 404]);
    expect(await statuses(bearer(tokens.default))).toEqual([200, 200, 426, 404, 404]);
    expect((await get(url, "/healthz", {}, "POST")).status).toBe(405);
    for (const token of ["", "wrong", tokens.default.slice(1)])
      await expect(connect(url, token)).rejects.toThrow("401");
    await expect(connect(url, "", { path: `/ws?token=${tokens.default}` })).rejects.toThrow("401");
  });

  test("the standard WebSocket class can give its token, which is not sent back", async () => {
    const { url, tokens } = await openGateway();
    const socket = new WebSocket(`${url.replace("http", "ws")}/ws`, [`bearer.${tokens.default}`, "postern"]);
    await once(socket, "open");
    expect(socket.protocol).toBe("postern");
  });

  test("a surface's token is not the console's, nor the reverse", async () => {
    const logger = { child: () => logger, error() {} };
    const { url, tokens } = await openGateway({ plugins: [mounted], kernel: { logger } });
    expect(await get(url, "/page/a.js")).toEqual({ status: 200, body: "page" });
    expect((await get(url, "/page/api/runs")).status).toBe(401);
    expect((await get(url, "/page/x/../api/runs", bearer(tokens.default))).status).toBe(403);
    expect(await get(url, "/page/api/runs", bearer(tokens.console))).toEqual({ status: 200, body: "data" });
    expect(await get(url, "/broken")).toEqual({ status: 500, body: expect.not.stringContaining("secret") });
    await expect(connect(url, tokens.console)).rejects.toThrow("403");
    await expect(connect(url, tokens.default, { path: "/live" })).rejects.toThrow("403");
    const live = await connect(url, tokens.console, { path: "/live" });
    live.send({ n: 1 });
    await live.sees({ echo: 1 });
  });

  test("a foreign Host or Origin is refused on every route, whatever the token", async () => {
    const { url, tokens } = await openGateway({
      plugins: [mounted],
      gateway: { allowedHosts: ["Chat.test"], allowedOrigins: ["https://app.test/"] },
    });
    const hosts = ["other.test", "localhost.other.test", "other.test@localhost", "10.0.0.1"];
    const origins = ["http://other.test", "null", "http://127.0.0.1:1", "http://app.test"];
    for (const headers of [...hosts.map((host) => ({ host })), ...origins.map((origin) => ({ origin }))]) {
      expect((await get(url, "/page/", headers)).status, JSON.stringify(headers)).toBe(403);
      await expect(connect(url, tokens.default, { headers })).rejects.toThrow("403");
    }
    for (const headers of [
      { origin: url },
      { origin: "https://app.test" },
      { host: "chat.test", origin: "https://chat.test" },
    ]) {
      await connect(url, tokens.default, { headers });
    }
  });

  test("tokens are made once, can be replaced, and show in no event", async () => {
    const kernel = { dataDir: tempFolder() };
    const start = async (options) => {
      const opened = await openGateway({ kernel, gateway: options });
      await (await opened.connect()).say(`Is it ${opened.tokens.console}?`);
      expect(JSON.stringify(await opened.kernel.events.list())).not.toContain(opened.tokens.console);
      await opened.kernel.close();
      return opened.tokens;
    };
    const first = await start();
    expect(first.default).toMatch(/^[\w-]{43}$/);
    expect(await start()).toEqual(first);
    const given = "g".repeat(32);
    const renewed = await start({ newTokens: true, tokens: { default: given } });
    expect([renewed.default, renewed.console === first.console]).toEqual([given, false]);
  });

  test("a wrong option, or a port that is taken, is named", async () => {
    expect(() => gateway({ tokens: { default: "short" } })).toThrow(/tokens\.default/);
    expect(() => gateway({ tokens: { default: "a".repeat(32), console: "a".repeat(32) } })).toThrow(/twice/);
    expect(() => gateway({ allowedOrigins: ["*"] })).toThrow(/allowedOrigins/);
    expect(() => gateway({ allowedHosts: ["https://a.test"] })).toThrow(/allowedHosts/);
    await expect(openGateway({ gateway: { tokens: { slack: "a".repeat(32) } } })).rejects.toThrow(/tokens\.slack/);
    const { port } = new URL((await openGateway()).url);
    await expect(openGateway({ gateway: { port: Number(port) } })).rejects.toThrow(`in use 127.0.0.1:${port}`);
  });
});

describe("limits", () => {
  test("a frame that is too large closes its socket", async () => {
    const { connect, model } = await openGateway({ gateway: { maxFrameBytes: 2048 } });
    const peer = await connect();
    peer.post("x".repeat(2048));
    expect([await peer.closed, model.requests]).toEqual([1009, []]);
  });

  test("frames over the rate are refused, and a flood is closed", async () => {
    const { connect } = await openGateway({ gateway: { maxFramesPerSecond: 3 } });
    const [hasty, other] = await Promise.all([connect(), connect()]);
    const messages = Array.from({ length: 40 }, () => hasty.post("/help"));
    expect([1006, 1008]).toContain(await hasty.closed);
    expect(hasty.frames).toContainEqual(
      expect.objectContaining({
        code: "rate_limited",
        messageId: messages[4].messageId,
        details: { retryAfterMs: expect.any(Number) },
      }),
    );
    expect((await other.say("hi")).text).toBe("Echo: hi");
  });

  test("each token has its own number of connections", async () => {
    const { connect } = await openGateway({ chat: { surfaces: { irc: {} } }, gateway: { maxConnections: 1 } });
    await connect();
    await expect(connect()).rejects.toThrow("429");
    await connect("irc");
  });

  test("frames that are sent together leave in one write, in order, and before the close that follows", async () => {
    const numbers = Array.from({ length: 200 }, (_, n) => n);
    const open = (socket) => () => {
      for (const n of numbers) socket.send(n);
      socket.close();
    };
    const burst = {
      id: "burst",
      dependsOn: ["gateway"],
      setup: (ctx) => ctx.service("gateway").socket({ path: "/burst", open }),
    };
    const { url, tokens } = await openGateway({ plugins: [burst] });
    const peer = await connect(url, tokens.console, { path: "/burst" });
    const writes = vi.spyOn(Socket.prototype, "_writev");
    onTestFinished(() => writes.mockRestore());
    peer.send({});
    await peer.closed;
    expect(peer.frames).toEqual(numbers);
    expect(writes.mock.contexts.filter((socket) => socket.server)).toHaveLength(1);
  });

  test("a peer that answers no ping is dropped", async () => {
    const { url, tokens } = await openGateway({ gateway: { pingMs: 20 } });
    expect(await (await connect(url, tokens.default, { autoPong: false })).closed).toBe(1006);
  });

  describe("with more to send than the network holds", () => {
    const bytes = 12 * 2 ** 20;
    const flood = {
      id: "flood",
      dependsOn: ["gateway"],
      setup: (ctx) =>
        ctx.service("gateway").socket({
          path: "/flood",
          open: (socket) => (frame) => {
            socket.closed.onabort = flood.dropped;
            for (const n of [1, 2]) socket.send({ n, of: frame.of, text: "x".repeat(bytes) });
          },
        }),
    };

    test("a peer that does not read stalls nobody, and is dropped", async () => {
      const dropped = new Promise((resolve) => Object.assign(flood, { dropped: resolve }));
      const opened = await openGateway({ plugins: [flood], gateway: { maxLagMs: 300 } });
      const slow = await connect(opened.url, opened.tokens.console, { path: "/flood" });
      slow.ws.pause();
      slow.send({ of: "a" });
      expect((await (await opened.connect()).say("hi")).text).toBe("Echo: hi");
      await dropped;
    });

    test("a peer that reads gets it all, and is then heard again", async () => {
      const { url, tokens } = await openGateway({ plugins: [flood] });
      const reader = await connect(url, tokens.console, { path: "/flood" });
      for (const of of ["a", "b"]) {
        reader.send({ of });
        expect((await reader.sees({ of, n: 2 })).text.length).toBe(bytes);
      }
    });
  });
});

describe("closing", () => {
  test("replies under way end first, idle and blocked connections go at once, and nothing new comes in", async () => {
    const release = Promise.withResolvers();
    const respond = async (request) =>
      (request.messages.at(-1).text === "slow" && (await release.promise)) || parrot(request);
    const { connect, kernel, url, model } = await openGateway({
      respond,
      chat: { drainMs: 60_000 },
      kernel: { limits: { hookTimeoutMs: 60_000 } },
    });
    const [idle, blocked, busy] = await Promise.all([connect(), connect(), connect()]);
    blocked.post("call pay", { threadId: "t" });
    const message = busy.post("slow");
    await Promise.all([blocked.sees({ type: "approval_request" }), busy.sees({ type: "accepted" })]);

    const closing = kernel.close();
    for (const peer of [idle, blocked])
      expect([await peer.closed, peer.frames.at(-1).type]).toEqual([1001, "disconnect"]);
    expect([(await get(url, "/healthz")).status, (await get(url, "/readyz")).status]).toEqual([200, 503]);
    await expect(connect()).rejects.toThrow("503");
    busy.post("late");
    await busy.ask("get_settings", { userId: ANN });
    release.resolve("In time");
    expect((await busy.replyTo(message)).text).toBe("In time");
    expect([await busy.closed, busy.frames.at(-1).type]).toEqual([1001, "disconnect"]);
    await closing;
    expect(model.requests).toHaveLength(2);
  });

  test("unloading leaves nothing behind", async () => {
    const { kernel, connect, url } = await openGateway();
    const peer = await connect();
    for (const id of ["gateway", "chat"]) await kernel.unload(id);
    expect(await peer.closed).toBe(1001);
    await expect(get(url, "/healthz")).rejects.toThrow("ECONNREFUSED");
    expect(kernel.inspect()).toMatchObject({ tools: ["pay", "note"], services: ["agent"], hooks: ["agent:recover"] });
  });
});
