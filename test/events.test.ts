import { createRequire } from "node:module";
import { Type } from "@postern/kernel";
import { EventEnvelope, KERNEL_EVENTS } from "@postern/protocol";
import { describe, expect, test, vi } from "vitest";
import { Check } from "../kernel/src/schemas/check.ts";
import { openSqliteStore } from "../kernel/src/store/sqlite.ts";
import { countingTo, decideAll, payloadsOf, recordedWrite, sharedKernel } from "./fixtures/durable-desk.ts";
import { nextEvent, openKernel, pluginOf, tempFolder } from "./kit.ts";

const SECRET = "correct-horse-battery";
const secretField = Type.Object({ pin: Type.String({ secret: true }) });
const tools = pluginOf({
  echo: (input) => input,
  pay: recordedWrite(),
  unlock: recordedWrite({ input: secretField, summarize: (input) => `Unlock with ${input.pin}` }),
  reject: { input: secretField, execute: ({ pin }) => Promise.reject(new Error(`${pin} is wrong`)) },
  issue: { output: secretField, execute: () => ({ pin: SECRET }) },
  report: ({ type, payload }, call) => call.emit(type, payload),
  annotate: (input, call) => call.annotate(input),
});
const logLines = [];
const pino = createRequire(new URL("../kernel/", import.meta.url))("pino");
let ctx = null;
const extra = {
  id: "extra",
  setup(context) {
    ctx = context;
    ctx.eventType({ type: "door_opened", channel: "automation", payload: secretField });
  },
};
const kernel = sharedKernel({ plugins: [tools, extra], logger: pino({}, { write: (line) => logLines.push(line) }) });
const newRun = async (options) => (await kernel.runs.start({ goal: "Talk", ...options })).id;
const say = (runId, text, from = kernel) => from.events.emit(runId, "chat_user", { text: `${text}` });
const eventText = async ({ runId }, from = kernel) => JSON.stringify(await from.events.list({ runId }));

async function take(follower, count) {
  const events = [];
  while (events.length < count) events.push((await follower.next()).value);
  return events;
}

describe("the log", () => {
  test("tells an approved call's story in order, in the protocol's shapes", async () => {
    const owner = { principal: "ann", sessionId: "story" };
    const { runId, executionId } = await decideAll(
      kernel,
      await kernel.exec({ code: "await tools.pay({})", ...owner }),
    );
    const events = await kernel.events.list({ runId });
    expect(events).toMatchObject(countingTo(events.length).map((seq) => ({ ...owner, runId, seq })));
    for (const event of events) {
      expect(new Check(EventEnvelope).problem(event, "event")).toBeUndefined();
      expect(new Check(KERNEL_EVENTS[event.type].payload).problem(event.payload, event.type)).toBeUndefined();
    }
    const payload = { executionId, callId: expect.any(String), tool: "pay" };
    const types = ["tool_call_started", "tool_approval_requested", "tool_approval_decided", "tool_call_finished"];
    expect(await kernel.events.list({ runId, channel: "tool" })).toMatchObject(
      types.map((type) => ({ type, payload })),
    );
  });

  test("numbers each run without gaps, and orders all runs by cursor", async () => {
    const sessionId = "numbered";
    const code = "await Promise.all(Array.from({ length: 40 }, (_, n) => tools.echo({ n })))";
    const results = await Promise.all(countingTo(5).map(() => kernel.exec({ code, sessionId })));
    const events = await kernel.events.list({ sessionId });
    expect(events.every(({ cursor }, index) => index === 0 || cursor > events[index - 1].cursor)).toBe(true);
    expect(new Set(events.map(({ id }) => id)).size).toBe(events.length);
    for (const { runId } of results) {
      const own = events.filter((event) => event.runId === runId);
      expect(own.map(({ seq }) => seq)).toEqual(countingTo(own.length));
      expect(own.filter(({ type }) => type === "tool_call_finished")).toHaveLength(40);
    }
  });

  test("can be paged from any cursor, also from the middle of a commit", async () => {
    const { runId } = await kernel.exec({ code: "await tools.echo({}); await tools.echo({})" });
    const events = await kernel.events.list({ runId });
    for (const [index, { cursor }] of events.entries()) {
      expect(await kernel.events.list({ runId, after: cursor, limit: 2 })).toEqual(events.slice(index + 1, index + 3));
    }
  });

  test("shows a run to its owner alone", async () => {
    const runId = await newRun({ principal: "ann", sessionId: "hers" });
    expect(await kernel.events.list({ runId, principal: "ann", sessionId: "hers" })).toHaveLength(1);
    expect(await kernel.events.list({ runId, sessionId: "his" })).toEqual([]);
    expect(await kernel.events.list({ runId, principal: "bob" })).toEqual([]);
  });
});

