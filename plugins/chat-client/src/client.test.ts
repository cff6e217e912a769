// Hand-made transports, for orders of frames that the real gateway never sends. test/chat-client.test.ts has that one.
import * as fc from "fast-check";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { addressOf, fileUrl } from "./address.ts";
import { createChatClient, PlatformError } from "./index.ts";

const ANN = { userId: "usr-matrix-ann", chatId: "room" };
const FILE = { fileId: "f1", url: "/files/f1", mimeType: "text/plain", fileName: "a.txt", size: 1, path: "out/a.txt" };
const approvalOf = (id) => ({
  ...Object.fromEntries(["principal", "sessionId", "runId", "executionId", "callId", "tool"].map((key) => [key, "x"])),
  id,
  input: {},
  action: "x",
  risk: "low",
  summary: "x",
  requestedAt: "2027-01-01T00:00:00Z",
  expiresAt: "2027-01-08T00:00:00Z",
});

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const outcome = (promise) => promise.catch((error) => error);

/** `links` are the connections made. A link's `say(messageId, type, fields)` is a frame from the gateway. */
function setUp(options = {}, beforeOpen = async () => {}) {
  const links = [];
  const transport = {
    async connect(listener) {
      const link = { ...listener, sent: [], closes: 0 };
      link.say = (messageId, type, fields) => listener.onFrame({ type, messageId, chatId: "room", ...fields });
      links.push(link);
      await beforeOpen(link);
      return { send: (frame) => link.sent.push(frame), close: () => link.closes++ };
    },
  };
  const client = createChatClient({ transport, idleTimeoutMs: 1000, ...options });
  onTestFinished(() => client.close());
  const send = (messageId, more) => outcome(client.sendMessage({ ...ANN, text: "hi", messageId, ...more }));
  const stream = (messageId, more) => client.streamMessage({ ...ANN, text: "hi", messageId, ...more });
  const sent = () => links.flatMap((link) => link.sent.map(({ type, messageId }) => `${type} ${messageId}`));
  async function end(messageId, link = links.at(-1)) {
    link.say(messageId, "end", { tokensUsed: 7 });
    await pass(50);
  }
  return { client, links, send, stream, sent, end };
}

describe("after an end frame", () => {
  test("that is final, the reply ends and the next message goes with no wait", async () => {
    const { links, send, sent } = setUp();
    const [first] = [send("a"), send("b")];
    await pass();
    links[0].say("a", "end", { tokensUsed: 3, final: true });
    await pass();
    expect(sent()).toEqual(["message a", "message b"]);
    expect(await first).toEqual({ messageId: "a", response: "", tokensUsed: 3, finished: true, attachments: [] });
  });

  test("text, a file and a second end frame belong to that reply", async () => {
    const { client, links, send, sent, end } = setUp();
    const [first, second] = [send("a"), send("b")];
    await pass();
    links[0].say("a", "text", { text: "Hel" });
    links[0].say("a", "end", { tokensUsed: 3 });
    await pass(40);
    links[0].say("a", "text", { text: "lo" });
    await pass(40);
    links[0].say("a", "file", { file: FILE });
    links[0].say("a", "end", { tokensUsed: 5 });
    expect(sent()).toEqual(["message a"]);
    await pass(50);
    expect(await first).toEqual({
      messageId: "a",
      response: "Hello",
      tokensUsed: 5,
      finished: true,
      attachments: [FILE],
    });
    expect(client.lastTokenCount(ANN)).toBe(5);
    links[0].say("b", "text", { text: "Next" });
    await end("b");
    expect(await second).toMatchObject({ response: "Next", tokensUsed: 7, attachments: [] });
  });

  test("what comes later still is heard by the callback, and never joins the next reply", async () => {
    const heard = [];
    const { links, send, end } = setUp({ onFrame: ({ messageId, type }) => heard.push(`${messageId} ${type}`) });
    const [, second] = [send("a"), send("b")];
    await pass();
    await end("a");
    links[0].say("a", "text", { text: "stale" });
    links[0].say("a", "end", { tokensUsed: 99 });
    links[0].say("a", "error", { code: "model_error", message: "stale" });
    await pass(100);
    links[0].say("b", "text", { text: "fresh" });
    await end("b");
    expect(await second).toMatchObject({ response: "fresh", tokensUsed: 7 });
    expect(heard).toEqual(["a end", "a text", "a end", "a error", "b text", "b end"]);
  });

  test("a stream has late text before its one finished chunk, and a lost connection takes nothing from it", async () => {
    const { links, stream } = setUp();
    const chunks = Array.fromAsync(stream("a"));
    await pass();
    links[0].say("a", "end", { tokensUsed: 4 });
    links[0].say("a", "text", { text: "late" });
    links[0].say("a", "end", { tokensUsed: 0 });
    links[0].onClose();
    expect(await chunks).toEqual([
      { messageId: "a", delta: "late", finished: false, tokensUsed: 0 },
      { messageId: "a", delta: "", finished: true, tokensUsed: 4, attachments: [] },
    ]);
  });
});

