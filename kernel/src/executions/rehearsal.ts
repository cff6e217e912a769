// From a rehearsal that has ended to the real run of its script.
import { type DecisionRecord, type ErrorInfo, messageOf, normalize } from "@postern/protocol";
import { oneLine, recordQuestion } from "../calls/asking.ts";
import type { CallContext } from "../calls/context.ts";
import { actionDigest } from "../journal/ids.ts";
import type { CallState, ExecutionState } from "../journal/state.ts";
import { inTime } from "../plugins/hooks.ts";
import { unblock } from "../runs/moves.ts";
import { abandonedCalls, pausing } from "./milestones.ts";
import type { Ending } from "./results.ts";

/** A rehearsal that came to no write did all that the real run would, so its result stands. */
export function needsRerun({ rehearsing, calls }: ExecutionState): boolean {
  return (
    rehearsing &&
    calls.some(({ admitted, outcome }) => outcome?.withheld || (admitted?.effect === "write" && outcome?.ok))
  );
}

export function refusedPlan({ reason }: DecisionRecord): ErrorInfo {
  return { code: "denied", message: `The plan was denied, and no write was made${reason ? `: ${reason}` : "."}` };
}

/** Journals the new start, behind the reviewer's question if it has one. Gives an error if it cannot. */
export async function rerun(context: CallContext, ending: Ending): Promise<ErrorInfo | undefined> {
  const { state, log, core, secrets, attendance } = context;
  const plugin = state.rehearser as string;
  const { hooks } = attendance.attendants.find((attendant) => attendant.plugin === plugin) ?? {};
  try {
    if (hooks?.review === undefined) throw new Error("it no longer attends the execution.");
    const question = await inTime(
      hooks.review("error" in ending ? ending.error : undefined),
      core.limits.hookTimeoutMs,
    );
    const input = question && normalize(question.input, "input");
    const entry = { type: "rerun", execution: state.id, question: question && JSON.stringify(input) } as const;
    context.record({ events: abandonedCalls(context, new Set()).events, entries: [entry] });
    if (question === undefined) return void context.record({ events: unblock(log, state) });
    const action = actionDigest(plugin, input);
    const request = { action, risk: question.risk, summary: oneLine(question.summary, secrets) };
    recordQuestion(context, state.question as CallState, { request, grantId: action, plugin }, "{}");
    context.record(pausing(context));
    return undefined;
  } catch (error) {
    return { code: "plugin_error", message: `Plugin "${plugin}" could not review the rehearsal: ${messageOf(error)}` };
  }
}
