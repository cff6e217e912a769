// A message runs once, however often and wherever it is sent.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { startLocalServer } from "@postern/nats";
import { preview } from "@postern/preview";
import { describe, expect, test } from "vitest";
import { bank, createProject } from "../cli/src/harness.ts";
import { obtainNatsServer } from "../scripts/nats-server.ts";
import { ANN, BOB, connect, GROUP, openGateway, openModel, parrot } from "./gateway-kit.ts";
import { tempFolder } from "./kit.ts";

const again = (peer, message) => peer.replyTo(peer.post(message.text, message));

test("a connection that is lost in mid-reply cancels nothing, and the next one gets the reply from its start", async () => {
  const respond = (request) => (request.index === 0 ? { text: "Paying.", ...parrot(request) } : "Paid.");
  const { connect, paid, model } = await openGateway({ respond });
  const [first, second] = await Promise.all([connect(), connect()]);
  const message = first.post('call pay {"to":"cy"}');
  await first.sees({ type: "approval_request" });
  first.ws.terminate();

  const reply = again(second, message);
  const { approval } = await second.sees({ type: "approval_request" });
  await second.ask("decide", { userId: ANN, approvalId: approval.id, decision: "allow_once" });
  const { text, last, frames } = await reply;
  expect([text, frames[0].resent]).toEqual(["Paying.\n\nPaid.", true]);
  expect(await again(await connect(), message)).toMatchObject({ text, last });
  expect([paid, model.requests.length]).toEqual([["cy"], 2]);
});

test("an id that is used for another message is a conflict, and gives away nothing", async () => {
  const peer = await (await openGateway({ chat: { requireMention: false } })).connect();
  const message = peer.post("one", { chat: GROUP });
  await peer.replyTo(message);
  for (const change of [{ text: "two" }, { userId: BOB }, { threadId: "t" }]) {
    peer.frames.length = 0;
    expect(await again(peer, { ...message, ...change })).toMatchObject({
      types: ["error"],
      last: { code: "conflict" },
    });
  }
});

test("two kernels that get one message at once give the one reply", async () => {
  const shared = { model: await openModel(), kernel: { dataDir: tempFolder() } };
  const peers = [await (await openGateway(shared)).connect(), await (await openGateway(shared)).connect()];
  for (const messageId of ["a", "b", "c"]) {
    const replies = await Promise.all(peers.map((peer) => peer.say(messageId, { messageId })));
    expect(replies.map(({ text }) => text)).toEqual([`Echo: ${messageId}`, `Echo: ${messageId}`]);
    expect(replies[0].frames[0].runId).toBe(replies[1].frames[0].runId);
  }
  expect(shared.model.requests).toHaveLength(3);
});

test("users, settings and a reply that was cut off outlast a restart", async () => {
  const model = await openModel((request) => (request.index === 0 ? { text: "Hal", fault: "stall" } : "Whole"));
  const shared = { model, kernel: { dataDir: tempFolder() }, chat: { drainMs: 0 } };
  const user = { platform: "matrix", externalId: "@ann:example.org" };
  const before = await openGateway(shared);
  const first = await before.connect();
  await first.ask("get_user", { ...user, displayName: "Ann" });
  await first.ask("update_settings", { userId: ANN, skills: { bank: false } });
  const message = first.post("Go");
  await first.sees({ type: "text" });
  await before.kernel.close();
  await first.sees({ type: "disconnect" });

  const second = await (await openGateway(shared)).connect();
  expect((await again(second, message)).text).toBe("Whole");
  expect(model.requests.map(({ tools }) => tools.map(({ name }) => name))).toEqual([["note"], ["note"]]);
  expect(await second.ask("get_user", user)).toMatchObject({ displayName: "Ann", isNew: false });
});