describe("text", () => {
  test("stays in whole characters, wherever it is cut", async () => {
    const piece = fc.tuple(fc.string({ unit: fc.constantFrom("a", "é", "😀", "𝒳") }), fc.integer({ min: 1, max: 3 }));
    const property = fc.asyncProperty(piece, async ([text, size]) => {
      const { links, stream, end } = setUp();
      const chunks = Array.fromAsync(stream("a"));
      await pass();
      for (let at = 0; at < text.length; at += size) links[0].say("a", "text", { text: text.slice(at, at + size) });
      await end("a");
      const deltas = (await chunks).map(({ delta }) => delta);
      expect(deltas.join("")).toBe(text);
      expect(deltas.slice(0, -1).filter((delta) => delta === "" || !delta.isWellFormed())).toEqual([]);
    });
    await fc.assert(property, { seed: 7, numRuns: 50 });
  });

  test("is replaced when the gateway says so, and half a character at the end becomes U+FFFD", async () => {
    const { links, send, end } = setUp();
    const reply = send("a");
    await pass();
    links[0].say("a", "text", { text: "wrong\uD83D" });
    links[0].say("a", "text", { text: "right\uD83D", replace: true });
    await end("a");
    expect((await reply).response).toBe("right\uFFFD");
  });

  test("that came before an error is read before the error is thrown", async () => {
    const { links, stream } = setUp();
    const chunks = stream("a");
    await pass();
    links[0].say("a", "text", { text: "Par" });
    links[0].say("a", "error", { code: "model_error", message: "Down.", details: { status: 500 } });
    expect((await chunks.next()).value.delta).toBe("Par");
    expect(await outcome(chunks.next())).toMatchObject({
      code: "model_error",
      messageId: "a",
      details: { status: 500 },
    });
    expect(links[0].closes).toBe(0);
  });
});

describe("turns", () => {
  test("one chat has one connection and takes both methods in turn, beside other chats", async () => {
    const { links, send, stream, sent, end } = setUp({}, () => new Promise((resolve) => setTimeout(resolve, 10)));
    stream("a");
    void send("b");
    stream("c");
    void send("other", { chatId: "elsewhere" });
    void send("bobs", { userId: "usr-matrix-bob" });
    await pass(500);
    expect(sent()).toEqual(["message a", "message other", "message bobs"]);
    await end("a", links[0]);
    expect(links[0].sent).toHaveLength(2);
    await end("b", links[0]);
    expect(links.map((link) => link.sent.map(({ messageId }) => messageId).join())).toEqual(["a,b,c", "other", "bobs"]);
  });

  test("a stream that is left, during a read too, is cancelled, and the chat goes on unanswered", async () => {
    const { send, stream, sent, end } = setUp();
    const chunks = stream("a");
    const [read, next] = [chunks.next(), send("b")];
    await pass();
    await chunks.return();
    expect(await read).toEqual({ done: true, value: undefined });
    await pass();
    expect(sent()).toEqual(["message a", "cancel a", "message b"]);
    await end("b");
    expect(await next).toMatchObject({ finished: true });
  });

  test("a message that is aborted before its turn fails at once, and is never sent", async () => {
    const { send, stream, sent, end } = setUp();
    const aborting = new AbortController();
    const [, queued, already] = [
      send("a"),
      send("b", { signal: aborting.signal }),
      send("c", { signal: AbortSignal.abort() }),
    ];
    await stream("d").return();
    void send("e");
    aborting.abort();
    expect([(await queued).code, (await already).code]).toEqual(["PLATFORM_ABORTED", "PLATFORM_ABORTED"]);
    await pass();
    await end("a");
    expect(sent()).toEqual(["message a", "message e"]);
  });

  test("an abandoned message that is sent again does not get the rest of its first reply", async () => {
    const { links, send, stream, end } = setUp();
    const chunks = stream("a");
    await pass();
    await chunks.return();
    const again = send("a");
    await pass();
    links[0].say("a", "text", { text: "rest" });
    links[1].say("a", "text", { text: "whole" });
    await end("a");
    expect(await again).toMatchObject({ response: "whole" });
    expect(links[0]).toMatchObject({ closes: 1, sent: [{ type: "message" }, { type: "cancel" }] });
  });

  test("an unused connection is closed in time, and its token count stays", async () => {
    const onDisconnect = vi.fn();
    const { client, links, send, end } = setUp({ keepOpenMs: 500, onDisconnect });
    void send("a");
    await pass(900);
    await end("a");
    expect(links[0].closes).toBe(0);
    await pass(500);
    expect([links[0].closes, client.lastTokenCount(ANN), onDisconnect.mock.calls]).toEqual([1, 7, []]);
    void send("b");
    await pass();
    expect(links[1].sent).toHaveLength(1);
  });
});

