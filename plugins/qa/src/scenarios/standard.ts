import type { Scenario, ScenarioContext, StandardId } from "../types.ts";
import type { Chat, Exchange } from "./chat.ts";
import { echo, marker, recall, tell } from "./prompts.ts";

const TIMEOUT_MS = 60_000;
const THUMBS_UP = "\u{1F44D}";

function standard(id: StandardId, title: string, run: Scenario["run"], more?: Partial<Scenario>): Scenario {
  return { id, standardId: id, title, timeoutMs: TIMEOUT_MS, run, ...more };
}

function demand(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Error(problem);
}

function demandAnswers(id: string, replyTo: string | undefined): void {
  demand(replyTo === id, `The reply should answer the message ${id}, not ${replyTo ?? "none"}.`);
}

/** It need not name the prompt, but must name no other message. */
function demandTopLevel({ id, reply }: Exchange): void {
  demand(!reply.thread, `The reply is in the thread ${reply.thread}, and not at top level.`);
  demandAnswers(id, reply.replyTo || id);
}

function proveQuiet(t: ScenarioContext, chat: Chat, ...others: Chat[]): Promise<void> {
  return t.step("no other reply comes", () => chat.expectQuiet(...others));
}

/** Silence proves nothing of a dead system, so a proper message follows in the same chat and must be answered. */
async function proveSilence(t: ScenarioContext, chat: Chat, ...others: Chat[]): Promise<void> {
  await t.step("the first reply is to a member's mention, sent next", async () => (await chat.ask()).reply.text);
  await proveQuiet(t, chat, ...others);
}

async function proveModelUnasked(t: ScenarioContext, title: string, text: string): Promise<void> {
  const { modelRequests } = t;
  if (!modelRequests) return t.skipStep(title, "A live model's requests cannot be seen.");
  await t.step(title, () => {
    const told = modelRequests.some(({ messages }) => messages.some((message) => message.text.includes(text)));
    demand(!told, `The model was sent ${text}.`);
  });
}

/** Gives the id of a new top-level message, which has been answered. */
async function threadRoot(t: ScenarioContext, chat: Chat): Promise<string> {
  let root = "";
  await t.step("a top-level message is answered", async () => {
    root = (await chat.ask()).id;
  });
  return root;
}

const canary = standard("canary", "A message gets one good reply", async (t) => {
  const chat = t.chat("direct");
  await t.step("a direct message is answered", async () => {
    const { marker: expected, reply } = await chat.ask();
    // A live model may add words of its own.
    const intact = t.settings.providerMode === "live" || reply.text.trim() === expected;
    demand(intact, `The model said ${expected}, but the reply is: ${reply.text}`);
    return reply.text;
  });
  await proveQuiet(t, chat);
});

const mentionGating = standard("mention-gating", "A group message with no mention gets no reply", async (t) => {
  const chat = t.chat("group");
  await t.step("a member writes with no mention", () => chat.send(echo(marker()), { mention: false }));
  await proveSilence(t, chat);
});

const allowlistBlock = standard("allowlist-block", "An unlisted sender gets no reply", async (t) => {
  const [group, direct, forbidden] = [t.chat("group"), t.chat("direct"), marker()];
  await t.step("a stranger writes directly", () => direct.send(echo(forbidden), { sender: "stranger" }));
  await t.step("a stranger mentions it in a group", () => group.send(echo(forbidden), { sender: "stranger" }));
  await proveSilence(t, group, direct);
  await proveModelUnasked(t, "the stranger's text does not reach the model", forbidden);
});

const topLevel = standard("top-level-reply-shape", "A top-level message is answered at top level", async (t) => {
  const [group, direct] = [t.chat("group"), t.chat("direct")];
  await t.step("the reply in a group is in no thread", async () => demandTopLevel(await group.ask()));
  await t.step("a direct reply is in no thread", async () => demandTopLevel(await direct.ask()));
  await proveQuiet(t, group, direct);
});

