// Each standard scenario must fail when its behaviour is broken. The gateways are real: one is set up wrongly, and in
// front of the other stands a transport with one fault.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
// The built kit, which knows where its `postern serve` is.
import { clientDriver, runLane, STANDARD_IDS, scenariosOf } from "../dist/qa.js";

const repoRoot = mkdtempSync(join(tmpdir(), "qa-faults-"));
afterAll(() => rmSync(repoRoot, { recursive: true }));

const changed = (type, fields) => (seen) => [seen.type === type ? { ...seen, ...fields } : seen];
const twice = (when) => (seen) => (when(seen) ? [seen, seen] : [seen]);

/** [scenario, fault, the failure's message, the fault]. `send` alters what goes in, and `see` what comes out. */
const FAULTS = [
  ["canary", "garbles the reply", /should answer with QA/, { see: changed("message", { text: "Hello." }) }],
  ["canary", "posts each reply twice", /No message should have come/, { see: (seen) => [seen, seen] }],
  ["canary", "doubles the text", /The model said QA/, { see: (seen) => [{ ...seen, text: seen.text.repeat(2) }] }],
  ["canary", "echoes the prompt", /should answer with QA/, { answer: ({ text }) => text }],
  ["canary", "shows an error", /error: Full/, { see: changed("message", { type: "error", message: "Full." }) }],
  ["mention-gating", "takes all for mentions", /should answer with QA/, { send: (it) => ({ ...it, mention: true }) }],
  ["mention-gating", "is dead", /Timed out/, { see: () => [], timeoutMs: 500 }],
  [
    "mention-gating",
    "answers late",
    /No message should have come/,
    { afterReply: (chat) => sleep(20, { type: "message", chat, text: "Did you mean me?" }) },
  ],
  ["allowlist-block", "mixes up senders", /should answer with QA/, { send: (it) => ({ ...it, sender: "member" }) }],
  [
    "allowlist-block",
    "lets strangers write directly",
    /No message should have come/,
    { send: (it) => (it.chat.kind === "direct" ? { ...it, sender: "member" } : it) },
  ],
  [
    "allowlist-block",
    "hides the reply but asks the model",
    /The model was sent QA/,
    {
      send: (it) => (it.sender === "stranger" ? { ...it, sender: "member", chat: { id: "x", kind: "direct" } } : it),
      see: (seen) => (seen.chat === "x" ? [] : [seen]),
    },
  ],
  ["allowlist-block", "is dead", /Timed out/, { see: () => [], timeoutMs: 500 }],
  ["top-level-reply-shape", "opens a thread", /not at top level/, { send: (it) => ({ ...it, thread: "t" }) }],
  [
    "top-level-reply-shape",
    "opens a thread in a direct chat",
    /not at top level/,
    { send: (it) => (it.chat.kind === "direct" ? { ...it, thread: "t" } : it) },
  ],
  [
    "top-level-reply-shape",
    "answers another message",
    /should answer the/,
    { see: changed("message", { replyTo: "x" }) },
  ],
  ["thread-follow-up", "posts twice in a thread", /No message should have come/, { see: twice((seen) => seen.thread) }],
  ["thread-follow-up", "drops the thread", /should be in the thread/, { send: (it) => ({ ...it, thread: undefined }) }],
  ["thread-follow-up", "drops the relation", /should answer the/, { see: changed("message", { replyTo: undefined }) }],
  ["thread-isolation", "shares one history", /history leaked/, { send: (it) => ({ ...it, thread: undefined }) }],
  ["thread-isolation", "sticks to a thread", /not at top level/, { send: (it) => ({ ...it, thread: "t" }) }],
  [
    "reaction-observation",
    "keeps the raw emoji",
    /not U\+1F44D U\+FE0F/,
    { see: changed("reaction", { emoji: "👍\uFE0F" }) },
  ],
  [
    "reaction-observation",
    "loses the target",
    /should be to the message/,
    { see: changed("reaction", { target: "x" }) },
  ],
  ["reaction-observation", "has no reactions", /no react\(\)/, { driver: { react: undefined } }],
  ["help-command", "strips the slash", /does not list \/help/, { send: (it) => ({ ...it, text: it.text.slice(1) }) }],
  ["help-command", "echoes the command", /does not list \/help/, { answer: ({ text }) => text }],
  ["help-command", "answers twice", /No message should have come/, { see: twice(() => true) }],
  ["restart-resume", "only pretends to restart", /same gateway in place: process \d+/, { driver: { restart() {} } }],
  ["restart-resume", "cannot restart", /no restart\(\)/, { driver: { restart: undefined } }],
  [
    "restart-resume",
    "forgets which conversation a chat had",
    /conversation lost WORD/,
    {
      send: (it, { restarted }) => (restarted ? { ...it, chat: { ...it.chat, id: `${it.chat.id}+` } } : it),
      see: (seen) => [{ ...seen, chat: seen.chat.replace("+", "") }],
    },
  ],
];

