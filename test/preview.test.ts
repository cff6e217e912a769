import { setTimeout as sleep } from "node:timers/promises";
import { reduceRun, runModelTool } from "@postern/kernel";
import { preview } from "@postern/preview";
import { describe, expect, test } from "vitest";
import { CANCEL_ALL, decideOne, shop } from "./fixtures/shop.ts";
import { openKernel, tempFolder } from "./kit.ts";

async function open({ count = 3, more = {}, always = false, plugins = [], ...options } = {}) {
  const service = shop(count, more);
  const kernel = await openKernel({ plugins: [service.plugin, preview({ always }), ...plugins], ...options });
  return { service, kernel, look: (code) => kernel.exec({ code, preview: true }) };
}

const cancels = (...ids) => ids.map((id) => ({ tool: "cancel", input: { id } }));
const idsOf = ({ made }) => made.map(([, { id }]) => id);

describe("a preview", () => {
  test("lists a loop's 40 writes in one approval, and one decision makes each once", async () => {
    const { service, kernel, look } = await open({ count: 40 });
    const waiting = await look(CANCEL_ALL);
    expect(waiting).toMatchObject({ status: "waiting", reason: "approval", pendingCalls: [] });
    expect(waiting.approvals).toHaveLength(1);
    const [approval] = waiting.approvals;
    expect(approval.plan).toEqual(cancels(...service.orders));
    expect(approval).toMatchObject({ tool: "preview", summary: "A plan: 40 × cancel", risk: "medium" });
    expect(Object.keys(approval.input)).toEqual(["plan"]);
    expect(await kernel.approvals.pending()).toEqual([approval]);
    expect(service.made).toEqual([]);
    expect((await kernel.runs.get(waiting.runId)).state).toBe("previewing");

    const result = await decideOne(kernel, waiting);
    expect(result).toMatchObject({ status: "completed", executionId: waiting.executionId });
    expect(result.value).toEqual(service.orders.map((id, n) => ({ id, receipt: n + 1 })));
    expect(idsOf(service)).toEqual(service.orders);

    const events = await kernel.events.list({ runId: result.runId });
    const of = (type) => events.filter((event) => event.type === type).map(({ payload }) => payload);
    expect(of("run_state_changed").map(({ to }) => to)).toEqual(["running", "previewing", "running", "done"]);
    expect(of("preview_plan")).toMatchObject([{ plan: approval.plan }]);
    expect(of("tool_approval_requested")).toHaveLength(1);
    expect(of("tool_call_finished").filter(({ tool }) => tool === "cancel")).toHaveLength(40);
    expect(of("tool_call_started").map(({ callId }) => callId)).toEqual(
      of("tool_call_finished").map(({ callId }) => callId),
    );
    expect(events.reduce(reduceRun, undefined)).toEqual(await kernel.runs.get(result.runId));
  });

  test("makes no write that is allowed, granted or answered by a plugin", async () => {
    const answered = [];
    const proxy = { id: "proxy", setup: (ctx) => ctx.hook("answer", ({ tool }) => void answered.push(tool)) };
    const { service, kernel, look } = await open({ policy: { allow: ["setBalance"] }, plugins: [proxy] });
    await kernel.call("cancel", { id: "o0" }, { onApproval: () => "allow_forever" });
    service.made.length = answered.length = 0;
    const { approvals } = await look('await tools.cancel({ id: "o0" }); await tools.setBalance({ to: 1 })');
    expect(approvals[0].plan.map(({ tool }) => tool)).toEqual(["cancel", "setBalance"]);
    expect([service.made, answered]).toEqual([[], []]);
  });

  test("of a script that only reads is its result, and reads once", async () => {
    const { service, look } = await open();
    const result = await look('console.log("hi"); return typeof nowhere + (await tools.orders()).length');
    expect(result).toMatchObject({ status: "completed", value: "undefined3", output: [{ text: "hi" }] });
    expect(service.reads).toBe(1);
    expect(await look("\nif (true) null.x")).toMatchObject({ error: { code: "script_error", line: 2 } });
  });

  test("runs again with the same seed, and shows only the real run's output", async () => {
    const { service, kernel, look } = await open();
    const waiting = await look(`console.log("start");
      const made = await tools.cancel({ id: crypto.randomUUID() + Math.random() });
      console.log(made);`);
    expect(waiting).toMatchObject({
      output: [],
      approvals: [expect.not.objectContaining({ incomplete: expect.anything() })],
    });
    const result = await decideOne(kernel, waiting);
    expect(service.made).toEqual([["cancel", waiting.approvals[0].plan[0].input]]);
    expect(result.output).toMatchObject([{ text: "start" }, { text: expect.stringContaining("receipt") }]);
  });

  test.each([
    "made.receipt",
    "const { receipt } = made",
    "JSON.stringify(made)",
    "String(made)",
    "({ ...made })",
    "'id' in made",
    "if (made) text(1)",
    "text(!made)",
    "text(made === null)",
    "text(typeof made)",
    "text(made ?? 1)",
    "text(made ? 1 : 2)",
    "switch (made) {}",
    "switch (1) { case made: }",
    ...["||=", "&&=", "??="].flatMap((operator) => [
      `let kept = made; kept ${operator} 1`,
      `const kept = [made]; kept[0] ${operator} 1`,
      `new (class { #kept = made; constructor() { this.#kept ${operator} 1 } })()`,
    ]),
    "Boolean(made)",
    "[made].every((each) => each)",
    "[made].filter(Boolean)",
    "[made].includes(null)",
    "Object.is(made, null)",
    "await tools.cancel({ id: made })",
    "try { made.receipt } catch { await tools.setBalance({ to: 0 }) }",
  ])("stops at the line where the script looks inside a placeholder: %s", async (looking) => {
    const { look } = await open();
    const { approvals } = await look(
      `const made = await tools.cancel({ id: "a" });\n${looking};\nawait tools.cancel({ id: "b" });`,
    );
    expect(approvals[0].plan).toEqual(cancels("a"));
    expect(approvals[0].incomplete).toEqual({ reason: "The script uses the result of a planned call.", line: 2 });
  });

  test("goes on when a logical assignment only keeps a placeholder", async () => {
    const { look } = await open();
    const { approvals } = await look(`let first; const made = {};
      first ??= await tools.cancel({ id: "a" });
      for (const id of ["b", "c"]) made[id] ||= await tools.cancel({ id });`);
    expect([approvals[0].plan, approvals[0].incomplete]).toEqual([cancels("a", "b", "c"), undefined]);
  });

  test("keeps every write that was made before the look, queued ones too, and the rest ask as usual", async () => {
    const { service, kernel, look } = await open({ count: 50 });
    const waiting = await look(`const ids = await tools.orders();
      const receipts = await Promise.all(ids.map(async (id) => (await tools.cancel({ id })).receipt));
      await tools.setBalance({ to: receipts.length });`);
    expect(waiting.approvals[0]).toMatchObject({ plan: cancels(...service.orders), incomplete: { line: 2 } });
    const next = await decideOne(kernel, waiting);
    expect(next.approvals).toMatchObject([{ tool: "setBalance", input: { to: 50 } }]);
    expect(await decideOne(kernel, next)).toMatchObject({ status: "completed" });
    expect(service.made).toHaveLength(51);
  });

  test("says so when the script fails after a planned write, and flags the reads that follow one", async () => {
    const { look } = await open();
    const { approvals } = await look(
      'await tools.orders();\nawait tools.cancel({ id: "a" });\n(await tools.balance()).no.field',
    );
    expect(approvals[0].incomplete).toEqual({ reason: expect.stringContaining("TypeError"), line: 3 });
    expect(approvals[0].staleReads).toEqual([{ tool: "balance", input: {}, after: 1 }]);
  });

  test("stops a script that polls for what a planned write would change, and not one that only paces itself", async () => {
    const { look } = await open({ count: 5 });
    const nap = "await new Promise((resolve) => setTimeout(resolve, 1))";
    const polling = await look(`await tools.setBalance({ to: 0 });\nwhile (await tools.balance()) ${nap}`);
    expect(polling.approvals[0].incomplete).toEqual({ reason: expect.stringContaining("waits for a change"), line: 2 });
    const paced = await look(
      `for (const id of await tools.orders()) { await tools.balance(); await tools.cancel({ id }); ${nap} }`,
    );
    expect([paced.approvals[0].plan.length, paced.approvals[0].incomplete]).toEqual([5, undefined]);
  });

  test("gives the real run the planned timestamps, whole delays, and then the real time", async () => {
    let tries = 0;
    const busy = { effect: "write", execute: () => (++tries === 1 ? Promise.reject(new Error("Busy.")) : null) };
    const { service, kernel, look } = await open({ more: { busy } });
    const waiting = await look(`await tools.busy().catch(() => new Promise((resolve) => setTimeout(resolve, 100)));
      await tools.cancel({ id: "first" }); return Date.now()`);
    const stamped = await look(
      "for (const id of await tools.orders()) await tools.cancel({ id, at: new Date() }); return Date.now()",
    );
    await sleep(150);
    const decidedAt = Date.now();
    expect((await decideOne(kernel, stamped)).value).toBeGreaterThanOrEqual(decidedAt);
    expect(service.made.map(([, input]) => input)).toEqual(stamped.approvals[0].plan.map(({ input }) => input));
    const startedAt = Date.now();
    expect((await decideOne(kernel, waiting)).value).toBeGreaterThanOrEqual(startedAt + 99);
  });

  test("plans a read that would ask, and does not make it", async () => {
    const { service, kernel, look } = await open({ policy: { ask: ["orders"] } });
    const waiting = await look("return tools.orders()");
    expect([waiting.approvals[0].plan, service.reads]).toEqual([[{ tool: "orders", input: {} }], 0]);
    expect((await decideOne(kernel, waiting)).value).toEqual(service.orders);
  });

  test("keeps secrets out of its event, and shows them to the approver", async () => {
    const { kernel, look } = await open();
    const { approvals, runId } = await look('await tools.cancel({ password: "open sesame" })');
    expect(approvals[0].plan[0].input).toEqual({ password: "open sesame" });
    expect(JSON.stringify(await kernel.events.list({ runId }))).not.toContain("sesame");
  });
});

