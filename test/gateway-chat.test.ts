// What a chat surface sees, frame by frame.
import { inOrder } from "@postern/agent/testing";
import { chat } from "@postern/chat";
import { validated } from "@postern/kernel";
import { OUTGOING_FRAMES, parseUserId, userIdOf } from "@postern/protocol/chat";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { ANN, BOB, GROUP, lastSeen, openGateway, parrot } from "./gateway-kit.ts";
import { pluginOf } from "./kit.ts";

describe("a reply", () => {
  test("streams its calls, updates and text, and ends with the tokens used", async () => {
    const todo = (_input, call) => call.emit("todo_update", { items: [{ text: "Look", done: true }] }) ?? "noted";
    const { connect } = await openGateway({
      plugins: [pluginOf({ todo })],
      respond: inOrder({ reasoning: "Hm.", text: "One moment.", calls: [{ name: "todo" }] }, "Done 🎉"),
    });
    const { text, last, frames } = await (await connect()).say("Go");

    expect(text).toBe("One moment.\n\nDone 🎉");
    expect(frames[0]).toMatchObject({ type: "accepted", resent: false, chatId: "dm" });
    expect(last).toEqual({
      type: "end",
      messageId: last.messageId,
      chatId: "dm",
      tokensUsed: expect.any(Number),
      final: true,
    });
    expect(last.tokensUsed).toBeGreaterThan(0);
    expect(frames).toContainEqual(expect.objectContaining({ type: "tool_call", name: "todo", callId: "1.0" }));
    expect(frames).toContainEqual(expect.objectContaining({ type: "tool_result", callId: "1.0", text: "noted" }));
    expect(frames).toContainEqual(expect.objectContaining({ type: "update", kind: "reasoning" }));
    expect(frames.filter(({ kind }) => kind === "todo_update")).toHaveLength(1);
    for (const frame of frames) validated(OUTGOING_FRAMES[frame.type], frame, "frame");
  });

  test("takes back text that a retry or a failed check replaced", async () => {
    const { connect } = await openGateway({
      agent: { verifier: ({ response }) => response === "Third" },
      respond: inOrder({ text: "First", fault: "end_early" }, "Second", "Third"),
    });
    const { text, frames } = await (await connect()).say("Go");
    expect(frames.filter(({ replace }) => replace)).toHaveLength(2);
    expect(text).toBe("Third");
  });

  test("ends in an error with a code and details when the model fails, and the chat goes on", async () => {
    const { connect } = await openGateway({ respond: inOrder({ fault: { status: 400, message: "No." } }, "Fine") });
    const peer = await connect();
    expect((await peer.say("One")).last).toMatchObject({ code: "model_error", details: { runId: expect.any(String) } });
    expect((await peer.say("Two")).text).toBe("Fine");
  });

  test("can be cancelled by its sender alone", async () => {
    const { connect } = await openGateway({ respond: inOrder({ text: "Well", fault: "stall" }, "Next") });
    const peer = await connect();
    const message = peer.post("Go", { chat: GROUP, mentions: ["default"] });
    await peer.sees({ type: "text" });
    const cancel = (userId) => peer.ask("cancel", { userId, chat: GROUP, messageId: message.messageId });
    expect(await cancel(BOB)).toEqual({ cancelled: false });
    expect(await cancel(ANN)).toEqual({ cancelled: true });
    expect((await peer.replyTo(message)).last.code).toBe("cancelled");
    expect(await cancel(ANN)).toEqual({ cancelled: false });
  });
});

