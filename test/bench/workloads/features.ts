// What users do with each feature. Every job checks its result.
import { equal, match, ok } from "node:assert/strict";
import { type Door, type Request, run, type Turn } from "../doors/door.ts";
import { type Sized, USUAL } from "./project.ts";
import { check, nextSeed, parallelCalls, type Script, sequentialCalls } from "./scripts.ts";
import { untilTraced } from "./traces.ts";

/** Undefined if the door does not offer the feature. */
type Job = (door: Door, project: Sized) => Promise<void> | undefined;
type Options = Omit<Request, "code">;

const LINES = 200;
const LOGS = 100;
const WRITES = 40;

async function expectOf(door: Door, script: Script, options?: Options): Promise<void> {
  check(script, await run(door, { ...options, code: script.code }));
}

/** `body` sets `count`, which should come to `usual` times the scale. */
function script(usual: number, body: (size: number, scale: number) => string, options?: Options): Job {
  return (door, { scale }) => {
    const seed = nextSeed();
    const code = `let count = 0;\n${body(usual * scale, scale)};\nreturn count + ${seed};`;
    return expectOf(door, { code, expected: usual * scale + seed }, options);
  };
}

const chat =
  (turns: (scale: number) => Turn[]): Job =>
  (door, { scale }) =>
    door.chat?.(turns(scale));

const reading = (length: number): Turn => ({ prompt: "x".repeat(length), ending: `Read ${length}.` });
const lines = (length: number, line: (index: number) => string): string =>
  Array.from({ length }, (_, index) => line(index)).join("\n");

