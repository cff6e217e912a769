import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { PATIENT, startServer, WITH_ROLES } from "./fixtures/bus-server.ts";
import { ANN, BOB, openChatClient, startChat } from "./fixtures/chat-rig.ts";

const PAY = 'call pay {"euros":5}';
const outcome = (promise) => promise.catch((error) => error);

describe.each([
  ["the gateway", (options) => startChat(options)],
  // Nearly every file, and some frames, need several messages.
  [
    "NATS",
    async (options) => startChat({ ...options, server: await startServer(`max_payload: 16384\n${WITH_ROLES}`) }),
  ],
])("over %s", (_, start) => {
  test("users are stable and apart, and a skill hides one user's tools, after a restart too", async () => {
    const rig = await start();
    const onDisconnect = vi.fn();
    const client = rig.connect({ onDisconnect });
    const racing = await Promise.all([1, 2, 3].map(() => client.getOrCreateUser("ann", "matrix", "Ann")));
    expect(racing.filter(({ isNew }) => isNew)).toMatchObject([{ userId: "usr-matrix-ann", displayName: "Ann" }]);
    const twins = [await client.getOrCreateUser("b-c", "a"), await client.getOrCreateUser("c", "a-b")];
    expect(twins).toMatchObject([{ userId: "usr-a-b-c" }, { userId: "usr-a%2Db-c", isNew: true }]);
    await client.setSkill(ANN.userId, "bank", false);
    await client.updateSettings(ANN.userId, { values: { language: "de" } });
    await expect(client.setSkill(ANN.userId, "bnak", true)).rejects.toMatchObject({ code: "not_found" });

    await rig.restart();
    await expect.poll(() => onDisconnect.mock.calls, PATIENT).toMatchObject([[{ graceful: true }]]);
    expect(await client.getOrCreateUser("ann", "matrix")).toMatchObject({ isNew: false, displayName: "Ann" });
    expect(await client.getSettings(ANN.userId)).toMatchObject({
      skills: { bank: false, workspace: true },
      values: { language: "de" },
    });
    for (const who of [ANN, BOB]) await client.sendMessage({ ...who, text: "hi" });
    const offered = rig.model.requests.map(({ tools }) => tools.map(({ name }) => name));
    expect(offered.map((names) => ["pay", "file_read"].filter((name) => names.includes(name)))).toEqual([
      ["file_read"],
      ["pay", "file_read"],
    ]);
  });

  test("a reply comes whole or in deltas, with its tokens, its thread, or why there is none", async () => {
    const client = (await start()).connect();
    const reply = await client.sendMessage({ ...ANN, text: "hi", messageId: "m1" });
    const tokensUsed = client.lastTokenCount(ANN);
    expect(reply).toEqual({ messageId: "m1", response: "Echo: hi", tokensUsed, finished: true, attachments: [] });
    expect([tokensUsed > 0, client.lastTokenCount(BOB)]).toEqual([true, 0]);

    const text = "😀é".repeat(12);
    const chunks = await Array.fromAsync(client.streamMessage({ ...ANN, text, threadId: "t" }));
    expect(chunks.pop()).toMatchObject({
      delta: "",
      finished: true,
      threadId: "t",
      tokensUsed: client.lastTokenCount(ANN),
    });
    expect(chunks.length).toBeGreaterThan(1);
    expect(chunks.filter(({ delta, finished }) => finished || !delta.isWellFormed())).toEqual([]);
    expect(chunks.map(({ delta }) => delta).join("")).toBe(`Echo: ${text}`);

    const group = { ...ANN, kind: "group", text: "hi" };
    const answered = await client.sendMessage({ ...group, mentions: ["default"] });
    expect(await client.sendMessage(group)).toMatchObject({ ignored: "mention_required", response: "" });
    expect(client.lastTokenCount({ ...BOB, kind: "group" })).toBe(answered.tokensUsed);
    const reacted = await client.sendMessage({ ...ANN, reaction: { emoji: "👍\uFE0F", messageId: "m1" } });
    expect(reacted.reaction).toEqual({ emoji: "👍", messageId: "m1" });
    await expect(client.sendMessage({ ...ANN, txet: "hi" })).rejects.toThrow("txet");
  });

  test("a chat takes turns beside other chats, and an abandoned stream frees it", async () => {
    const { model, connect, paid, kernel } = await start();
    const client = connect();
    const first = client.streamMessage({ ...ANN, text: "hold one" });
    const second = client.sendMessage({ ...ANN, text: "two" });
    await expect.poll(model.prompts, PATIENT).toEqual(["hold one"]);
    await client.sendMessage({ ...ANN, chatId: "other", text: "beside" });
    model.release("one");
    expect((await second).response).toBe("Echo: two");
    expect((await Array.fromAsync(first)).at(-1).finished).toBe(true);
    expect(model.prompts()).toEqual(["hold one", "beside", "two"]);

    for await (const _ of client.streamMessage({ ...ANN, text: "stall" })) break;
    const aborting = new AbortController();
    const asking = client.sendMessage({
      ...ANN,
      text: PAY,
      signal: aborting.signal,
      onApproval: () => aborting.abort(),
    });
    await expect(asking).rejects.toMatchObject({ code: "PLATFORM_ABORTED" });
    expect((await client.sendMessage({ ...ANN, text: "next" })).response).toBe("Echo: next");
    expect([await kernel.approvals.pending(), paid]).toEqual([[], []]);
  });

  test("an approval outlasts the idle timeout and is its user's to decide, while silence times out", async () => {
    const { connect, paid } = await start();
    const client = connect();
    const allowed = await client.sendMessage({
      ...ANN,
      text: PAY,
      onApproval: ({ tool }) => (tool === "pay" ? "allow_once" : "deny"),
    });
    expect([allowed.response, paid]).toEqual(["Got 1", [{ euros: 5 }]]);

    const impatient = connect({ idleTimeoutMs: 1500 });
    const asked = Promise.withResolvers();
    const heard = new Set();
    const onFrame = ({ type }) => heard.add(type);
    const waiting = impatient.sendMessage({ ...ANN, text: PAY, onFrame, onApproval: asked.resolve });
    const { id } = await asked.promise;
    await expect(impatient.sendMessage({ ...BOB, text: "stall" })).rejects.toMatchObject({ code: "PLATFORM_TIMEOUT" });
    expect((await client.sendMessage({ ...BOB, text: "next" })).response).toBe("Echo: next");

    expect(await client.pendingApprovals(BOB.userId)).toEqual([]);
    await expect(client.decide(BOB.userId, id, "allow_once")).rejects.toMatchObject({ code: "not_found" });
    expect(await client.pendingApprovals(ANN.userId)).toMatchObject([{ id, input: { euros: 5 } }]);
    await client.decide(ANN.userId, id, "deny", { reason: "Too dear" });
    expect((await waiting).response).toContain("Too dear");
    expect([...heard]).toEqual(expect.arrayContaining(["tool_call", "approval_request", "tool_result", "text", "end"]));
    expect(paid).toHaveLength(1);
  });

  test.each([
    ["chat", ["Ann", "Ann again", "Bob"]],
    ["sender", ["Bob", "Ann", "Ann again"]],
  ])("with groupTurns %s, a group in which Ann's message awaits approval answers %j", async (groupTurns, expected) => {
    const client = (await start()).connect({ groupTurns });
    const asked = Promise.withResolvers();
    const answered = [];
    const say = (name, message) =>
      client
        .sendMessage({ kind: "group", mentions: ["default"], text: "hi", ...message })
        .then(() => answered.push(name));
    const replies = [
      say("Ann", { ...ANN, text: PAY, onApproval: asked.resolve }),
      say("Ann again", ANN),
      say("Bob", BOB),
    ];
    const { id } = await asked.promise;
    if (groupTurns === "sender") await replies[2];
    await client.decide(ANN.userId, id, "allow_once");
    await Promise.all(replies);
    expect(answered).toEqual(expected);
  });

  test("files go in as paths, and come back for their owner alone", async () => {
    const { connect, root, model, token } = await start();
    const client = connect();
    const bytes = randomBytes(600_000);
    mkdirSync(join(root, "out"));
    writeFileSync(join(root, "out/é.png"), bytes);
    await client.sendMessage({ ...ANN, text: "look", attachments: ["out/é.png"] });
    expect(model.prompts()[0]).toContain("out/é.png");
    await expect(client.sendMessage({ ...ANN, attachments: ["../x"] })).rejects.toMatchObject({
      code: "invalid_input",
    });

    const { attachments } = await client.sendMessage({ ...ANN, text: 'call chat_send_file {"path":"out/é.png"}' });
    expect(attachments).toMatchObject([{ mimeType: "image/png", fileName: "é.png", size: 600_000, path: "out/é.png" }]);
    const [file] = attachments;
    const copies = await Promise.all(Array.from({ length: 12 }, () => client.download(ANN.userId, file)));
    expect(copies.filter((copy) => !copy.equals(bytes))).toHaveLength(0);
    await expect(client.download(BOB.userId, file)).rejects.toMatchObject({ code: "not_found" });
    const response = await fetch(file.url, { headers: { authorization: `Bearer ${token}` } });
    expect(Buffer.from(await response.arrayBuffer()).equals(bytes)).toBe(true);
    expect((await fetch(file.url)).status).toBe(401);
  });

  test("a restart loses the connection, and the message that is sent again runs once", async () => {
    const rig = await start();
    const onDisconnect = vi.fn();
    const client = rig.connect({ onDisconnect });
    const asked = Promise.withResolvers();
    const lost = outcome(client.sendMessage({ ...ANN, text: PAY, onApproval: asked.resolve }));
    await asked.promise;
    await rig.restart();
    expect(await lost).toMatchObject({ name: "PlatformError", code: "PLATFORM_CONNECTION_ERROR" });
    expect(onDisconnect.mock.calls).toEqual([[{ reason: "The server is stopping.", graceful: true, chatId: "room" }]]);
    const again = { ...ANN, text: PAY, messageId: (await lost).messageId, onApproval: () => "allow_once" };
    const reply = await client.sendMessage(again);
    expect(await client.sendMessage(again)).toEqual(reply);
    expect([reply.response, rig.paid.length, rig.model.requests.length]).toEqual(["Got 1", 1, 2]);
    await expect(client.sendMessage({ ...again, text: "other" })).rejects.toMatchObject({ code: "conflict" });
  });

  test("a reply may end while the kernel closes", async () => {
    const { connect, model, kernel } = await start({ chatOptions: { drainMs: 4000 } });
    const idle = Promise.withResolvers();
    const client = connect({ onDisconnect: idle.resolve });
    await client.getSettings(ANN.userId);
    const reply = client.sendMessage({ ...ANN, text: "hold on" });
    await expect.poll(model.prompts, PATIENT).toEqual(["hold on"]);
    const closed = kernel.close();
    expect(await idle.promise).toMatchObject({ graceful: true, chatId: undefined });
    model.release("on");
    expect((await reply).response).toBe("Echo: hold on");
    await closed;
  });

  test("a large frame arrives whole, and one past the limit is refused as such", async () => {
    const client = (await start()).connect();
    const values = { note: "😀".repeat(10_000) };
    expect((await client.updateSettings(ANN.userId, { values })).values).toEqual(values);
    await expect(client.sendMessage({ ...ANN, text: "x".repeat(3e6) })).rejects.toMatchObject({
      code: "limit_exceeded",
    });
    expect((await client.sendMessage({ ...ANN, text: "hi" })).response).toBe("Echo: hi");
  });
});

