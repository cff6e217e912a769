// `exec`, `call`, `wait` and `cancel`. They resolve for anything that a script or a model can cause.
import { type ExecResult, errorInfoOf, normalize, noToolNamed, PosternError } from "@postern/protocol";
import { Type } from "typebox";
import { isToolName } from "../catalog/names.ts";
import type { Core } from "../core.ts";
import { parentOf } from "../journal/ids.ts";
import type { Change } from "../journal/record.ts";
import type { RunLog } from "../journal/run-log.ts";
import { belongsTo } from "../journal/run-logs.ts";
import type { ExecutionState } from "../journal/state.ts";
import { Check } from "../schemas/check.ts";
import { exceedsBytes } from "../schemas/json.ts";
import { Id, OwnerFields } from "../schemas/requests.ts";
import type { ExecOptions, Kernel, Owner } from "../types.ts";
import type { Driver } from "./driver.ts";
import { refusal } from "./results.ts";
import { claimKey, newExecutionId, starting, type Work } from "./starting.ts";
import { cancelling, type Waiting } from "./waiting.ts";

/** Ample for calls in flight to end. Only a driver in a stopped process takes longer. */
const CANCEL_WAIT_MS = 10_000;

const anything = Type.Optional(Type.Unknown());
const waitFields = { ...OwnerFields, signal: anything, onApproval: Type.Optional({ type: "function" }) };
const execFields = { ...waitFields, runId: Id, idempotencyKey: Id };
// A misspelt `sessionId` would put one user's script in another's session.
const strict = { additionalProperties: false };
const execShape = Type.Object({ ...execFields, code: anything }, strict);
const execCheck = new Check(execShape);
const callCheck = new Check(Type.Object(execFields, strict));
const waitCheck = new Check(Type.Object({ ...waitFields, executionId: anything }, strict));

export function createRequests(
  core: Core,
  driver: Driver,
  waiting: Waiting,
): Pick<Kernel, "exec" | "call" | "wait" | "cancel"> {
  const { logs, limits, execOptions } = core;
  /** Requests that have been let in, and have no driver yet. */
  let arriving = 0;

  async function submit(prepare: () => Work, options: ExecOptions): Promise<ExecResult> {
    let id = newExecutionId(options.runId);
    let log: RunLog;
    try {
      const work = prepare();
      if (options.signal?.aborted) throw new PosternError("cancelled", "The request was aborted before it began.");
      if (options.runId === undefined && options.idempotencyKey === undefined) {
        if (!hasRoom()) throw noRoom();
        log = logs.create(parentOf(id));
        log.writeAll(starting(log, id, work, options) as Change);
        driver.drive(log, log.executions.get(id) as ExecutionState);
        log.pin();
      } else {
        // Without room, a retry still gets its first execution, but a new key is not stored: no run would prune it.
        const admitted = hasRoom();
        if (admitted) arriving++;
        try {
          if (options.idempotencyKey !== undefined) id = await claimKey(core, id, work, options, admitted);
          log = await logs.with(parentOf(id), (found) => join(found, id, work, options, admitted));
        } finally {
          if (admitted) arriving--;
        }
      }
    } catch (error) {
      return refusal(id, errorInfoOf(error, "storage_error"));
    }
    return waiting.follow(log, id, options).finally(() => log.unpin());
  }

  /** Adds the execution to a log that others may hold or be writing to. Gives the log back pinned. */
  async function join(log: RunLog, id: string, work: Work, options: ExecOptions, admitted: boolean): Promise<RunLog> {
    if (!log.executions.has(id)) {
      if (!admitted) throw noRoom();
      await log.transact(() => starting(log, id, work, options));
    }
    log.pin();
    return log;
  }

  function hasRoom(): boolean {
    return driver.load + arriving < limits.maxLiveExecutions + limits.maxQueuedExecutions;
  }

  function noRoom(): PosternError {
    const message = `${limits.maxQueuedExecutions} executions are queued already (maxQueuedExecutions). Try again later.`;
    return new PosternError("limit_exceeded", message);
  }

  function withExecution(
    request: Owner & { executionId: unknown },
    work: (log: RunLog, state: ExecutionState) => Promise<ExecResult>,
  ): Promise<ExecResult> {
    waitCheck.assert(request, "request", "invalid_input");
    const id = `${request.executionId}`;
    return logs.with(parentOf(id), (log) => {
      const state = belongsTo(log.run, request) ? log.executions.get(id) : undefined;
      if (state !== undefined) return work(log, state);
      return refusal(id, {
        code: "not_found",
        message: `There is no execution ${JSON.stringify(id.slice(0, 200))} in this session.`,
      });
    });
  }

  return {
    async exec(request) {
      if (execCheck.problem(request, "request") !== undefined) assertOwnFields(request, execOptions);
      const { code } = request;
      return submit(() => {
        if (typeof code !== "string") throw new PosternError("invalid_input", "code must be a string.");
        if (!exceedsBytes(code, limits.maxSourceBytes)) return { code, options: execOptions.read(request) };
        throw new PosternError(
          "limit_exceeded",
          `The script is larger than ${limits.maxSourceBytes} bytes (maxSourceBytes).`,
        );
      }, request);
    },

    async call(tool, input, options = {}) {
      callCheck.assert(options, "options", "invalid_input");
      return submit(() => {
        if (!isToolName(tool)) throw new PosternError("not_found", noToolNamed(`${tool}`));
        return { call: { route: tool, args: JSON.stringify(normalize(input === undefined ? {} : input, "input")) } };
      }, options);
    },

    wait: async (request) =>
      withExecution(request, async (log, state) => {
        const calls = [...state.yielding].map(({ index }) => index);
        if (calls.length > 0) await log.transact(() => ({ entries: [{ type: "woken", execution: state.id, calls }] }));
        return waiting.follow(log, state.id, request);
      }),

    cancel: async (request) =>
      withExecution(request, async (log, state) => {
        await log.transact(() => cancelling(state));
        return waiting.follow(log, state.id, {}, Math.max(limits.timeoutMs, CANCEL_WAIT_MS));
      }),
  };
}

/** Checks a request without the fields that plugins have added. */
function assertOwnFields(request: object, { schemas }: Core["execOptions"]): void {
  const given = Object.entries(request ?? {}).filter(([name, value]) => value !== undefined && !schemas.has(name));
  const problem = execCheck.problem(Object.fromEntries(given), "request");
  if (problem === undefined && request) return;
  const isStray = given.some(([name]) => !Object.hasOwn(execShape.properties, name));
  const advice = isStray ? " If a plugin adds that option, it is not loaded." : "";
  throw new PosternError("invalid_input", `${problem ?? "request must be an object"}.${advice}`);
}
