import { describe, expect, test } from "vitest";
import {
  busKernel,
  openClient,
  openPlain,
  PATIENT,
  STREAM,
  startServer,
  streamEvents,
  streamMessages,
  take,
} from "./fixtures/bus-server.ts";
import { tempFolder } from "./kit.ts";

const code = "await tools.look({}); return 1";
const lines = (count) => Array.from({ length: count }, (_, n) => `line ${n}`);

async function expectCaughtUp(plain, kernel) {
  const stored = await kernel.events.list();
  await expect.poll(() => streamEvents(plain), PATIENT).toEqual(stored);
}

async function say(kernel, texts) {
  const { id } = await kernel.runs.start({ goal: "talk" });
  await Promise.all(texts.map((text) => kernel.events.emit(id, "chat_user", { text })));
}

describe("publishing", () => {
  test("each event is one message on its own subject, with its id to deduplicate by", async () => {
    const server = await startServer();
    const { kernel, logs } = await busKernel(server);
    const plain = await openPlain(server);
    await Promise.all(["a", "b", "c"].map((sessionId) => kernel.exec({ code, sessionId })));
    await expectCaughtUp(plain, kernel);
    for (const message of await streamMessages(plain)) {
      const { sessionId, runId, channel, type, id } = message.json();
      expect(message.subject).toBe(`postern.events.${sessionId}.${runId}.${channel}.${type}`);
      expect(message.header.get("Nats-Msg-Id")).toBe(id);
    }
    expect(logs).toEqual([]);
  });

  test("no id reaches another session's subjects", async () => {
    const server = await startServer();
    const { kernel } = await busKernel(server);
    const client = await openClient(server);
    const ids = [
      "a",
      "a.b",
      "a b",
      "*",
      ">",
      "a.>",
      "a%2Eb",
      "а",
      "会话",
      "a\r\nPUB x 0",
      "😀".repeat(250),
      "😀".repeat(251),
    ];
    for (const id of ids) await kernel.exec({ code, sessionId: id, runId: id });
    await expectCaughtUp(await openPlain(server), kernel);
    for (const id of ids) {
      const own = await kernel.events.list({ sessionId: id });
      expect(await client.events.list({ sessionId: id })).toEqual(own);
      expect(await client.events.list({ runId: id })).toEqual(own);
    }
  });

  test("a short-lived kernel has published everything when it has closed, and answers no requests", async () => {
    const server = await startServer();
    const plain = await openPlain(server);
    const { kernel } = await busKernel(server, { resume: false });
    await expect(plain.ask("postern.approvals.list")).rejects.toThrow("no responders");
    await say(kernel, lines(1500));
    const stored = await kernel.events.list();
    await kernel.close();
    expect(await streamEvents(plain)).toEqual(stored);
  });

  test("a kernel starts and works while NATS is down, and catches up", async () => {
    const server = await startServer();
    await server.kill();
    const { kernel, logs } = await busKernel(server);
    expect(await kernel.exec({ code })).toMatchObject({ status: "completed" });
    expect(logs).toEqual([expect.stringContaining("NATS is down")]);
    await server.start();
    const plain = await openPlain(server);
    await expectCaughtUp(plain, kernel);
    expect(await plain.ask("postern.approvals.list")).toEqual({ ok: true, value: [] });
  });

  test("the next kernel publishes what the last could not, and repeats nothing", async () => {
    const server = await startServer();
    const dataDir = tempFolder();
    const plain = await openPlain(server);
    // So short that JetStream would not catch a repeat.
    await plain.jsm.streams.add({ name: STREAM, subjects: ["postern.events.>"], duplicate_window: 1e8 });
    const first = await busKernel(server, { dataDir });
    await first.kernel.exec({ code });
    await expectCaughtUp(plain, first.kernel);
    await server.kill();
    await first.kernel.exec({ code });
    await first.kernel.close();
    await server.start();
    const { kernel } = await busKernel(server, { dataDir });
    await expectCaughtUp(await openPlain(server), kernel);
  });

  test("a stream that was deleted, or made anew by someone else, is filled again in order", async () => {
    const server = await startServer();
    const { kernel } = await busKernel(server);
    const plain = await openPlain(server);
    for (const remake of [false, true]) {
      await kernel.exec({ code });
      await expectCaughtUp(plain, kernel);
      await plain.jsm.streams.delete(STREAM);
      if (remake) await plain.jsm.streams.add({ name: STREAM, subjects: ["postern.events.>"] });
    }
    await kernel.exec({ code });
    await expectCaughtUp(plain, kernel);
  });

  test("when the stream refuses an event, none overtakes it, and all follow once there is room", async () => {
    const server = await startServer();
    const plain = await openPlain(server);
    await plain.jsm.streams.add({ name: STREAM, subjects: ["postern.events.>"], max_bytes: 20_000, discard: "new" });
    const { kernel, logs } = await busKernel(server);
    await say(kernel, ["fits", "x".repeat(30_000), "would fit", "so would this"]);
    await expect.poll(() => logs, PATIENT).toEqual([expect.stringContaining("maximum bytes exceeded")]);
    expect((await streamEvents(plain)).map(({ seq }) => seq)).toEqual([1, 2]);
    await plain.jsm.streams.update(STREAM, { max_bytes: -1 });
    await expectCaughtUp(plain, kernel);
  });

  test("events that the stream's retention dropped are not published again", async () => {
    const server = await startServer();
    const options = { dataDir: tempFolder(), bus: { stream: { maxBytes: 4096 } } };
    const first = await busKernel(server, options);
    await say(first.kernel, lines(50));
    await first.kernel.close();
    const other = await busKernel(server);
    await say(other.kernel, lines(50));
    await other.kernel.close();
    await (await busKernel(server, options)).kernel.close();
    const { state } = await (await openPlain(server)).jsm.streams.info(STREAM);
    expect(state.last_seq).toBe(102);
    expect(state.bytes).toBeLessThanOrEqual(4096);
  });

  test("kernels that share a stream, two of them on one data folder, publish each event once and in order", async () => {
    const server = await startServer();
    const dataDir = tempFolder();
    const kernels = [];
    for (const options of [{ dataDir }, { dataDir }, {}]) kernels.push((await busKernel(server, options)).kernel);
    for (let round = 0; round < 8; round++) {
      await Promise.all(kernels.map((kernel) => say(kernel, lines(40))));
    }
    const folders = [await kernels[0].events.list(), await kernels[2].events.list()];
    await Promise.all(kernels.map((kernel) => kernel.close()));
    const published = await streamEvents(await openPlain(server));
    expect(published).toHaveLength(3 * 8 * 41);
    for (const stored of folders) {
      const ids = new Set(stored.map(({ id }) => id));
      expect(published.filter(({ id }) => ids.has(id))).toEqual(stored);
    }
  });

  test("another prefix has other subjects and streams", async () => {
    const server = await startServer();
    const { kernel } = await busKernel(server, { bus: { prefix: "acme.prod" } });
    await busKernel(server);
    const client = await openClient(server, undefined, { prefix: "acme.prod" });
    await client.exec({ code });
    const stored = await kernel.events.list();
    expect(await take(client.events.follow(), stored.length)).toEqual(stored);
    const plain = await openPlain(server);
    expect(await streamMessages(plain, "ACME_PROD_EVENTS")).toHaveLength(stored.length);
    expect(await streamMessages(plain)).toEqual([]);
  });
});