const restartResume = standard(
  "restart-resume",
  "It answers after a gateway restart",
  async (t) => {
    const { driver } = t;
    demand(driver.restart, "The driver has no restart(). Add it, or take this scenario off the lane.");
    const [chat, word] = [t.chat("direct"), marker("WORD")];
    await t.step("it is told a code word", () => chat.ask((expected) => `${tell(word)} ${echo(expected)}`));
    await t.step("the gateway restarts", async () => {
      const before = await t.instance();
      await driver.restart?.();
      const after = await t.instance();
      demand(after !== before, `The driver's restart() left the same gateway in place: ${before}.`);
      return `${before}, then ${after}`;
    });
    await t.step("it answers, and still knows the word", async () => {
      const { text } = (await chat.ask(recall)).reply;
      demand(text.includes(word), `The conversation lost ${word}. The reply is: ${text}`);
      return text;
    });
    await proveQuiet(t, chat);
  },
  { timeoutMs: 2 * TIMEOUT_MS, exclusive: true },
);

const threadFollowUp = standard("thread-follow-up", "A threaded prompt gets a threaded reply", async (t) => {
  const chat = t.chat("group");
  const thread = await threadRoot(t, chat);
  await t.step("the reply is in the thread, and names the prompt", async () => {
    const { id, reply } = await chat.ask(echo, { thread });
    demand(
      reply.thread === thread,
      `The reply should be in the thread ${thread}, not ${reply.thread ?? "at top level"}.`,
    );
    demandAnswers(id, reply.replyTo);
  });
  await proveQuiet(t, chat);
});

const threadIsolation = standard("thread-isolation", "A fresh prompt stays out of earlier threads", async (t) => {
  const [chat, word] = [t.chat("group"), marker("WORD")];
  const thread = await threadRoot(t, chat);
  await t.step("a thread is told a code word, and knows it", async () => {
    await chat.ask((expected) => `${tell(word)} ${echo(expected)}`, { thread });
    const { text } = (await chat.ask(recall, { thread })).reply;
    demand(text.includes(word), `The thread lost ${word}. The reply is: ${text}`);
  });
  await t.step("a fresh prompt is answered at top level, without the word", async () => {
    const exchange = await chat.ask(recall);
    demandTopLevel(exchange);
    const { text } = exchange.reply;
    demand(!text.includes(word), `The thread's history leaked. The reply is: ${text}`);
    return text;
  });
  await proveQuiet(t, chat);
});

const reactions = standard("reaction-observation", "Reactions are seen and normalized", async (t) => {
  const chat = t.chat("direct");
  let target = "";
  await t.step("a message is answered", async () => {
    const { id, reply } = await chat.ask();
    target = reply.id ?? id;
  });
  await t.step("a reaction to the reply is seen, without its variation selector", async () => {
    await chat.react(target, `${THUMBS_UP}\uFE0F`);
    const seen = await chat.nextReaction();
    demand(seen.target === target, `The reaction should be to the message ${target}, not ${seen.target}.`);
    const points = [...seen.emoji].map((it) => `U+${it.codePointAt(0)?.toString(16).toUpperCase()}`).join(" ");
    demand(seen.emoji === THUMBS_UP, `The emoji should be U+1F44D, not ${points}.`);
    return seen.emoji;
  });
});

const help = standard("help-command", "/help lists the commands", async (t) => {
  const chat = t.chat("direct");
  await t.step("the reply names /help", async () => {
    await chat.send("/help");
    const { text } = await chat.nextMessage();
    demand(text.includes("/help") && text.trim() !== "/help", `The reply does not list /help: ${text}`);
    return text;
  });
  await proveQuiet(t, chat);
  await proveModelUnasked(t, "the model is not asked", "/help");
});

export const STANDARD_SCENARIOS: readonly Scenario[] = [
  canary,
  mentionGating,
  allowlistBlock,
  topLevel,
  restartResume,
  threadFollowUp,
  threadIsolation,
  reactions,
  help,
];
export const STANDARD_IDS: readonly StandardId[] = STANDARD_SCENARIOS.map(({ id }) => id as StandardId);
export const BASELINE_IDS: readonly StandardId[] = STANDARD_IDS.slice(0, 5);
