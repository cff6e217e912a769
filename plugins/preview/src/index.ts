import { type Attendant, type Plugin, type RunningExecution, Type, validated } from "@postern/kernel";
import { followPlan } from "./gate.ts";
import { reviewRehearsal } from "./plan.ts";

export interface PreviewOptions {
  /** Previews every script, and asks once for all its writes wherever any of them would have asked. */
  always?: boolean;
}

const Options = Type.Object({ always: Type.Optional(Type.Boolean()) }, { additionalProperties: false });

/** Adds `exec({ code, preview: true })`: the script first runs without its writes, and one approval covers them all. */
export function preview(options: PreviewOptions = {}): Plugin {
  const { always = false } = validated(Options, options, "preview()", "invalid_config") as PreviewOptions;

  function attend(execution: RunningExecution): Attendant | undefined {
    const requested = execution.options.preview === true;
    if (!requested && !always && !execution.rehearsing && execution.allowed === undefined) return undefined;
    return { review: (error) => reviewRehearsal(execution, error, requested), gate: followPlan(execution, requested) };
  }

  return {
    id: "preview",
    setup(ctx) {
      const description =
        "True for a script with many writes: a person approves them all at once. It must not depend on what they return.";
      ctx.execOption("preview", Type.Boolean({ description }));
      ctx.hook("attend", attend);
    },
  };
}
