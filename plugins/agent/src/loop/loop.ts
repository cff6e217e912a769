// The agent loop. What to do next follows from the transcript alone, so any process can pick a run up at any point.
import { PosternError, type Run, type WaitingResult } from "@postern/kernel";
import { isFinal, messageOf } from "@postern/protocol";
import { ModelFault } from "../model/faults.ts";
import { type RunContext, runOf } from "./context.ts";
import { dispatch } from "./dispatch.ts";
import { totalUsage } from "./result.ts";
import type { Stop } from "./transcript.ts";
import { Turns } from "./turn.ts";
import { verify } from "./verify.ts";

/** These are this process's trouble and not the run's: it is closing, has lost the lease, or has no key. */
const LEAVES_THE_RUN = new Set(["closed", "conflict", "invalid_config"]);
const MAX_REASON_LENGTH = 300;

/** Carries a held run on until it ends, or gives the calls that need a person. */
export async function carryOn(context: RunContext): Promise<WaitingResult[] | undefined> {
  const { transcript, closing } = context;
  const turns = new Turns(context);
  for (;;) {
    closing.throwIfAborted();
    const run = await runOf(context);
    if (transcript.stop !== undefined || isFinal(run.state)) return finish(context);
    try {
      const waiting = await advance(context, run, turns);
      if (waiting !== undefined) return waiting;
    } catch (error) {
      closing.throwIfAborted();
      if (isFinal((await runOf(context)).state)) continue;
      if (error instanceof PosternError && LEAVES_THE_RUN.has(error.code)) throw error;
      const reason = error instanceof ModelFault ? "model_error" : "internal_error";
      const message = context.model.endpoint.scrubReply(messageOf(error));
      await transcript.append({ type: "stop", stop: { reason, message } });
    }
  }
}

async function advance(context: RunContext, run: Run, turns: Turns): Promise<WaitingResult[] | undefined> {
  const { kernel, transcript } = context;
  const { openActions, steps, failures } = transcript;
  const last = steps.at(-1);
  const next = last?.feedback === undefined ? last?.next : undefined;
  const stop = (stop: Stop): Promise<void> => transcript.append({ type: "stop", stop });
  const failure = `${failures.at(-1)}`.slice(0, MAX_REASON_LENGTH);

  if (openActions !== undefined) return dispatch(context, openActions);
  if (next?.type === "answer") await transcript.append(await verify(context));
  else if (next?.type === "repair") await transcript.append({ type: "feedback", feedback: next.feedback });
  else if (next?.type === "stop") await stop(next);
  else if (failures.length >= run.maxFailures) await stop({ reason: "max_failures", message: failure });
  else if (failures.length > run.failureCount) await kernel.runs.countFailure(run.id, failure);
  else if (steps.length >= run.maxSteps) {
    await stop({ reason: "max_steps", message: `The run has had its ${run.maxSteps} steps (maxSteps).` });
  } else await turns.take(next?.type === "think" ? "thinker" : "action");
  return undefined;
}

/** Calls that a cancel interrupted still get their outputs, so that later runs know which writes were made. */
async function finish(context: RunContext): Promise<undefined> {
  const { transcript } = context;
  if (transcript.stop !== undefined && !isFinal((await runOf(context)).state)) {
    await conclude(context, transcript.stop).catch(async (error: unknown) => {
      if (!isFinal((await runOf(context)).state)) throw error;
    });
  }
  const { openActions } = transcript;
  if (openActions !== undefined) await dispatch(context, openActions);
}

async function conclude({ kernel, identity, transcript }: RunContext, { reason, message = "" }: Stop): Promise<void> {
  const { runId, ...owner } = identity;
  const usage = totalUsage(transcript);
  if (reason === "answered") {
    // A script that yielded and was never waited on would keep the run from ending.
    for (const executionId of transcript.yielded) await kernel.cancel({ ...owner, executionId });
    await kernel.events.emit(runId, "task_completed", { usage });
    await kernel.runs.move(runId, "done");
    return;
  }
  await kernel.events.emit(runId, "error", { code: reason, message, usage });
  await (reason === "max_failures"
    ? kernel.runs.countFailure(runId, message)
    : kernel.runs.move(runId, "failed", message));
}