describe("emitting", () => {
  test.each([
    ["chat_user", "chat", { text: "Hi" }],
    ["chat_assistant", "chat", { text: "Hello" }],
    ["observe_snapshot", "automation", { summary: "A form" }],
    ["intent_trace", "automation", { intent: "Fill it" }],
    ["preview_plan", "automation", { plan: [] }],
    ["action_batch", "automation", { actions: [] }],
    ["action_result", "automation", { tool: "click", ok: true }],
    ["verification", "automation", { passed: false, expected: 1, observed: 2, message: "Off by one" }],
    ["action_directive", "automation", { intent: "Save", risk_level: "low", actions: [] }],
    ["task_completed", "automation", {}],
    ["tool_summary", "tool", { summary: "Clicked" }],
    ["tool_details", "tool", { details: [1] }],
    ["artifact", "artifact", { name: "report.pdf" }],
    ["todo_update", "artifact", { items: [{ text: "Save", done: false }] }],
    ["error", "error", { message: "Oops" }],
  ])("%s goes to the %s channel", async (type, channel, payload) => {
    const runId = await newRun();
    await kernel.events.emit(runId, type, payload);
    expect((await kernel.events.list({ runId })).slice(1)).toMatchObject([{ type, channel, payload }]);
  });

  test.each([
    ["made_up", {}],
    ["chat_user", { text: 7 }],
    ["toast", { level: "loud", message: "Hi" }],
    ["run_state_changed", { from: "asking", to: "done" }],
  ])("%s with %j is refused", async (type, payload) => {
    const runId = await newRun();
    await expect(kernel.events.emit(runId, type, payload)).rejects.toMatchObject({ code: "invalid_event" });
    expect(await kernel.events.list({ runId })).toHaveLength(1);
  });

  test("a registered type has its channel until it is removed, and cannot take a name that exists", async () => {
    const runId = await newRun();
    const registration = ctx.eventType({ type: "photo_taken", channel: "artifact" });
    await kernel.events.emit(runId, "photo_taken", {});
    registration.remove();
    await expect(kernel.events.emit(runId, "photo_taken", {})).rejects.toMatchObject({ code: "invalid_event" });
    expect(await kernel.events.list({ runId, channel: "artifact" })).toMatchObject([{ type: "photo_taken" }]);
    for (const type of ["chat_user", "run_started", "door_opened", "has.dot"]) {
      expect(() => ctx.eventType({ type, channel: "chat" })).toThrow(type);
    }
  });

  test("a tool's event names the call that made it, whatever the tool says", async () => {
    const result = await kernel.call("report", { type: "tool_summary", payload: { summary: "Hi", executionId: "x" } });
    const [{ callId }] = await payloadsOf(kernel, result, "tool_call_started");
    expect(await payloadsOf(kernel, result, "tool_summary")).toEqual([
      { summary: "Hi", executionId: result.executionId, callId, tool: "report" },
    ]);
  });
});

