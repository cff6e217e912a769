import type { Kernel, Run } from "@postern/kernel";
import type { Model } from "../model/model.ts";
import type { Delta, RunIdentity, SentRequest, Verifier } from "../types.ts";
import type { Transcript } from "./transcript.ts";

/** All that the loop needs while it holds one run. */
export interface RunContext {
  kernel: Kernel;
  model: Model;
  identity: RunIdentity;
  transcript: Transcript;
  /** The session's earlier runs, newest first. One is `own` if it has this run's principal. */
  past(): AsyncIterable<{ transcript: Transcript; own: boolean }>;
  /** Undefined if the run has none, or this process lacks it. */
  verifier: Verifier | undefined;
  /** Aborts when the plugin unloads. The run is then left as it is. */
  closing: AbortSignal;
  /** Aborts then too, and when the run is cancelled. */
  signal: AbortSignal;
  onDelta(delta: Delta): void;
  onRequest(request: SentRequest): void;
}

export async function runOf({ kernel, identity }: RunContext): Promise<Run> {
  return (await kernel.runs.get(identity.runId)) as Run;
}

export async function moveTo(context: RunContext, state: Run["state"]): Promise<void> {
  const isThere = async (): Promise<boolean> => (await runOf(context)).state === state;
  if (await isThere()) return;
  await context.kernel.runs.move(context.identity.runId, state).catch(async (error: unknown) => {
    // A kernel that has lost the run unawares may have made the same move.
    if (!(await isThere())) throw error;
  });
}