describe("following", () => {
  test("by channel, type or principal, from a cursor or from now", async () => {
    const server = await startServer();
    const client = await openClient(server);
    const early = client.events.follow({ after: "now" });
    await early.ready;
    const { kernel } = await busKernel(server);
    await kernel.exec({ code });
    await kernel.exec({ code, principal: "ann" });
    const stored = await kernel.events.list();
    expect(await take(early, stored.length)).toEqual(stored);
    for (const filter of [{ channel: "tool" }, { type: "run_started" }, { principal: "ann" }, { after: 3, limit: 2 }]) {
      expect(await client.events.list(filter)).toEqual(await kernel.events.list(filter));
    }
    const live = client.events.follow({ after: "now" });
    await live.ready;
    const { runId } = await kernel.exec({ code });
    expect(await take(live, 1)).toMatchObject([{ runId, seq: 1 }]);
    await expect(client.events.list({ channel: "tools" })).rejects.toThrow("channel must be one of chat,");
  });

  test("a durable consumer goes on from the first event that it did not finish", async () => {
    const server = await startServer();
    const { kernel } = await busKernel(server);
    await say(kernel, ["a", "b", "c", "d"]);
    const options = { durable: "bot", channel: "chat" };
    const first = await openClient(server);
    for await (const event of first.events.follow(options)) if (event.payload.text === "c") break;
    await first.close();
    const second = await openClient(server);
    expect((await take(second.events.follow(options), 2)).map(({ payload }) => payload.text)).toEqual(["c", "d"]);
    await expect(second.events.follow({ durable: "bot" }).next()).rejects.toMatchObject({ code: "conflict" });
  });

  test("a follower sees no gap and no repeat when the server loses all that it stored", async () => {
    const server = await startServer();
    const { kernel } = await busKernel(server);
    const client = await openClient(server);
    const followers = [client.events.follow(), client.events.follow({ durable: "keeper" })];
    await say(kernel, ["a", "b"]);
    const before = await Promise.all(followers.map((follower) => take(follower, 3)));
    await server.kill();
    server.wipe();
    await say(kernel, ["c", "d"]);
    await server.start();
    for (const [index, follower] of followers.entries()) {
      expect([...before[index], ...(await take(follower, 3))]).toEqual(await kernel.events.list());
    }
  });

  test("a follower from now gets no history when a changed stream comes back from a restart", async () => {
    const server = await startServer();
    const { kernel } = await busKernel(server);
    await say(kernel, ["old"]);
    await expectCaughtUp(await openPlain(server), kernel);
    await server.kill();
    await server.start();
    await (await openPlain(server)).jsm.streams.update(STREAM, { max_msgs: 1000 });
    const live = (await openClient(server)).events.follow({ after: "now", channel: "chat" });
    await live.ready;
    await server.kill();
    await server.start();
    await say(kernel, ["new"]);
    expect(await take(live, 1)).toMatchObject([{ payload: { text: "new" } }]);
  });

  test("a waiting follower ends on abort, on return and on close", async () => {
    const server = await startServer();
    await busKernel(server);
    const client = await openClient(server);
    const controller = new AbortController();
    const followers = [{ signal: controller.signal }, {}, {}].map((options) => client.events.follow(options));
    await Promise.all(followers.map(({ ready }) => ready));
    const waiting = followers.map((follower) => follower.next());
    for (const [index, end] of [() => controller.abort(), () => followers[1].return(), client.close].entries()) {
      await end();
      expect(await waiting[index]).toMatchObject({ done: true });
    }
  });

  test("toasts reach their session's subscribers, and are not stored", async () => {
    const server = await startServer();
    const { kernel } = await busKernel(server);
    const client = await openClient(server);
    const toasts = client.events.toasts({ sessionId: "a.b" });
    await toasts.ready;
    for (const sessionId of ["a", "a.b"]) {
      await kernel.call("note", { type: "toast", payload: { level: "info", message: sessionId } }, { sessionId });
    }
    expect(await take(toasts, 1)).toMatchObject([{ sessionId: "a.b", payload: { message: "a.b" } }]);
    await expectCaughtUp(await openPlain(server), kernel);
  });
});
