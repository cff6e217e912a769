// From the calls of a rehearsal to the one question that a person is asked.
import type { Attendant, ErrorInfo, Plan, RecordedCall, RunningExecution } from "@postern/kernel";
import { fit, type Json, jsonBytes, type Risk } from "@postern/protocol";

type Question = Awaited<ReturnType<NonNullable<Attendant["review"]>>>;
export type WithheldCall = RecordedCall & { withheld: NonNullable<RecordedCall["withheld"]> };

/** A plan holds whole inputs, and is one approval. Writes past this size are left to ask for themselves. */
const MAX_PLAN_BYTES = 8 * 1024 * 1024;
const MAX_STALE_READS = 100;
const MAX_STALE_INPUT_BYTES = 1024;
/** Within what an event may hold. */
const MAX_SHOWN_BYTES = 48 * 1024;
const RISKS: Risk[] = ["high", "medium", "low"];

export function isWithheld(call: RecordedCall): call is WithheldCall {
  return call.withheld !== undefined;
}

/** Undefined if there is nothing to approve. A preview that was `requested` asks even about writes that are allowed. */
export function reviewRehearsal(
  execution: RunningExecution,
  error: ErrorInfo | undefined,
  requested: boolean,
): Question {
  const calls = execution.calls();
  const withheld = calls.filter(isWithheld);
  if (!withheld.some((call) => requested || call.withheld.asks)) return undefined;

  const planned = leading(withheld, ({ input }) => input, MAX_PLAN_BYTES);
  const tooLarge = { reason: `The writes after the first ${planned.length} are too large to list.` };
  const incomplete = planned.length < withheld.length ? tooLarge : error && whyIncomplete(error);
  const staleReads = staleReadsIn(calls);
  const plan: Plan = {
    plan: planned.map(({ tool, input, withheld: { reason, dependsOn } }) => ({ tool, input, reason, dependsOn })),
    incomplete,
    staleReads: staleReads.length > 0 ? staleReads : undefined,
  };
  const shown = planned.map(({ tool, withheld: { shown: input } }) => ({ tool, input }));
  execution.emit("preview_plan", {
    plan: leading(shown, (line) => line, MAX_SHOWN_BYTES),
    count: planned.length,
    incomplete,
  });
  return {
    summary: summaryOf(planned, incomplete !== undefined),
    risk: RISKS.find((risk) => withheld.some((call) => call.withheld.risk === risk)) as Risk,
    input: plan as NonNullable<Question>["input"],
  };
}

function leading<Item>(items: Item[], measured: (item: Item) => Json, maxBytes: number): Item[] {
  let room = maxBytes;
  const end = items.findIndex((item) => {
    room -= jsonBytes(measured(item), room) + 1;
    return room < 0;
  });
  return end === -1 ? items : items.slice(0, end);
}

function whyIncomplete({ code, message, line }: ErrorInfo): Plan["incomplete"] {
  const reason = code === "opaque" ? message : `The preview failed: ${message}`;
  return { reason, line };
}

function staleReadsIn(calls: readonly RecordedCall[]): NonNullable<Plan["staleReads"]> {
  const stale: Plan["staleReads"] = [];
  let after = 0;
  for (const { tool, input, effect, withheld } of calls) {
    if (withheld !== undefined) after++;
    else if (effect === "read" && after > 0 && stale.length < MAX_STALE_READS)
      stale.push({ tool, input: fit(input, MAX_STALE_INPUT_BYTES), after });
  }
  return stale;
}

function summaryOf(planned: readonly RecordedCall[], incomplete: boolean): string {
  const counts = [...Map.groupBy(planned, ({ tool }) => tool)].map(([tool, { length }]) => `${length} × ${tool}`);
  return `${incomplete ? "An incomplete plan" : "A plan"}: ${counts.join(", ") || "nothing listed"}`;
}