describe("silence", () => {
  test("times a reply out, from its last frame", async () => {
    const { links, send, sent } = setUp();
    const [reply] = [send("a"), send("b")];
    await pass(900);
    links[0].say("a", "update", { kind: "reasoning", data: "Hm" });
    await pass(900);
    expect(sent()).toEqual(["message a"]);
    await pass(100);
    expect(await reply).toMatchObject({ code: "PLATFORM_TIMEOUT", message: expect.stringContaining("1000 ms") });
    expect(sent()).toEqual(["message a", "cancel a", "message b"]);
    expect(links.map(({ closes }) => closes)).toEqual([1, 0]);
  });

  test("is no idleness while any approval is open, or an operator is awaited", async () => {
    const { links, send, sent } = setUp();
    const reply = send("a");
    await pass();
    for (const id of ["p", "q"]) links[0].say("a", "approval_request", { approval: approvalOf(id) });
    links[0].say("a", "approval_decided", { approvalId: "p", decision: "allow_once" });
    await pass(100_000);
    links[0].say("a", "approval_decided", { approvalId: "q", decision: "deny" });
    links[0].say("a", "waiting", { reason: "parked", message: "A tool is missing." });
    await pass(100_000);
    expect(sent()).toEqual(["message a"]);
    links[0].say("a", "text", { text: "On" });
    await pass(1000);
    expect(await reply).toMatchObject({ code: "PLATFORM_TIMEOUT" });
  });

  test("ends a request, and a connection that never opens", async () => {
    const { promise: opening, resolve: open } = Promise.withResolvers();
    const silent = setUp({ requestTimeoutMs: 300 });
    const slow = setUp({ requestTimeoutMs: 300 }, () => opening);
    const failures = Promise.all([outcome(silent.client.getSettings(ANN.userId)), slow.send("a")]);
    await pass(300);
    expect((await failures).map(({ code }) => code)).toEqual(["PLATFORM_TIMEOUT", "PLATFORM_CONNECTION_ERROR"]);
    open();
    await pass();
    expect([silent.links[0].closes, slow.links[0].closes, slow.sent()]).toEqual([1, 1, []]);
  });
});