test("a plan comes whole, and its lines can be struck", async () => {
  const code = 'await Promise.allSettled(["a", "b"].map((to) => tools.pay({ to })))';
  const { connect, paid } = await openGateway({ plugins: [preview()], agent: { mode: "code-namespace" } });
  const peer = await connect();
  const message = peer.post(`call code_mode_exec ${JSON.stringify({ code, preview: true })}`);
  const { approval } = await peer.sees({ type: "approval_request" });
  expect(approval.plan).toMatchObject([{ input: { to: "a" } }, { input: { to: "b" } }]);
  await peer.ask("decide", { userId: ANN, approvalId: approval.id, decision: "allow_once", strike: [0] });
  expect([(await peer.replyTo(message)).last.type, paid]).toEqual(["end", ["b"]]);
});

describe("postern serve", () => {
  async function serve(project, model, flags = "") {
    const { baseUrl, apiKey } = model?.connection ?? {};
    const env = model ? `OPENAI_BASE_URL=${baseUrl} OPENAI_API_KEY=${apiKey} OPENAI_MODEL=m ` : "";
    const running = project.start(`${env}exec postern serve --port 0 ${flags}`);
    await running.sees("Serving");
    const path = (name) => join(project.folder, ".postern", "gateway", name);
    const read = (name) => readFileSync(path(name), "utf8").trim();
    return { ...running, path, read, peer: await connect(read("url"), read("default.token")) };
  }

  test("works in an empty folder, keeps its tokens private, and says goodbye on SIGTERM", async (t) => {
    const { peer, child, ended, path, read } = await serve(createProject(t));
    expect((await fetch(read("console.url"))).headers.get("content-type")).toContain("text/html");
    expect((await peer.say("hi")).last.code).toBe("no_model");
    expect((await peer.say("hi", { attachments: [".postern/gateway/default.token"] })).last.code).toBe("invalid_input");
    expect(["default.token", "console.url"].map((name) => statSync(path(name)).mode & 0o077)).toEqual([0, 0]);

    child.kill("SIGTERM");
    await peer.sees({ type: "disconnect" });
    const { code, stdout, stderr } = await ended;
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toContain(`Listening on ${read("url")}.`);
    expect(stdout).toContain("OPENAI_API_KEY");
    for (const token of [read("default.token"), read("console.url").split("=")[1]]) expect(stdout).not.toContain(token);
  });

  test("after a kill, a resent message repeats no write", async (t) => {
    const project = createProject(t, bank({ policy: { allow: ["pay"] } }));
    const asked = Promise.withResolvers();
    const model = await openModel((request) =>
      request.index === 1 ? (asked.resolve() ?? { fault: "silence" }) : parrot(request),
    );
    const before = await serve(project, model);
    const message = before.peer.post(
      `call code_mode_exec ${JSON.stringify({ code: 'return tools.pay({ to: "ann" })' })}`,
    );
    await asked.promise;
    before.child.kill("SIGKILL");
    await before.ended;

    const { peer } = await serve(project, model);
    expect((await again(peer, message)).text).toContain('{"paid":"ann"}');
    expect(readFileSync(join(project.folder, "ledger.txt"), "utf8")).toBe("ann\n");
  });

  test("in a cluster, another kernel takes the same token and finishes a killed one's reply", async (t) => {
    const server = await startLocalServer({ folder: tempFolder(), binary: obtainNatsServer() });
    t.onTestFinished(() => server.stop());
    const model = await openModel((request) => (request.index === 0 ? { text: "Hal", fault: "stall" } : "Whole"));
    const member = () => serve(createProject(t), model, `--cluster --nats ${server.urls.kernel}`);
    const [first, second] = [await member(), await member()];
    expect(second.read("default.token")).toBe(first.read("default.token"));
    const message = first.peer.post("Go");
    await first.peer.sees({ type: "text" });
    first.child.kill("SIGKILL");

    expect((await again(second.peer, message)).text).toBe("Whole");
    await second.peer.say("Next");
    expect(model.requests.map(({ messages }) => messages.map(({ text }) => text))).toEqual([
      ["Go"],
      ["Go"],
      ["Go", "Whole", "Next"],
    ]);
  }, 60_000);
});
