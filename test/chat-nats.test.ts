// What is particular to chat over NATS. chat-client.test.ts runs the client's behaviour over it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { accountsConfig, ROLES } from "@postern/nats";
import { natsChatTransport } from "@postern/nats/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { busKernel, openPlain, PATIENT, startServer } from "./fixtures/bus-server.ts";
import { ANN, BOB, openChatClient, startChat, startModel } from "./fixtures/chat-rig.ts";
import { tempFolder } from "./kit.ts";

const DENIED = "Permissions Violation";
const ACCOUNTS = accountsConfig([
  ...ROLES.map((role) => ({ role, user: role, password: role })),
  ...["slack", "unlisted"].map((user) => ({ role: "surface", user, password: user, surface: user })),
]);
const outcome = (promise) => promise.catch((error) => error);
const failure = (code, words) => ({ code, message: expect.stringContaining(words) });
const clientOf = (server, user, options, more) =>
  openChatClient({ transport: natsChatTransport({ servers: server.as(user), ...options }), ...more });

/** A connection on the plain NATS client. `ask` gives the message that answers. */
async function openByHand(server, user, surface) {
  const plain = await openPlain(server, user);
  const { value: id } = await plain.ask(`postern.chat.${surface}.open`);
  const ask = (verb, body) => plain.nc.request(`postern.chat.${surface}.${id}.${verb}`, body, { timeout: 10_000 });
  return { id, ask };
}

test("a surface speaks only as itself, for its own users, and hears nobody else", async () => {
  const server = await startServer(ACCOUNTS);
  await startChat({ server, chatOptions: { surfaces: { slack: {} } } });
  const [slack, observer] = [await openPlain(server, "slack"), await openPlain(server, "observer")];
  const heard = [];
  for (const { nc } of [slack, observer]) {
    nc.subscribe("_INBOX.>", { callback: (_, message) => heard.push(message.string()) });
    for (const subject of [">", "postern.chat.>", "postern.chat.slack.>", "_R_.>"]) {
      await expect(Array.fromAsync(nc.subscribe(subject))).rejects.toThrow(DENIED);
    }
  }
  await expect(Array.fromAsync(slack.nc.subscribe("postern.toasts.*"))).rejects.toThrow(DENIED);
  expect((await clientOf(server, "surface").sendMessage({ ...ANN, text: "secret" })).response).toBe("Echo: secret");
  await Promise.all([slack.nc.flush(), observer.nc.flush()]);
  expect(heard).toEqual([]);

  const theirs = await openByHand(server, "surface", "default");
  const subjects = ["chat.default.open", "chat.console.open", "chat.*.open", `chat.default.${theirs.id}.pull`];
  for (const subject of [...subjects, "exec.local", "approvals.list", "runs.list"]) {
    await expect(slack.ask(`postern.${subject}`), subject).rejects.toThrow(DENIED);
  }
  await expect(observer.ask("postern.chat.default.open")).rejects.toThrow(DENIED);
  const borrowed = await slack.nc.request(`postern.chat.slack.${theirs.id}.close`, "", { timeout: 10_000 });
  expect(borrowed.headers.has("Postern-Closed")).toBe(true);
  expect((await theirs.ask("pull", "1")).headers?.has("Postern-Closed")).toBeFalsy();

  const own = clientOf(server, "slack", { surface: "slack" });
  expect(await own.getOrCreateUser("ann", "slack")).toMatchObject({ isNew: true });
  await expect(own.sendMessage({ ...ANN, text: "hi" })).rejects.toMatchObject({ code: "forbidden" });
  const refusal = (...given) => outcome(clientOf(server, ...given).getSettings(ANN.userId));
  expect(await refusal("slack")).toMatchObject(failure("PLATFORM_AUTH_ERROR", DENIED));
  expect(await refusal("nobody")).toMatchObject(failure("PLATFORM_AUTH_ERROR", "Authorization"));
  expect(await refusal("unlisted", { surface: "unlisted" })).toMatchObject(
    failure("PLATFORM_AUTH_ERROR", "no surface"),
  );
});

test("kernels share the connections, and one that has no chat is passed over", async () => {
  const server = await startServer(ACCOUNTS);
  const hasty = clientOf(server, "surface", { patienceMs: 0 });
  await expect(hasty.getSettings(ANN.userId)).rejects.toMatchObject(
    failure("PLATFORM_CONNECTION_ERROR", "no kernel answers"),
  );
  await busKernel(server);
  await expect(clientOf(server, "surface", { patienceMs: 1500 }).getSettings(ANN.userId)).rejects.toThrow(
    "no kernel has the chat plugin",
  );
  const rigs = [await startChat({ server }), await startChat({ server })];
  const client = clientOf(server, "surface");
  const texts = Array.from({ length: 40 }, (_, n) => `${n}`);
  const replies = await Promise.all(texts.map((text) => client.sendMessage({ ...ANN, chatId: text, text })));
  expect(replies.map(({ response }) => response)).toEqual(texts.map((text) => `Echo: ${text}`));
  const [one, other] = rigs.map(({ model }) => model.requests.length);
  expect([one + other, one > 0, other > 0]).toEqual([40, true, true]);
});