describe("following", () => {
  test("has no gap and no repeat between past and live, while events keep coming", async () => {
    const runId = await newRun();
    for (const n of countingTo(200)) await say(runId, n);
    const talking = (async () => {
      for (const n of countingTo(100)) await say(runId, 200 + n);
    })();
    const [{ cursor }] = await kernel.events.list({ runId, type: "chat_user", limit: 1 });
    const events = await take(kernel.events.follow({ runId, after: cursor }), 299);
    await talking;
    expect(events.map(({ payload }) => payload.text - 1)).toEqual(countingTo(299));
  });

  test("a follower that does not read stalls nobody, and misses nothing", async () => {
    const runId = await newRun();
    const slow = kernel.events.follow({ runId });
    const first = await take(slow, 1);
    await kernel.exec({ code: "for (let n = 0; n < 200; n++) await tools.echo({ n })", runId });
    const events = await kernel.events.list({ runId });
    expect([...first, ...(await take(slow, events.length - 1))]).toEqual(events);
  });

  test.each(["runId", "sessionId"])("by %s does not read the store for what others do", async (field) => {
    const store = await openSqliteStore(":memory:");
    const reads = vi.spyOn(store, "events");
    const own = await openKernel({ plugins: [{ id: "store", openStore: async () => store, setup() {} }] });
    const start = (sessionId) => own.runs.start({ goal: "Talk", sessionId });
    const [quiet, busy] = [await start("quiet"), await start("busy")];
    const filter = { [field]: field === "runId" ? quiet.id : "quiet", after: "now" };
    const heard = take(own.events.follow(filter), 1);
    for (const n of countingTo(20)) await say(busy.id, n, own);
    await say(quiet.id, "mine", own);
    expect(await heard).toMatchObject([{ payload: { text: "mine" } }]);
    expect(reads).toHaveBeenCalledTimes(2);
  });

  test('from "now" skips the past, even if reading begins later', async () => {
    const runId = await newRun();
    const follower = kernel.events.follow({ runId, after: "now" });
    await say(runId, "new");
    expect(await take(follower, 1)).toMatchObject([{ payload: { text: "new" } }]);
  });

  test("a toast reaches those who follow its session now, and is never stored", async () => {
    const [runId, otherRunId] = [await newRun({ sessionId: "toasted" }), await newRun({ sessionId: "dry" })];
    const [own, other] = ["toasted", "dry"].map((sessionId) => kernel.events.follow({ sessionId, after: "now" }));
    await kernel.events.emit(runId, "toast", { level: "info", message: "Saved" });
    const [toast] = await take(own, 1);
    await Promise.all([say(runId, "next"), say(otherRunId, "next")]);
    expect(toast).toMatchObject({ channel: "toast", payload: { message: "Saved" } });
    expect(toast.seq).toBeUndefined();
    expect(await take(other, 1)).toMatchObject([{ type: "chat_user" }]);
    expect(await kernel.events.list({ runId })).toMatchObject([{ seq: 1 }, { seq: 2, type: "chat_user" }]);
  });

  test("ends on abort, on return and on close", async () => {
    const own = await openKernel({ resume: false });
    const controller = new AbortController();
    const followers = [{ signal: controller.signal }, {}, {}].map((filter) => own.events.follow(filter));
    const [aborted, returned, closed] = followers.map((follower) => follower.next());
    controller.abort();
    expect(await aborted).toMatchObject({ done: true });
    await followers[1].return();
    expect(await returned).toMatchObject({ done: true });
    await own.close();
    expect(await closed).toMatchObject({ done: true });
  });

  test("sees what another kernel stores, and both number one run without gaps", async () => {
    const options = { dataDir: tempFolder(), resume: false };
    const [first, second] = [await openKernel(options), await openKernel(options)];
    const { id: runId } = await first.runs.start({ goal: "Talk" });
    const last = nextEvent(first, { runId }, ({ payload }) => payload.text === "last");
    await Promise.all(countingTo(20).map((n) => say(runId, n, n % 2 ? first : second)));
    await say(runId, "last", second);
    expect((await last).seq).toBe(22);
  });
});

