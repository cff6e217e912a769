import { randomUUID } from "node:crypto";
import { type Kernel, PosternError } from "@postern/kernel";

/** Starts a script in a run of its own, and gives the run's id without waiting for the script. */
export async function startScript(
  kernel: Kernel,
  request: { code: string; preview?: boolean; repairs?: string },
): Promise<string> {
  const runId = randomUUID();
  const failed = request.repairs === undefined ? undefined : await kernel.executions.get(request.repairs);
  const origin = failed && (await kernel.runs.get(failed.runId));
  const owner = origin ? { principal: origin.principal, sessionId: origin.sessionId } : { sessionId: "console" };
  const events = kernel.events.follow({ runId });
  const first = await Promise.race([events.next(), kernel.exec({ ...request, ...owner, runId })]).finally(() =>
    events.return?.(),
  );
  // A request that is refused has no run in which the page could show why.
  if ("error" in first && (await kernel.runs.get(runId)) === undefined) {
    throw new PosternError(first.error.code, first.error.message);
  }
  return runId;
}