const standard = (id) => scenariosOf({ name: "one", description: "", start() {}, scenarios: [id] }).all[0];

describe("a faulty transport", () => {
  const results = [];

  // One run and one gateway serve all the faults, one scenario after another.
  beforeAll(async () => {
    const state = { fault: {} };
    const driver = {};
    async function start(qa) {
      const gateway = await qa.startGateway();
      function observe(seen) {
        for (const each of state.fault.see?.(seen) ?? [seen]) qa.observe(each);
        state.fault.afterReply?.(seen.chat).then(qa.observe);
      }
      const real = clientDriver({ ...qa, observe }, gateway, { url: gateway.url, token: gateway.token });
      state.sound = {
        react: real.react,
        async restart() {
          await real.restart();
          state.restarted = true;
        },
        send(prompt) {
          if (!state.fault.answer) return real.send(state.fault.send?.(prompt, state) ?? prompt);
          qa.observe({ type: "message", chat: prompt.chat.id, text: state.fault.answer(prompt) });
          return "m1";
        },
      };
      return Object.assign(driver, state.sound);
    }
    const scenarios = FAULTS.map(([id, , , fault], index) => ({
      ...standard(id),
      id: `fault-${index}`,
      timeoutMs: fault.timeoutMs ?? 60_000,
      run(t) {
        state.fault = fault;
        Object.assign(driver, state.sound, fault.driver);
        return standard(id).run(t);
      },
    }));
    const { report, problems } = await runLane(
      { name: "faulty", description: "", start, scenarios, quietMs: 50 },
      { repoRoot },
    );
    expect(report.counts.checks.fail, problems.join("\n")).toBe(0);
    results.push(...report.scenarios);
  }, 120_000);

  test.each(FAULTS.map((fault, index) => [...fault.slice(0, 3), index]))(
    "%s fails if it %s",
    (id, _, message, index) => {
      expect(results[index]).toMatchObject({ standardId: id, status: "fail", details: expect.stringMatching(message) });
    },
  );

  test("is there for each standard scenario", () => {
    expect(new Set(results.map(({ standardId }) => standardId))).toEqual(new Set(STANDARD_IDS));
  });
});

test("a gateway that demands no mention, admits all and does not come back fails just those three", async () => {
  async function start(qa) {
    const gateway = await qa.startGateway({ chat: { requireMention: false, allowedSenders: undefined } });
    const driver = clientDriver(qa, gateway, { url: gateway.url, token: gateway.token });
    return { ...driver, restart: gateway.stop };
  }
  const { report } = await runLane({ name: "lax", description: "", start }, { repoRoot, fast: true });
  const failed = report.scenarios.filter(({ status }) => status !== "pass");
  expect(failed.map(({ id, steps }) => [id, steps.at(-1).title])).toEqual([
    ["mention-gating", "the first reply is to a member's mention, sent next"],
    ["allowlist-block", "the first reply is to a member's mention, sent next"],
    ["restart-resume", "the gateway restarts"],
  ]);
}, 120_000);

test("the agent answers to the account under test, and to no other name", async () => {
  async function start(qa) {
    const gateway = await qa.startGateway();
    const as = (sutAccount) =>
      clientDriver({ ...qa, settings: { sutAccount } }, gateway, { url: gateway.url, token: gateway.token });
    const [robin, sut] = [as("robin"), as("sut")];
    return { send: (prompt) => (prompt.mention ? robin : sut).send({ ...prompt, mention: true }) };
  }
  const lane = { name: "named", description: "", start, scenarios: ["mention-gating"] };
  expect((await runLane(lane, { repoRoot, sutAccount: "robin" })).problems).toEqual([]);
}, 120_000);