describe("secrets and bounds", () => {
  test.each([
    ["a field marked secret", `await tools.unlock({ pin: "${SECRET}" })`],
    ["well-known fields", `await tools.pay({ a: [{ Authorization: "${SECRET}1", "x-api-key": "${SECRET}2" }] })`],
    ["a secret result", "await tools.issue({})"],
    ["a tool's error that quotes a secret", `await tools.reject({ pin: "${SECRET}" })`],
    ["a secret in invalid input", `await tools.unlock({ pin: ["${SECRET}"] })`],
    ["a secret that is passed on", "const { pin } = await tools.issue({}); await tools.pay({ memo: 'is ' + pin })"],
    ["a secret that is thrown", "throw new Error((await tools.issue({})).pin)"],
    ["a secret beside a large value", `await tools.echo({ password: "${SECRET}", rest: "x".repeat(1e6) })`],
    ["a tool's event", `await tools.report({ type: "tool_details", payload: { details: { token: "${SECRET}" } } })`],
    ["a tool's annotation", `await tools.annotate({ cookie: "${SECRET}" })`],
  ])("events leave out %s", async (_, code) => {
    const text = await eventText(await kernel.exec({ code, onApproval: () => "allow_once" }));
    expect(text).toContain("[redacted]");
    expect(text).not.toContain(SECRET);
  });

  test("the approver reads the whole input from the approval, and the event has a preview", async () => {
    const input = { pin: SECRET, letter: "word ".repeat(100_000) };
    const paused = await kernel.call("unlock", input);
    expect((await kernel.approvals.pending({ runId: paused.runId }))[0].input).toEqual(input);
    expect(paused.approvals[0].summary).toBe("Unlock with [redacted]");
    expect((await eventText(paused)).length).toBeLessThan(8000);
  });

  test("a secret that a tool returned stays out of events after a restart", async () => {
    const options = { dataDir: tempFolder(), plugins: [tools] };
    const first = await openKernel(options);
    const code = "const { pin } = await tools.issue({}); await tools.pay({}); await tools.echo({ memo: pin })";
    const paused = await first.exec({ code });
    await first.close();
    const second = await openKernel(options);
    expect(await decideAll(second, paused)).toMatchObject({ status: "completed" });
    expect(await eventText(paused, second)).not.toContain(SECRET);
  });

  test("a registered type's secret fields are left out", async () => {
    const runId = await newRun();
    await kernel.events.emit(runId, "door_opened", { pin: SECRET });
    expect(await payloadsOf(kernel, { runId }, "door_opened")).toEqual([{ pin: "[redacted]" }]);
  });

  test.each([
    "await tools.echo({ text: 'x'.repeat(1e6) })",
    "await tools.echo({ list: Array(1e5).fill([1]) })",
    "await tools.echo({ ['k'.repeat(1e6)]: 1 })",
    "throw new Error('x'.repeat(1e6))",
    "await tools.annotate({ text: 'x'.repeat(1e6) })",
  ])("the events of %s are small", async (code) => {
    expect((await eventText(await kernel.exec({ code }))).length).toBeLessThan(12_000);
  });

  test("a huge payload is cut, and keeps its shape", async () => {
    const runId = await newRun();
    await kernel.events.emit(runId, "verification", { observed: "x".repeat(1e6), passed: false, message: "No" });
    const [payload] = await payloadsOf(kernel, { runId }, "verification");
    expect(payload).toMatchObject({ observed: expect.stringMatching(/^xxx/), passed: false, message: "No" });
    expect(payload.observed.length).toBeLessThan(70_000);
  });

  test("a huge reason for a run's failure is cut", async () => {
    const runId = await newRun({ maxFailures: 1 });
    await kernel.runs.countFailure(runId, "x".repeat(1e6));
    expect((await eventText({ runId })).length).toBeLessThan(70_000);
  });

  const failure = Object.assign(new Error("Refused"), { request: { headers: { authorization: SECRET } } });
  test.each([
    ["a credential field", (log) => log.info({ request: { headers: { authorization: SECRET } } }, "Sent")],
    ["a credential field of an error", (log) => log.error({ err: failure }, "Failed")],
    ["a large value", (log) => log.info({ body: "x".repeat(1e6) }, "Got")],
  ])("a plugin's log leaves out %s", (_, write) => {
    logLines.length = 0;
    write(ctx.log);
    expect(logLines).toHaveLength(1);
    expect(logLines[0]).not.toContain(SECRET);
    expect(logLines[0].length).toBeLessThan(8000);
  });

  test("the kernel's log of a hook's error leaves out its credential fields", async () => {
    logLines.length = 0;
    const hook = ctx.hook("afterCall", () => Promise.reject(failure));
    await kernel.call("echo", {}).finally(hook.remove);
    await expect.poll(() => logLines.join()).toContain("Refused");
    expect(logLines.join()).not.toContain(SECRET);
  });
});

test("a concealed text is in no event, a run's goal and reason included", async () => {
  const setup = (ctx) => {
    ctx.conceal(["s3cr3t-text"]);
    pluginOf({ env: () => "KEY=s3cr3t-text" }).setup(ctx);
  };
  const kernel = await openKernel({ plugins: [{ id: "keys", setup }] });
  const { id: runId } = await kernel.runs.start({ goal: "Use s3cr3t-text" });
  expect(await kernel.call("env", {}, { runId })).toMatchObject({ value: "KEY=s3cr3t-text" });
  await kernel.runs.move(runId, "failed", "s3cr3t-text was refused");
  expect(JSON.stringify(await kernel.events.list())).not.toContain("s3cr3t");
});