describe("conversations", () => {
  test("messages that are sent at once are answered in turn, each seeing the earlier ones", async () => {
    const { connect, model } = await openGateway();
    const peer = await connect();
    await Promise.all(["1", "2", "3"].map((text) => peer.say(text)));
    expect(lastSeen(model)).toEqual(["1", "Echo: 1", "2", "Echo: 2", "3"]);
  });

  test("each chat, thread, agent and user has a history of its own", async () => {
    const { connect, model } = await openGateway({ chat: { agents: { poet: { instructions: "Rhyme." } } } });
    const peer = await connect();
    await peer.say("top");
    const others = [{ chat: { id: "dm/t", kind: "direct" } }, { threadId: "t" }, { userId: BOB }, { agentId: "poet" }];
    for (const fields of others) {
      await peer.say("fresh", fields);
      expect(lastSeen(model)).toEqual(["fresh"]);
    }
    expect(model.requests.at(-1).instructions).toBe("Rhyme.");
    const threaded = await peer.say("more", { threadId: "t" });
    expect(lastSeen(model)).toEqual(["fresh", "Echo: fresh", "more"]);
    expect(threaded.frames.every(({ threadId }) => threadId === "t")).toBe(true);
    await peer.say("again");
    expect(lastSeen(model)).toEqual(["top", "Echo: top", "again"]);
    expect((await peer.say("hi", { agentId: "toString" })).last.code).toBe("not_found");
  });

  test("the longest ids work", async () => {
    const peer = await (await openGateway()).connect();
    const long = "/".repeat(512);
    const fields = { messageId: long, threadId: long, chat: { id: long, kind: "direct" } };
    expect((await peer.say("hi", fields)).text).toBe("Echo: hi");
  });

  test("a group shares what was said, and not what another user's tools returned", async () => {
    const respond = (request) => (request.messages.at(-1).role === "tool" ? "I read it." : parrot(request));
    const { connect, model } = await openGateway({ respond, chat: { requireMention: false } });
    const peer = await connect();
    await peer.ask("get_user", { platform: "matrix", externalId: "@ann:example.org", displayName: "Ann" });
    await peer.say("call note", { chat: GROUP });
    await peer.say("And?", { chat: GROUP, userId: BOB });
    expect(lastSeen(model)).toEqual(['"Ann": call note', "I read it.", `"${BOB}": And?`]);
    await peer.say("Again", { chat: GROUP });
    expect(lastSeen(model)).toContain("a private note");
  });

  test("too many unanswered messages are refused", async () => {
    const { connect } = await openGateway({
      respond: () => ({ fault: "silence" }),
      chat: { maxOpenMessages: 2, drainMs: 0 },
    });
    const peer = await connect();
    const [, , third] = ["1", "2", "3"].map((text) => peer.post(text));
    expect((await peer.replyTo(third)).last.code).toBe("limit_exceeded");
  });
});

describe("when the agent speaks", () => {
  test("in a group, only if it is mentioned", async () => {
    const { connect, model } = await openGateway({ chat: { agents: { default: { names: ["Postie"] } } } });
    const peer = await connect();
    const ignored = await peer.say("Lunch?", { chat: GROUP, mentions: ["@bob"] });
    expect(ignored.frames).toEqual([expect.objectContaining({ type: "end", ignored: "mention_required" })]);
    expect(model.requests).toEqual([]);
    expect((await peer.say("Lunch?", { chat: GROUP, mentions: ["@postie"] })).text).toContain("Echo");
  });

  test("only to senders on the allowlist", async () => {
    const { connect, model } = await openGateway({ chat: { allowedSenders: [ANN, "usr-irc-*"] } });
    const peer = await connect();
    for (const text of ["hi", "/help"]) {
      expect(await peer.say(text, { userId: BOB })).toMatchObject({
        text: "",
        last: { ignored: "sender_not_allowed" },
      });
    }
    expect(model.requests).toEqual([]);
    for (const userId of [ANN, "usr-irc-cy"]) expect((await peer.say("hi", { userId })).text).toBe("Echo: hi");
  });

  test("/help needs no model, where any other message says what is missing", async () => {
    const { connect } = await openGateway({ agent: { baseUrl: "https://api.openai.com/v1", apiKey: "" } });
    const peer = await connect();
    expect((await peer.say("/help", { chat: GROUP })).text).toMatch(/bank, notes[\s\S]*\/help/);
    expect((await peer.say("hi")).last).toMatchObject({
      code: "no_model",
      message: expect.stringContaining("OPENAI_API_KEY"),
    });
  });

  test("a reaction is normalized and shown to the model, in a group if it is to the agent's reply", async () => {
    const { connect, model } = await openGateway();
    const peer = await connect();
    const { messageId } = (await peer.say("Shall we?", { chat: GROUP, mentions: ["default"] })).last;
    const react = (reaction) => peer.say(undefined, { chat: GROUP, userId: BOB, reaction: { messageId, ...reaction } });
    for (const emoji of ["👍\uFE0F", "👍🏽", ":+1:", "thumbsup::skin-tone-3"]) {
      expect((await react({ emoji })).last.reaction).toEqual({ emoji: "👍", messageId });
      expect(lastSeen(model).at(-1)).toBe(`"${BOB}": [Reacted with 👍 to your reply to "Shall we?"]`);
    }
    expect((await react({ emoji: "👍", removed: true })).last.ignored).toBe("reaction_removed");
    expect((await react({ emoji: "constructor", messageId: "other" })).last).toMatchObject({
      ignored: "mention_required",
      reaction: { emoji: ":constructor:" },
    });
  });
});