export const JOBS: Record<string, Job> = {
  [`the events of a run of ${USUAL.calls} calls`]: ({ admin }, { runId, scale }) =>
    admin?.events(runId).then((events) => {
      equal(events.filter(({ type }) => type === "tool_call_finished").length, USUAL.calls * scale);
    }),

  [`listing ${USUAL.waitingRuns} runs`]: ({ admin }, { scale }) =>
    admin?.runs(USUAL.waitingRuns * scale).then(({ length }) => equal(length, USUAL.waitingRuns * scale)),

  [`listing ${USUAL.waitingRuns} approvals`]: ({ admin }, { scale }) =>
    admin?.approvals().then(({ length }) => equal(length, USUAL.waitingRuns * scale)),

  [`listing ${USUAL.grants} grants`]: ({ admin }, { scale }) =>
    admin?.grants().then(({ length }) => equal(length, USUAL.grants * scale)),

  "a script with 100 open approvals, cancelled": ({ admin }, { scale }) =>
    admin?.exec({ code: parallelCalls(100 * scale, "refundItem").code }).then(async (waiting) => {
      const { executionId } = waiting;
      equal(waiting.status === "waiting" && waiting.approvals.length, 100 * scale);
      await admin.cancel({ executionId });
      const result = await admin.wait({ executionId });
      equal(result.status === "failed" && result.error.code, "cancelled");
    }),

  // MCP and the console outline a catalog of this size.
  [`listing ${USUAL.tools} tools`]: (door, { scale }) =>
    door.tools?.().then((text) => match(text, new RegExp(`list_${USUAL.tools * scale - 1}\\b|too many tools.*depots`))),

  [`searching ${USUAL.tools} tools`]: script(
    USUAL.tools,
    (size) => `const [{ name }] = await tools.search("depot d${size - 1}x"); count = 1 + Number(/\\d+$/.exec(name))`,
  ),

  [`a script of ${LINES} lines that logs ${LOGS}`]: script(
    LINES,
    (size, scale) => `${lines(size, (index) => `const v${index}: number = [1].map((n) => ++count)[0];`)}
    for (let id = 0; id < ${LOGS * scale}; id++) console.log("Checked", { id })`,
  ),

  "500 addresses parsed, cloned and encoded": script(
    500,
    (size) => `for (let id = 0; id < ${size}; id++) {
      const query = structuredClone(Object.fromEntries(new URL("https://example.com/a?n=1&id=" + id).searchParams));
      count += Number(atob(btoa(new TextDecoder().decode(new TextEncoder().encode(query.n)))));
    }`,
  ),

  [`${WRITES} writes, previewed, approved and made`]: script(
    WRITES,
    // Reading a write's result would end the plan there.
    (size) => `for (; count < ${size}; count++) await Shop.refundItem({ id: ${nextSeed()} + count })`,
    { preview: true },
  ),

  async [`a script that fails after ${WRITES} writes, and its repair`](door, { scale }) {
    const mended = sequentialCalls(WRITES * scale, "reserveItem");
    const { error } = await door.exec({ code: mended.code.replace("return", "throw") });
    const [, repairs] = /repairs: "(.*?)"/.exec(error?.message ?? "") ?? [];
    ok(repairs, error?.message);
    await expectOf(door, mended, { repairs });
  },

  async "checking and refusing a script of 30 lines"(door, { scale }) {
    const names = (index: number) => `const names${index} = orders.map(({ customer }) => customer.slice(${index}));`;
    const { error } = await door.exec({
      code: `const orders = await Shop.listOrders({ count: 3 });\n${lines(30 * scale - 2, names)}
        return (await Shop.reserveItem({ id: ${nextSeed()} })).cetns;`,
    });
    match(error?.message ?? "", new RegExp(`Line ${30 * scale},.*cetns`));
  },

  "40 values set and read in `store`": script(
    40,
    (size) => `for (let n = 0; n < ${size}; n++) await store.set("k" + n, 1), count += await store.get("k" + n)`,
  ),

  [`a run of ${USUAL.calls} calls, and its trace`]: (door, { scale, traces }) =>
    untilTraced(traces, USUAL.calls * scale, () => expectOf(door, parallelCalls(USUAL.calls * scale))),

  [`editing a file of ${USUAL.fileBytes / 1000} kB`]: script(
    USUAL.fileBytes,
    () => `const { content } = await tools.file_read({ path: "large.txt" });
    count = (await tools.file_write({ path: "edited.txt", content: content.replaceAll("sum", "add") })).size`,
  ),

  [`searching ${USUAL.files} files`]: script(
    USUAL.files / 100,
    () => `count = (await tools.file_search({ path: "src", glob: "*.ts", text: "TODO" })).matches.length`,
  ),

  [`listing ${USUAL.files} files, folder by folder`]: script(
    USUAL.files,
    () => `for (const { path } of (await tools.list_dir({ path: "src" })).entries)
      count += (await tools.list_dir({ path })).entries.length`,
  ),

  "3 commands in turn": script(
    3,
    (size) =>
      `while (count < ${size}) count = Number((await tools.shell_exec_safe({ command: "expr 1 + " + count })).stdout)`,
  ),

  "a command that prints 25 kB": script(
    25_000,
    (size) => `count = (await tools.shell_exec_safe({ command: "head -c ${size} large.txt" })).stdout.length`,
  ),

  [`${USUAL.rows} rows from an MCP server`]: script(
    USUAL.rows,
    (size) => `count = (await MCP.depots.list_0({ count: ${size} })).length`,
  ),

  [`${USUAL.rows} rows to an OpenAPI service and back`]: script(
    USUAL.rows,
    (size) => `count = (await Service.echo({ body: await Shop.listOrders({ count: ${size} }) })).length`,
  ),

  "the agent: a run of 10 turns": chat((scale) => [
    { prompt: `loop ${10 * scale - 1}`, ending: `Ran ${10 * scale - 1}.` },
  ]),

  "the agent: a session of 10 prompts": chat((scale) => Array.from({ length: 10 * scale }, (_, n) => reading(100 + n))),

  "the agent: a prompt of 20 kB": chat((scale) => [reading(20_000 * scale)]),

  // Ten times it fits the 64 KiB of a reply that the console shows.
  "the agent: a streamed reply of 900 words": chat((scale) => [
    { prompt: `say ${900 * scale}`, ending: `w${900 * scale}.` },
  ]),
};
