// What users do with each feature. Every job checks its result.
import { equal, match } from "node:assert/strict";
import type { Door } from "../engines/doors.ts";
import { type Sized, USUAL } from "./project.ts";
import { check, nextSeed } from "./scripts.ts";

/** Undefined if the door does not offer the feature. */
type Job = (door: Door, project: Sized) => Promise<void> | undefined;

const LINES = 200;
const LOGS = 100;

/** `body` sets `count`, which should come to `usual` times the scale. */
function script(usual: number, body: (size: number, scale: number) => string): Job {
  return async (door, { scale }) => {
    const seed = nextSeed();
    const code = `let count = 0;\n${body(usual * scale, scale)};\nreturn count + ${seed};`;
    check({ code, expected: usual * scale + seed }, await door.run(code));
  };
}

export const JOBS: Record<string, Job> = {
  [`the events of a run of ${USUAL.calls} calls`]: ({ records }, { runId, scale }) =>
    records?.events(runId).then((events) => {
      equal(events.filter(({ type }) => type === "tool_call_finished").length, USUAL.calls * scale);
    }),

  [`listing ${USUAL.waitingRuns} runs`]: ({ records }, { scale }) =>
    records?.runs(USUAL.waitingRuns * scale).then(({ length }) => equal(length, USUAL.waitingRuns * scale)),

  [`listing ${USUAL.waitingRuns} approvals`]: ({ records }, { scale }) =>
    records?.approvals().then(({ length }) => equal(length, USUAL.waitingRuns * scale)),

  // MCP outlines a catalog of this size.
  [`listing ${USUAL.tools} tools`]: (door, { scale }) =>
    door.tools?.().then((text) => match(text, new RegExp(`list_${USUAL.tools * scale - 1}\\b|too many tools.*depots`))),

  [`searching ${USUAL.tools} tools`]: script(
    USUAL.tools,
    (size) => `const [{ name }] = await tools.search("depot d${size - 1}x"); count = 1 + Number(/\\d+$/.exec(name))`,
  ),

  [`a script of ${LINES} lines that logs ${LOGS}`]: script(LINES, (size, scale) => {
    const lines = Array.from({ length: size }, (_, index) => `const v${index}: number = [1].map((n) => ++count)[0];`);
    return `${lines.join("\n")}\nfor (let id = 0; id < ${LOGS * scale}; id++) console.log("Checked", { id })`;
  }),

  [`editing a file of ${USUAL.fileBytes / 1000} kB`]: script(
    USUAL.fileBytes,
    () => `const { content } = await tools.file_read({ path: "large.txt" });
    count = (await tools.file_write({ path: "edited.txt", content: content.replaceAll("sum", "add") })).size`,
  ),

  [`searching ${USUAL.files} files`]: script(
    USUAL.files / 100,
    () => `count = (await tools.file_search({ path: "src", glob: "*.ts", text: "TODO" })).matches.length`,
  ),

  [`${USUAL.rows} rows from an MCP server`]: script(
    USUAL.rows,
    (size) => `count = (await MCP.depots.list_0({ count: ${size} })).length`,
  ),

  [`${USUAL.rows} rows to an OpenAPI service and back`]: script(
    USUAL.rows,
    (size) => `count = (await Service.echo({ body: await Shop.listOrders({ count: ${size} }) })).length`,
  ),
};
