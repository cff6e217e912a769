// What each interface tells a person of writes whose outcome is unknown.
import { Resolution, type UnknownCall } from "./approvals.ts";
import type { ExecResult } from "./results.ts";

/** Those that this execution waits on. Its run may have others, which do not hold it up. */
export async function unknownCallsOf(
  result: ExecResult,
  approvals: { unresolved(filter: { runId: string }): Promise<UnknownCall[]> },
): Promise<UnknownCall[]> {
  if (result.status !== "waiting" || result.reason !== "outcome_unknown") return [];
  const inRun = await approvals.unresolved({ runId: result.runId });
  return inRun.filter(({ executionId }) => executionId === result.executionId);
}

/** The command that records each outcome. It names the attempt, so a stale one cannot settle a later try. */
export function resolveCommands(
  { callId, attempt }: UnknownCall,
  commandLine: (...words: string[]) => string,
): Record<string, string> {
  return Object.fromEntries(
    Resolution.properties.outcome.enum.map((outcome) => [
      outcome,
      commandLine("approvals", "resolve", callId, outcome, "--attempt", `${attempt}`),
    ]),
  );
}