test("a hand-made transport reaches the service in the same process", async () => {
  const { kernel } = await startChat();
  const { promise: service, resolve } = Promise.withResolvers();
  await kernel.load({ id: "bot", setup: (ctx) => resolve(ctx.service("chat")) });
  async function connect({ onFrame }) {
    const connection = (await service).connect("default", onFrame);
    return { send: (frame) => connection.receive(frame), close: () => connection.close() };
  }
  const client = openChatClient({ transport: { connect } });
  expect((await client.sendMessage({ ...ANN, text: PAY, onApproval: () => "allow_once" })).response).toBe("Got 1");
  const onApproval = () => Promise.reject(new Error("The room is gone."));
  await expect(client.sendMessage({ ...ANN, text: PAY, onApproval })).rejects.toThrow("The room is gone.");
  await expect.poll(() => kernel.approvals.pending(), PATIENT).toEqual([]);
});

describe("the WebSocket", () => {
  test("takes the socket's URL and a token as a file has it, and says why it cannot connect", async () => {
    const { url, token, kernel } = await startChat();
    const ask = (options) => outcome(openChatClient({ url, token, ...options }).getOrCreateUser("ann", "matrix"));
    const failure = (code, words) => ({ code, message: expect.stringContaining(words) });
    expect(await ask({ url: `${url.replace("http", "ws")}/ws`, token: `\uFEFF${token}\r\n` })).toMatchObject({
      isNew: true,
    });
    expect(await ask({ token: "wrong" })).toMatchObject(failure("PLATFORM_AUTH_ERROR", "401"));
    expect(await ask({ url: `${url}/elsewhere` })).toMatchObject(failure("PLATFORM_CONNECTION_ERROR", "404"));
    await kernel.close();
    expect(await ask({})).toMatchObject(failure("PLATFORM_CONNECTION_ERROR", "ECONNREFUSED"));
  });

  test("that falls silent is lost, even while no timeout runs, and is really closed", async () => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    onTestFinished(() => server.close());
    await once(server, "listening");
    const client = openChatClient({
      url: `ws://127.0.0.1:${server.address().port}`,
      token: "t",
      requestTimeoutMs: 500,
    });
    const reply = outcome(client.sendMessage({ ...ANN, text: "hi", messageId: "m" }));
    const [socket] = await once(server, "connection");
    onTestFinished(() => socket.terminate());
    await once(socket, "message");
    socket.send(JSON.stringify({ type: "waiting", messageId: "m", chatId: "room", reason: "parked", message: "" }));
    socket.pause();
    expect(await reply).toMatchObject({ code: "PLATFORM_CONNECTION_ERROR", message: expect.stringContaining("ping") });
    await client.close();
  });

  test("gets a burst of requests through the gateway's rate", async () => {
    const client = (await startChat({ gatewayOptions: { maxFramesPerSecond: 50 } })).connect();
    const users = await Promise.all(Array.from({ length: 120 }, (_, n) => client.getOrCreateUser(`${n}`, "matrix")));
    expect(users.filter(({ isNew }) => isNew)).toHaveLength(120);
  });

  test("serves a bot that loads no kernel and no NATS, and exits by itself", async () => {
    const { url, token } = await startChat();
    const bot = `
      import { registerHooks } from "node:module";
      const loaded = [];
      registerHooks({ load: (url, context, next) => (loaded.push(url), next(url, context)) });
      const { createChatClient } = await import(${JSON.stringify(import.meta.resolve("../dist/chat-client.js"))});
      const client = createChatClient(${JSON.stringify({ url, token })});
      const { response } = await client.sendMessage(${JSON.stringify({ ...ANN, text: "hi" })});
      await client.close();
      console.log(JSON.stringify({ response, loaded }));`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", bot]);
    const { response, loaded } = JSON.parse(stdout);
    expect(response).toBe("Echo: hi");
    const own = loaded.filter((url) => !url.startsWith("node:") && !url.includes("/node_modules/ws/"));
    expect(own.filter((url) => !url.startsWith(import.meta.resolve("../dist/")))).toEqual([]);
    const sources = own.flatMap((url) => readFileSync(new URL(url), "utf8").match(/(?<=^\/\/ )\S+\.ts$/gm) ?? []);
    expect(sources).toContain("plugins/chat-client/src/client.ts");
    expect(sources.filter((path) => /^(kernel|sandbox|cli|plugins\/(?!chat-client))/.test(path))).toEqual([]);
  });
});
