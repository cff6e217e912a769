// Runs a stored turn's calls. Each has an idempotency key, so doing this again, anywhere, runs nothing twice.
import { setTimeout as sleep } from "node:timers/promises";
import { type ExecResult, PosternError, resultForModel, runModelTool, type WaitingResult } from "@postern/kernel";
import { type ErrorInfo, type Json, unlessAborted } from "@postern/protocol";
import { type RunContext, runOf } from "./context.ts";
import { STRATEGIES } from "./history.ts";
import { shorten } from "./shorten.ts";
import { textOf } from "./strategy.ts";
import { type Action, errorOf, type Outcome } from "./transcript.ts";

const RECHECK_MS = 25;
const SKIPPED: Outcome = { status: "skipped", value: "Not run, because an earlier action did not succeed." };

type Attempt = Outcome | WaitingResult;

const isWaiting = (attempt: Attempt): attempt is WaitingResult => attempt.status === "waiting";

/** Stores the outcomes, or gives the calls that need a person. */
export async function dispatch(context: RunContext, actions: Action[]): Promise<WaitingResult[] | undefined> {
  for (;;) {
    const attempts = await unlessAborted(attemptAll(context, actions), context.closing);
    const waiting = attempts.filter(isWaiting);
    if (waiting.length === 0) return void (await record(context, actions, attempts as Outcome[]));
    if ((await runOf(context)).state === "blocked") return waiting;
    // Someone has decided already, or another branch of the script is still at work.
    await sleep(RECHECK_MS);
  }
}

async function attemptAll(context: RunContext, actions: Action[]): Promise<Attempt[]> {
  if (!STRATEGIES[context.transcript.settings.strategy].inOrder) {
    return Promise.all(actions.map((action, index) => attempt(context, action, index)));
  }
  const attempts: Attempt[] = [];
  for (const [index, action] of actions.entries()) {
    attempts.push(attempts.every(({ status }) => status === "ok") ? await attempt(context, action, index) : SKIPPED);
  }
  return attempts;
}

async function attempt(context: RunContext, action: Action, index: number): Promise<Attempt> {
  const { kernel, identity, transcript } = context;
  if (action.type === "invalid") return refused(action.error);
  const { name, input } = action;
  // Waiting wakes a script, so the model may wait only on those that it was told of.
  const awaited = (input as { executionId?: string } | null)?.executionId;
  if (action.type === "script" && name === "code_mode_wait" && !transcript.yielded.has(awaited as string)) {
    return refused({ code: "not_found", message: "executionId names no execution that is waiting in this run." });
  }
  // Local servers use ids such as "call_0" again in every turn.
  const callId = encodeURIComponent(action.id.slice(0, 40).toWellFormed());
  const options = { ...identity, idempotencyKey: `${identity.runId}/${transcript.steps.length}/${index}/${callId}` };
  for (;;) {
    context.closing.throwIfAborted();
    const result = await (action.type === "tool"
      ? kernel.call(name, input, options)
      : runModelTool(kernel, name, input, options));
    if (result.status !== "waiting" || result.reason === "yield") return outcomeOf(action, result, context);
    // A turn in which the model could only ask to wait again would cost tokens and gain nothing.
    if (result.reason !== "pending_tools" || result.parked !== undefined) return result;
  }
}

function refused(error: ErrorInfo): Outcome {
  return { status: "failed", value: { error } as Json };
}

function outcomeOf(action: Action, result: ExecResult, { transcript }: RunContext): Outcome {
  const error = result.status === "failed" ? result.error : undefined;
  // Such an execution may yet resume, so the model must not be led to try again.
  if (error?.code === "storage_error") throw new PosternError(error.code, error.message);
  const whole = (action.type === "tool" ? directResult(result) : resultForModel(result)) as Json;
  const { maxResultBytes } = transcript.settings;
  const value = maxResultBytes === undefined ? whole : shorten(whole, maxResultBytes);
  return {
    status: error === undefined ? "ok" : error.code === "denied" ? "denied" : "failed",
    value,
    ...((value !== whole || (result.status === "completed" && result.truncated)) && { cut: true }),
    ...(result.status === "waiting" && { yielded: result.executionId }),
  };
}

/** A direct call is answered with the tool's output alone. A failed write that may have happened says so. */
function directResult(result: ExecResult): unknown {
  if (result.status !== "failed") return result.status === "completed" ? result.value : null;
  const write = result.effects.find(({ status }) => status !== "failed")?.status;
  return { error: result.error, ...(write && { write }) };
}

async function record(context: RunContext, actions: Action[], outcomes: Outcome[]): Promise<void> {
  const { kernel, identity, transcript } = context;
  const step = transcript.steps.length;
  await transcript.append({ type: "outcomes", outcomes });
  await Promise.all(
    outcomes.map((outcome, index) => {
      const { name } = actions[index] as Action;
      const ok = outcome.status === "ok";
      context.onDelta({ ...identity, step, type: "tool_result", index, name, ok, text: textOf(outcome.value) });
      const error = ok ? undefined : outcome.status === "skipped" ? "skipped" : errorOf(outcome);
      return kernel.events.emit(identity.runId, "action_result", { step, tool: name, ok, error });
    }),
  );
}