describe("a decision about a plan", () => {
  test("denies the lines that are struck out, also when the script tries again or the write is allowed", async () => {
    const { service, kernel, look } = await open({ policy: { allow: ["*"] } });
    const waiting = await look(`const codes = [];
      for (const id of await tools.orders()) await tools.cancel({ id }).catch(() => tools.cancel({ id })).catch((error) => codes.push(error.code));
      return codes;`);
    expect((await decideOne(kernel, waiting, "allow_once", { strike: [1] })).value).toEqual(["denied"]);
    expect(idsOf(service)).toEqual(["o0", "o2"]);
  });

  test("does not let a struck write through under a changed input", async () => {
    const { service, kernel, look } = await open({ count: 1, policy: { allow: ["*"] } });
    const waiting = await look(CANCEL_ALL);
    service.orders = ["changed"];
    const next = await decideOne(kernel, waiting, "allow_once", { strike: [0] });
    expect([next.approvals[0].input, service.made]).toEqual([{ id: "changed" }, []]);
  });

  test("passes each line once, in that execution alone, and stores no grant", async () => {
    const { service, kernel, look } = await open({ count: 1 });
    const waiting = await look("await Promise.all((await tools.orders()).map((id) => tools.cancel({ id })))");
    service.orders = ["o0", "o0", "new"];
    const next = await decideOne(kernel, waiting, "allow_forever");
    expect(next.approvals.map(({ input }) => input.id)).toEqual(["o0", "new"]);
    expect(idsOf(service)).toEqual(["o0"]);
    expect(await kernel.approvals.grants()).toEqual([]);
    expect((await kernel.call("cancel", { id: "o0" })).status).toBe("waiting");
  });

  test("does not cover a write whose meaning has changed", async () => {
    let root = "/a";
    const { kernel, look } = await open({ more: { wipe: { effect: "write", dependsOn: () => root, execute() {} } } });
    const waiting = await look("await tools.wipe()");
    expect(waiting.approvals[0].plan).toEqual([{ tool: "wipe", input: {}, dependsOn: "/a" }]);
    root = "/b";
    expect((await decideOne(kernel, waiting)).approvals).toMatchObject([{ tool: "wipe", dependsOn: "/b" }]);
  });

  test("does not outvote a gate that blocks", async () => {
    let closed = false;
    const gate = {
      id: "gate",
      setup: (ctx) =>
        ctx.hook("gate", ({ effect }) =>
          closed && effect === "write" ? { action: "block", reason: "closed" } : undefined,
        ),
    };
    const { service, kernel, look } = await open({ plugins: [gate] });
    const waiting = await look(CANCEL_ALL);
    closed = true;
    expect([(await decideOne(kernel, waiting)).error.code, service.made]).toEqual(["denied", []]);
  });

  test("that denies, a cancel and an expiry each end the execution with nothing made", async () => {
    const { service, kernel, look } = await open();
    const denied = await decideOne(kernel, await look(CANCEL_ALL), "deny", { reason: "Not today." });
    expect(denied).toMatchObject({
      error: { code: "denied", message: expect.stringContaining("Not today.") },
      effects: [],
    });
    expect((await kernel.runs.get(denied.runId)).state).toBe("failed");
    expect((await kernel.cancel({ executionId: (await look(CANCEL_ALL)).executionId })).error.code).toBe("cancelled");
    expect([await kernel.approvals.pending(), service.made]).toEqual([[], []]);

    const brief = await open({ limits: { approvalTtlMs: 50 } });
    const expired = await brief.kernel.exec({
      code: CANCEL_ALL,
      preview: true,
      onApproval: () => new Promise(() => {}),
    });
    expect([expired.error.message, brief.service.made]).toEqual([expect.stringContaining("expired"), []]);
  });

  test("refuses to strike a line that is not there", async () => {
    const { kernel, look } = await open();
    const [plan] = (await look(CANCEL_ALL)).approvals;
    const [plain] = (await kernel.call("cancel", { id: "a" })).approvals;
    await expect(kernel.approvals.decide(plan.id, "allow_once", { strike: [3] })).rejects.toThrow("it has 3");
    await expect(kernel.approvals.decide(plain.id, "allow_once", { strike: [0] })).rejects.toThrow("has no plan");
    await expect(kernel.approvals.decideMany([plan.id, plain.id], "allow_once", { strike: [0] })).rejects.toThrow(
      "one approval",
    );
    expect(await kernel.approvals.pending()).toHaveLength(2);
  });

  test("holds across restarts, and a kernel without the plugin runs nothing", async () => {
    const dataDir = tempFolder();
    const first = await open({ dataDir });
    const { approvals, executionId } = await first.look(
      `${CANCEL_ALL.replace("({ id }))", "({ id }).catch(() => 0))")}`,
    );
    await first.kernel.close();

    const bare = shop();
    const second = await openKernel({ dataDir, plugins: [bare.plugin], policy: { allow: ["*"] } });
    await second.approvals.decide(approvals[0].id, "allow_once", { strike: [0] });
    expect([(await second.wait({ executionId })).parked, bare.made]).toEqual([
      expect.stringContaining('"preview"'),
      [],
    ]);
    await second.close();

    const third = await open({ dataDir });
    expect((await third.kernel.wait({ executionId })).status).toBe("completed");
    expect(idsOf(third.service)).toEqual(["o1", "o2"]);
  });
});

