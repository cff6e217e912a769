// From a request to an execution in a run's log.
import { isFinal, PosternError, type Run } from "@postern/protocol";
import { GUEST_VERSION } from "@postern/sandbox";
import { stringify } from "safe-stable-stringify";
import type { Core } from "../core.ts";
import { draft } from "../events/drafts.ts";
import type { Started } from "../journal/entries.ts";
import { digest, newId, newSeed, parentOf } from "../journal/ids.ts";
import type { Change } from "../journal/record.ts";
import type { RunLog } from "../journal/run-log.ts";
import { belongsTo } from "../journal/run-logs.ts";
import { moved, RUN_DEFAULTS, runStarted, withDefaultOwner } from "../runs/moves.ts";
import { IDEMPOTENCY_KEYS } from "../store/port.ts";
import type { ExecOptions } from "../types.ts";

export type Work = Pick<Started, "code" | "call" | "options">;

/** A run whose id the host chose may come again, in another data folder or after pruning, but a call's id must not. */
export function newExecutionId(runId: string | undefined): string {
  return runId === undefined ? `${newId()}.1` : `${runId}.${newId()}`;
}

/** Throws if the run cannot take the execution. Gives nothing if it has it already. */
export function starting(log: RunLog, executionId: string, work: Work, options: ExecOptions): Change | undefined {
  if (log.executions.has(executionId)) return undefined;
  const { run } = log;
  if (run !== undefined) assertOpen(run, options);
  // A new script might well send the same write again.
  if ([...log.unfinished].some(({ unknown }) => unknown.size > 0)) {
    throw new PosternError("conflict", `Run ${log.id} is blocked until a write of unknown outcome is resolved.`);
  }
  const goal = work.call === undefined ? "Run a script" : `Call ${work.call.route}`;
  const from = run?.state ?? "asking";
  const blockedByOther = from === "blocked" && log.unfinished.size > 0;
  return {
    entries: [
      { type: "started", execution: executionId, at: Date.now(), seed: newSeed(), guest: GUEST_VERSION, ...work },
    ],
    events: [
      ...(run === undefined ? [runStarted(options, { goal, ...RUN_DEFAULTS, mode: "server", automatic: true })] : []),
      ...(from === "running" || blockedByOther ? [] : [moved(from, "running")]),
      draft("execution_started", { executionId, kind: work.call === undefined ? "script" : "call" }),
    ],
  };
}

/** The id of the execution that the request's key stands for, which is `executionId` if the key is new. */
export async function claimKey(
  { store }: Core,
  executionId: string,
  work: Work,
  options: ExecOptions,
  admitted: boolean,
): Promise<string> {
  const run = options.runId === undefined ? undefined : await store.run(options.runId);
  if (run !== undefined && !belongsTo(run, options)) throw noSuchRun(run.id);
  const { principal, sessionId } = run ?? withDefaultOwner(options);
  const request = digest(
    stringify([work.code, work.call?.route, work.call && JSON.parse(work.call.args), work.options]) as string,
  );
  const item = {
    space: IDEMPOTENCY_KEYS,
    key: digest(JSON.stringify([principal, sessionId, options.idempotencyKey])),
    value: JSON.stringify([executionId, request]),
    runId: parentOf(executionId),
  };
  const standing = await (admitted ? store.add(item) : store.get(item.space, item.key));
  if (standing === undefined) return executionId;
  const [firstId, firstRequest] = JSON.parse(standing) as [string, string];
  if (firstRequest === request) return firstId;
  throw new PosternError("conflict", `The idempotencyKey was used for a different request, execution ${firstId}.`);
}

function assertOpen(run: Run, options: ExecOptions): void {
  if (!belongsTo(run, options)) throw noSuchRun(run.id);
  if (isFinal(run.state) && !run.automatic)
    throw new PosternError("conflict", `Run ${run.id} is ${run.state}, and takes no more executions.`);
}

function noSuchRun(runId: string): PosternError {
  return new PosternError("not_found", `There is no run "${runId}" in this session.`);
}