describe("approvals", () => {
  test("only the user who is asked sees and decides one, and the reply goes on", async () => {
    const { connect, paid } = await openGateway();
    const peer = await connect();
    const message = peer.post('call pay {"to":"cy"}');
    const { approval } = await peer.sees({ type: "approval_request" });
    expect(approval).toMatchObject({ principal: ANN, tool: "pay", input: { to: "cy" } });
    const decide = (userId) => peer.ask("decide", { userId, approvalId: approval.id, decision: "allow_once" });

    expect(await peer.ask("list_approvals", { userId: BOB })).toEqual([]);
    expect(await decide(BOB)).toMatchObject({ code: "not_found" });
    expect(await peer.ask("list_approvals", { userId: ANN })).toEqual([approval]);
    expect(paid).toEqual([]);
    expect(await decide(ANN)).toMatchObject({ applied: true, by: ANN });
    expect(await peer.replyTo(message)).toMatchObject({
      text: "Got 1",
      types: expect.arrayContaining(["approval_decided"]),
    });
    expect(paid).toEqual(["cy"]);
  });

  test("with usersDecide off an operator decides, and a message that queued behind is told why it waits", async () => {
    const { connect, kernel, paid } = await openGateway({ chat: { usersDecide: false } });
    const peer = await connect();
    const messages = [peer.post('call pay {"to":"cy"}'), peer.post("hello")];
    const { approval } = await peer.sees({ type: "approval_request", messageId: messages[1].messageId });
    expect(await peer.ask("decide", { userId: ANN, approvalId: approval.id, decision: "deny" })).toMatchObject({
      code: "forbidden",
    });
    await kernel.approvals.decide(approval.id, "deny");
    const [first, second] = await Promise.all(messages.map(peer.replyTo));
    expect([first.text, second.text, paid]).toEqual([expect.stringContaining("denied"), "Echo: hello", []]);
    expect(second.types).toContain("approval_decided");
  });

  test("a write of unknown outcome makes the reply wait for an operator", async () => {
    const hang = { effect: "write", execute: () => new Promise(() => {}) };
    const { connect, kernel } = await openGateway({
      plugins: [pluginOf({ hang })],
      kernel: { policy: { allow: ["hang"] }, limits: { toolTimeoutMs: 20 } },
    });
    const peer = await connect();
    const message = peer.post("call hang");
    await peer.sees({ type: "waiting", reason: "outcome_unknown" });
    const [{ callId }] = await kernel.approvals.unresolved();
    await kernel.approvals.resolve(callId, { outcome: "done", value: "it" });
    expect((await peer.replyTo(message)).text).toBe("Got it");
  });
});

describe("users", () => {
  test("an id gives its platform and external id back, so no two users share one", () => {
    const part = fc.string({ unit: fc.constantFrom("a", "-", "%", "2", "D", "5", "\n"), minLength: 1 });
    const roundTrip = (platform, externalId) =>
      void expect(parseUserId(userIdOf(platform, externalId))).toEqual({ platform, externalId });
    fc.assert(fc.property(part, part, roundTrip), { seed: 7, numRuns: 2000 });
  });

  test("a user is new once, even when asked for twice at once, and keeps the name", async () => {
    const peer = await (await openGateway()).connect();
    const get = (more) => peer.ask("get_user", { platform: "matrix", externalId: "@ann:example.org", ...more });
    const both = await Promise.all([get({ displayName: "Ann" }), get()]);
    expect(both.map(({ isNew }) => isNew).sort()).toEqual([false, true]);
    expect(await get()).toMatchObject({ userId: ANN, displayName: "Ann", isNew: false });
  });

  test("a skill that is off hides its tools from that user alone, and the others keep their defaults", async () => {
    const { connect, model, kernel } = await openGateway({ chat: { skills: { notes: false } } });
    const peer = await connect();
    const toolsOf = async (userId) =>
      (await peer.say("hi", { userId })) && model.requests.at(-1).tools.map(({ name }) => name);
    const set = (skills) => peer.ask("update_settings", { userId: ANN, skills });

    expect((await set({ bank: false })).skills).toEqual({ bank: false, notes: false });
    expect([await toolsOf(ANN), await toolsOf(BOB)]).toEqual([[], ["pay"]]);
    expect(await kernel.call("pay", {}, { principal: ANN })).toMatchObject({ status: "failed" });
    expect((await set({ bank: null, notes: true })).skills).toEqual({ bank: true, notes: true });
    expect(await toolsOf(ANN)).toEqual(["pay", "note"]);
    expect(await set({ bnak: true })).toMatchObject({ code: "not_found", details: { skills: ["bank", "notes"] } });
  });

  test("turning a skill off stops a call that already waits for approval", async () => {
    const { connect, kernel, paid } = await openGateway();
    const peer = await connect();
    const message = peer.post('call pay {"to":"cy"}');
    const { approval } = await peer.sees({ type: "approval_request" });
    await peer.ask("update_settings", { userId: ANN, skills: { bank: false } });
    await kernel.approvals.decide(approval.id, "allow_once");
    expect([(await peer.replyTo(message)).text, paid]).toEqual([expect.stringContaining("error"), []]);
  });

  test("instructions reach the model, and values are merged and bounded", async () => {
    const { connect, model } = await openGateway();
    const peer = await connect();
    const update = (fields) => peer.ask("update_settings", { userId: ANN, ...fields });
    await update({ instructions: "Be brief.", values: { language: "de", theme: "dark" } });
    expect((await update({ values: { theme: null, zone: 1 } })).values).toEqual({ language: "de", zone: 1 });
    const deep = JSON.parse("[".repeat(65) + "]".repeat(65));
    expect(await update({ values: { deep } })).toMatchObject({ code: "limit_exceeded" });
    expect(await update({ values: { big: "x".repeat(70_000) } })).toMatchObject({ code: "limit_exceeded" });
    await peer.say("hi");
    expect(model.requests.at(-1).instructions).toMatch(/^Use the tools[\s\S]*Be brief\./);
  });

  test("a surface speaks for its own platforms only", async () => {
    const { connect } = await openGateway({ chat: { surfaces: { matrix: {} } } });
    const [matrix, general] = await Promise.all([connect("matrix"), connect()]);
    expect((await matrix.say("hi")).text).toBe("Echo: hi");
    expect((await general.say("hi", { userId: "usr-irc-cy" })).text).toBe("Echo: hi");
    for (const [peer, userId] of [
      [general, ANN],
      [general, "usr-console-local"],
      [matrix, "usr-irc-cy"],
    ]) {
      expect((await peer.say("hi", { userId })).last.code).toBe("forbidden");
      expect((await peer.ask("list_approvals", { userId })).code).toBe("forbidden");
    }
    expect((await general.ask("get_user", { platform: "matrix", externalId: "x" })).code).toBe("forbidden");
    expect((await general.ask("list_approvals", { userId: "local" })).code).toBe("invalid_frame");
  });
});