describe("a host that always previews", () => {
  test("is asked once for a loop, whatever the model says", async () => {
    const { service, kernel } = await open({ count: 40, always: true });
    const asked = [];
    const onApproval = (approval) => asked.push(approval) && "allow_once";
    const result = await runModelTool(kernel, "code_mode_exec", { code: CANCEL_ALL, preview: false }, { onApproval });
    expect([result.status, asked.length, service.made.length]).toEqual(["completed", 1, 40]);
  });

  test("is not asked about writes that are allowed, and as usual about a direct call", async () => {
    const { service, kernel } = await open({ always: true, policy: { allow: ["cancel"] } });
    expect((await kernel.exec({ code: CANCEL_ALL })).value).toHaveLength(3);
    expect(service.made).toHaveLength(3);
    expect((await kernel.call("setBalance", { to: 1 })).approvals).toMatchObject([{ tool: "setBalance" }]);
  });
});

describe("the option", () => {
  test("is offered to the model, which may leave it empty or get it wrong", async () => {
    const { kernel } = await open();
    const [{ input }] = await kernel.modelTools();
    expect([input.required, input.properties.preview.type]).toEqual([["code"], "boolean"]);
    const exec = (value) =>
      runModelTool(kernel, "code_mode_exec", { code: CANCEL_ALL, preview: value, sessionId: "other" });
    expect((await exec(true)).approvals).toMatchObject([{ tool: "preview", sessionId: "default" }]);
    expect((await exec(null)).approvals).toMatchObject([{ tool: "cancel" }]);
    expect((await exec("yes")).error.code).toBe("invalid_input");
  });

  test("is refused without the plugin, and by a key that was used without it", async () => {
    const service = shop();
    const bare = await openKernel({ plugins: [service.plugin], policy: { allow: ["*"] } });
    await expect(bare.exec({ code: CANCEL_ALL, preview: true })).rejects.toThrow(/preview.*not loaded/);
    for (const option of [{ preview: true }, { repairs: "x" }, { dryRun: true }])
      expect((await runModelTool(bare, "code_mode_exec", { code: CANCEL_ALL, ...option })).error.code).toBe(
        "invalid_input",
      );
    expect(service.made).toEqual([]);
    const { kernel } = await open();
    await kernel.exec({ code: "return 1", idempotencyKey: "k" });
    expect((await kernel.exec({ code: "return 1", idempotencyKey: "k", preview: true })).error.code).toBe("conflict");
  });
});
