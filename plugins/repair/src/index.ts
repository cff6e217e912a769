import { type FailedResult, type Plugin, type RunningExecution, Type } from "@postern/kernel";
import { askBeforeRepeats, reuseWrites } from "./attendants.ts";
import { inherit, inheritanceOf, PLUGIN_ID } from "./inheritance.ts";

/** Adds `exec({ code, repairs })`: corrected code runs without repeating the writes that a failed execution made. */
export function repair(): Plugin {
  return {
    id: PLUGIN_ID,
    setup(ctx) {
      const description = "The id of a failed execution that this script corrects. Its writes are then not repeated.";
      ctx.execOption("repairs", Type.String({ minLength: 1, maxLength: 2048, description }));

      ctx.hook("attend", (execution) => {
        const { repairs } = execution.options;
        if (typeof repairs !== "string") return askBeforeRepeats(ctx.kernel, execution, []);
        return inherit(ctx, execution, repairs).then((inheritance) => {
          const reuse = reuseWrites(execution, inheritance);
          const repeats = askBeforeRepeats(ctx.kernel, execution, inheritance.chain);
          return { answer: reuse.answer, gate: (call) => reuse.gate(call) ?? repeats?.gate(call) };
        });
      });

      ctx.hook("amendResult", (execution, { result }) => {
        if (result.status !== "failed" || execution.code === undefined) return undefined;
        const writes = inheritanceOf(execution)?.writes ?? [];
        const effects = writes.map(({ callId, tool, input }) => ({ callId, tool, input, status: "done" as const }));
        const advice = adviceFor(execution, [...effects, ...result.effects]);
        return advice === undefined ? undefined : { effects, advice };
      });
    },
  };
}

function adviceFor({ executionId }: RunningExecution, effects: FailedResult["effects"]): string | undefined {
  const made = effects.filter(({ status }) => status === "done").length;
  const how = `run the whole of it with repairs: ${JSON.stringify(executionId)}.`;
  if (effects.some(({ status }) => status === "unknown"))
    return `Once a person has resolved each write of unknown outcome, and if you correct the script, ${how}`;
  if (made === 0) return undefined;
  const writes =
    made === 1 ? "The write that was made then returns its" : `The ${made} writes that were made then return their`;
  return `If you correct the script, ${how} ${writes} recorded result, without running again.`;
}