test("a frame that is wrong is told how, and the connection goes on", async () => {
  const peer = await (await openGateway()).connect();
  const problem = async (text, fields) => (await peer.say(text, fields)).last.message;
  expect(await problem("hi", { threadID: "t" })).toContain("did you mean");
  expect(await problem("hi", { userId: "usr-a-\ud800" })).toContain("frame.userId");
  expect(await problem(" ")).toContain("needs text");
  expect(await peer.ask("constructor")).toMatchObject({ code: "invalid_frame" });
  for (const junk of ["{", "null", "[]", Buffer.from("{}")]) peer.ws.send(junk);
  expect((await peer.say("hi")).text).toBe("Echo: hi");
  expect(peer.frames.filter((it) => it.code === "invalid_frame" && !it.messageId && !it.requestId)).toHaveLength(4);
});

test("a wrong option is named", async () => {
  expect(() => chat({ requireMentions: false })).toThrow(/requireMentions/);
  expect(() => chat({ surfaces: { "../x": {} } })).toThrow(/\.\.\/x/);
  expect(() => chat({ surfaces: { a: {}, b: { platforms: ["a"] } } })).toThrow(/both have the platform "a"/);
  await expect(openGateway({ chat: { agents: { poet: { maxStep: 1 } } } })).rejects.toThrow(
    /chat\.agents\.poet\.maxStep/,
  );
});

test("a run that asks many times has its events read once, and not again at each approval", async () => {
  const code = "for (let to = 0; to < 12; to++) await tools.pay({ to });";
  const { kernel, connect, paid } = await openGateway({ agent: { mode: "code-catalog" } });
  const list = vi.spyOn(kernel.events, "list");
  const peer = await connect();
  const message = peer.post(`call code_mode_exec ${JSON.stringify({ code })}`);
  for (let to = 0; to < 12; to++) {
    const { approval } = await peer.sees({ type: "approval_request" }, ({ approval }) => approval.input.to === to);
    await peer.ask("decide", { userId: ANN, approvalId: approval.id, decision: "allow_once" });
  }
  const { frames } = await peer.replyTo(message);
  const read = list.mock.settledResults.flatMap(({ value }) => value).length;
  const stored = (await kernel.events.list({ runId: frames[0].runId })).length;
  expect(paid).toHaveLength(12);
  // The agent reads them for the result, and the chat for the frames.
  expect(read).toBeGreaterThan(stored);
  expect(read).toBeLessThanOrEqual(2 * stored);
});