test.each([
  ["a data folder", false],
  ["a cluster", { leaseMs: 2000 }],
])("when a kernel dies mid-reply, another in %s gives that reply", async (_, cluster) => {
  const [server, model, dataDir] = [await startServer(ACCOUNTS), await startModel(), tempFolder()];
  async function startHost() {
    const file = fileURLToPath(import.meta.resolve("./fixtures/chat-host.ts"));
    const args = [
      file,
      JSON.stringify({ bus: { servers: server.as("kernel"), cluster }, dataDir, model: model.connection }),
    ];
    const host = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
    onTestFinished(() => host.kill("SIGKILL"));
    await once(host.stdout, "data");
    return host;
  }
  const host = await startHost();
  const onDisconnect = vi.fn();
  const client = clientOf(server, "surface", { timeoutMs: 2000 }, { onDisconnect });
  const message = { ...ANN, text: "hold on", messageId: "m1" };
  const lost = outcome(client.sendMessage(message));
  await expect.poll(model.prompts, PATIENT).toEqual(["hold on"]);
  await startHost();
  host.kill("SIGKILL");
  await once(host, "exit");
  expect(await lost).toMatchObject({ code: "PLATFORM_CONNECTION_ERROR" });
  expect(onDisconnect.mock.calls).toMatchObject([[{ graceful: false }]]);
  model.release("on");
  const onFrame = vi.fn();
  expect((await clientOf(server, "surface").sendMessage({ ...message, onFrame })).response).toBe("Echo: hold on");
  expect(onFrame.mock.calls[0]).toMatchObject([{ type: "accepted", resent: true }]);
});

test("when NATS dies, the reply fails at once, and is there when NATS is back", async () => {
  const server = await startServer(ACCOUNTS);
  const { model } = await startChat({ server });
  const client = clientOf(server, "surface", { timeoutMs: 600_000, patienceMs: 15_000 });
  const message = { ...ANN, text: "hold on", messageId: "m1" };
  const lost = outcome(client.sendMessage(message));
  await expect.poll(model.prompts, PATIENT).toEqual(["hold on"]);
  await server.kill();
  expect(await lost).toMatchObject({ code: "PLATFORM_CONNECTION_ERROR" });
  model.release("on");
  await server.start();
  expect((await client.sendMessage(message)).response).toBe("Echo: hold on");
  expect(model.requests).toHaveLength(1);
});

test("bad lines get errors, and a surface that floods or fetches nothing costs only its own connection", async () => {
  const server = await startServer(ACCOUNTS);
  const client = (await startChat({ server })).connect();
  const { ask } = await openByHand(server, "surface", "default");
  const frames = [];
  async function pullUntil(count) {
    while (frames.length < count)
      frames.push(...(await ask("pull")).string().split("\n").filter(Boolean).map(JSON.parse));
    return frames.splice(0);
  }
  await ask("send", Buffer.from('{\nnull\n"\xff"\n', "latin1"));
  expect((await pullUntil(3)).map(({ code }) => code)).toEqual(["invalid_frame", "invalid_frame", "invalid_frame"]);

  const request = (n) => `${JSON.stringify({ type: "get_settings", requestId: `${n}`, userId: ANN.userId })}\r\n`;
  const requests = (count) => Array.from({ length: count }, (_, n) => request(n)).join("");
  await ask("send", requests(257));
  expect((await pullUntil(257)).filter(({ type }) => type === "error")).toMatchObject([
    { code: "rate_limited", requestId: "256" },
  ]);

  await client.updateSettings(ANN.userId, { values: { note: "x".repeat(50_000) } });
  for (let round = 0; round < 8; round++) {
    await ask("send", requests(50));
    await client.getSettings(BOB.userId);
  }
  expect((await ask("pull")).headers?.has("Postern-Closed")).toBe(true);
  expect((await client.sendMessage({ ...BOB, text: "hi" })).response).toBe("Echo: hi");
});

test("a wrong option is refused before anything connects", () => {
  const servers = "nats://127.0.0.1:1";
  expect(() => natsChatTransport({ servers, principal: "ann" })).toThrow("principal is not an option");
  expect(() => natsChatTransport({ servers, surface: "x".repeat(600) })).toThrow("surface must be");
  expect(() => natsChatTransport({})).toThrow("servers is required");
});