describe("a connection", () => {
  const LOST = "PLATFORM_CONNECTION_ERROR";
  test.each([
    ["closes", (link) => link.onClose(new Error("reset")), LOST, "reset"],
    ["says goodbye", (link) => link.onFrame({ type: "disconnect", reason: "Closing." }), LOST, "Closing."],
    ["names no message", (link) => link.onFrame({ type: "text", text: "x" }), "PLATFORM_PROTOCOL_ERROR", "messageId"],
    ["sends no frame", (link) => link.onFrame(null), "PLATFORM_PROTOCOL_ERROR", "no type"],
    ["fails whole", (link) => link.onFrame({ type: "error", code: "odd", message: "What?" }), "odd", "What?"],
  ])("that %s is closed and dropped, and the next message makes another", async (how, lose, code, words) => {
    const onDisconnect = vi.fn();
    const { links, send, end } = setUp({ onDisconnect });
    const [first, second] = [send("a"), send("b")];
    await pass();
    lose(links[0]);
    links[0].onClose();
    expect(await first).toBeInstanceOf(PlatformError);
    expect(await first).toMatchObject({ code, messageId: "a", message: expect.stringContaining(words) });
    await pass();
    await end("b");
    expect(await second).toMatchObject({ finished: true });
    expect(links.map(({ closes }) => closes)).toEqual([1, 0]);
    expect(onDisconnect.mock.calls).toEqual([
      [{ reason: expect.stringContaining(words), graceful: how === "says goodbye", chatId: "room" }],
    ]);
  });

  test("that cannot be made, or cannot send, is tried anew for each message", async () => {
    const fail = () => {
      throw new Error("refused");
    };
    const close = vi.fn();
    const connect = vi.fn().mockImplementationOnce(fail).mockReturnValue({ send: fail, close });
    const { send } = setUp({ transport: { connect } });
    expect((await Promise.all([send("a"), send("b"), send("c")])).map(({ code }) => code)).toEqual([LOST, LOST, LOST]);
    expect([connect.mock.calls.length, close.mock.calls.length]).toEqual([3, 2]);
  });

  test("passes over unknown frames and failing callbacks, and sends again what was over the rate", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    const { links, send, sent, end } = setUp({ idleTimeoutMs: 5000 });
    const reply = send("a", { onFrame: () => Promise.reject(new Error("oops")) });
    await pass();
    links[0].say("a", "error", { code: "rate_limited", message: "Slow down." });
    await pass(1000);
    expect(sent()).toEqual(["message a", "message a"]);
    links[0].say("a", "hologram");
    await end("a");
    expect(await reply).toMatchObject({ finished: true });
    expect(logged).toHaveBeenCalledOnce();
  });

  test("is closed with the client, which fails what is under way and cancels nothing", async () => {
    const { client, links, send, sent } = setUp();
    const all = [send("a"), send("b"), outcome(client.getSettings(ANN.userId))];
    await pass();
    await client.close();
    all.push(send("c"), outcome(client.getSettings(ANN.userId)));
    expect(new Set((await Promise.all(all)).map(({ code }) => code))).toEqual(new Set(["PLATFORM_CLOSED"]));
    expect(sent().sort()).toEqual(["get_settings undefined", "message a"]);
    expect([links.map(({ closes }) => closes), vi.getTimerCount()]).toEqual([[1, 1], 0]);
  });
});

test.each([
  ["http://host:1", "ws://host:1/ws", "http://host:1"],
  ["ws://host:1/", "ws://host:1/ws", "http://host:1"],
  ["\uFEFFhttp://host:1/ws/\r\n", "ws://host:1/ws", "http://host:1"],
  ["https://host/bot/", "wss://host/bot/ws", "https://host/bot"],
  ["wss://host/bot/socket", "wss://host/bot/socket", "https://host/bot"],
])("the address %j has its socket at %s", (url, socket, base) => {
  expect(addressOf(url).socket.href).toBe(socket);
  expect(fileUrl(addressOf(url), "/files/f1", "usr-a-b&c#")).toBe(`${base}/files/f1?user=usr-a-b%26c%23`);
});

test.each([
  [{}, "url or a transport"],
  [undefined, "options must be object"],
  [{ url: "host:1", token: "t" }, "url must be"],
  [{ url: "http://ann:secret@host", token: "t" }, "no credentials"],
  [{ url: "http://host" }, "token"],
  [{ url: "http://host", token: "t", idleTimeout: 5 }, "idleTimeout is not an option"],
  [{ url: "http://host", token: "t", idleTimeoutMs: 2 ** 31 }, "options.idleTimeoutMs"],
  [{ transport: {} }, "connect"],
])("the options %j are refused", (options, words) => {
  expect(() => createChatClient(options)).toThrow(words);
});

test("a bad message or request fails alone", async () => {
  const { client, links, send } = setUp();
  expect(await send("a", { chatId: 5 })).toMatchObject({ message: expect.stringContaining("message.chatId") });
  await expect(client.updateSettings(ANN.userId, { values: { n: 1n } })).rejects.toThrow("JSON");
  expect(links[0].closes).toBe(0);
});
