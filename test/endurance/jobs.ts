// Each job checks its own results and writes. `key` is unique, so a result that went to another job would show.
import { deepStrictEqual as equal, partialDeepStrictEqual as like, match } from "node:assert";

const call = (tool, key) => `await tools.${tool}({ key: "${key}" })`;
const completed = (result, value) => equal(result.status === "completed" ? result.value : result, value);
const failed = (result, code) => equal(result.status === "failed" ? result.error.code : result, code);

/** A run that is open is not pruned, however slow the machine is between a job's steps. */
const inOneRun = (steps) => async (job) => {
  const { id: runId } = await job.kernel.runs.start({ goal: job.key, ...job.caller });
  try {
    await steps({ ...job, exec: (code, options) => job.exec(code, { runId, ...options }) });
  } finally {
    await job.kernel.runs.move(runId, "failed");
  }
};

const decided = (decision, check) =>
  inOneRun(async ({ kernel, exec, key, service }) => {
    const { approvals, executionId } = await exec(`${call("echo", key)}; return ${call("charge", key)}`);
    like(approvals, [{ tool: "charge", input: { key } }]);
    equal(service.take(key), 0);
    await kernel.approvals.decide(approvals[0].id, decision);
    check(await kernel.wait({ executionId }), key);
    equal(service.take(key), decision === "deny" ? 0 : 1);
  });

export const EVERYDAY = {
  async compute({ exec, n }) {
    completed(await exec(`const n: number = ${n}; [1, 2, 3].map((k) => k * n)`), [n, 2 * n, 3 * n]);
  },
  async reads({ exec, key }) {
    const code = `const [rows, echo] = await Promise.all([tools.rows({ key: "${key}" }), tools.echo({ key: "e" })]);
      await new Promise((resolve) => setTimeout(resolve, 1));
      return [rows.length, rows[199].key, echo]`;
    completed(await exec(code), [200, key, "e"]);
  },
  async direct({ kernel, caller, key }) {
    completed(await kernel.call("echo", { key }, caller), key);
  },
  async write({ exec, key, service }) {
    completed(await exec(`return ${call("note", key)}`), `receipt ${key}`);
    equal(service.take(key), 1);
  },
  async failure({ exec, key, n }) {
    const [code, error] = [
      [`throw new Error("${key}")`, "script_error"],
      [`const ${key} = ;`, "syntax_error"],
      [call("broken", key), "tool_error"],
      [`await tools.echo({ key: ${n} })`, "invalid_input"],
      [`await new Promise(() => ${n})`, "stalled"],
    ][n % 5];
    failed(await exec(code), error);
  },
  async cancel({ exec, key, service }) {
    const stop = new AbortController();
    service.hanging(key).then(() => stop.abort());
    failed(await exec(`${call("hang", key)}; ${call("note", key)}`, { signal: stop.signal }), "cancelled");
    equal(service.take(key), 0);
  },
  approval: decided("allow_once", (result, key) => completed(result, `receipt ${key}`)),
  denial: decided("deny", (result) => failed(result, "denied")),
  withdrawal: inOneRun(async ({ kernel, exec, key, service }) => {
    const { executionId, reason } = await exec(call("charge", key));
    equal(reason, "approval");
    failed(await kernel.cancel({ executionId }), "cancelled");
    equal(service.take(key), 0);
  }),
  unknownOutcome: inOneRun(async ({ kernel, exec, key, service }) => {
    const { executionId, reason, pendingCalls } = await exec(`return ${call("drop", key)}`);
    equal(reason, "outcome_unknown");
    await kernel.approvals.resolve(pendingCalls[0].callId, { outcome: "done", value: key });
    completed(await kernel.wait({ executionId }), key);
    equal(service.take(key), 1);
  }),
  async preview({ exec, key, service }) {
    const plans = [];
    const onApproval = ({ plan }) => {
      plans.push(plan.map(({ input }) => input.key));
      return { decision: "allow_once", strike: [1] };
    };
    const code = `${call("charge", key)}; try { ${call("charge", `${key}b`)} } catch (error) { return error.code }`;
    completed(await exec(code, { preview: true, onApproval }), "denied");
    equal([plans, service.take(key), service.take(`${key}b`)], [[[key, `${key}b`]], 1, 0]);
  },
  repair: inOneRun(async ({ exec, key, service }) => {
    const first = await exec(`${call("note", key)}; null.x`);
    like(first, { error: { code: "script_error" }, effects: [{ tool: "note", status: "done" }] });
    completed(await exec(`return ${call("note", key)}`, { repairs: first.executionId }), `receipt ${key}`);
    equal(service.take(key), 1);
  }),
  memory: inOneRun(async ({ exec, key, n }) => {
    completed(await exec(`await store.set("${key}", { n: ${n} }); return 0`), 0);
    completed(await exec(`return store.get("${key}")`), { n });
  }),
  retry: inOneRun(async ({ exec, key, service }) => {
    const send = () => exec(`return ${call("note", key)}`, { idempotencyKey: key });
    const [first, second] = [await send(), await send()];
    completed(first, `receipt ${key}`);
    equal([second, service.take(key)], [first, 1]);
  }),
};

const stopped =
  (code, error) =>
  async ({ exec }) =>
    failed(await exec(code), error);

export const RUNAWAYS = {
  spin: stopped("for (;;);", "timeout"),
  async hoard({ exec }) {
    const { error } = await exec("for (const all = []; ; ) all.push(new Array(100_000).fill(1.5))");
    // Touching fresh pages is CPU time too, so on a busy machine either limit can come first.
    match(error.code, /^(memory_limit|timeout)$/);
  },
  recurse: stopped("const down = (n) => down(n + 1) + 1; down(0)", "script_error"),
  floodOfCalls: stopped(
    `for (;;) await Promise.all([..."abcdefgh"].map((key) => tools.echo({ key })))`,
    "limit_exceeded",
  ),
  async floodOfOutput({ exec }) {
    like(await exec(`for (let n = 0; n < 2000; n++) text("x".repeat(500)); return 1`), { value: 1, truncated: true });
  },
};
