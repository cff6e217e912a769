import type { ModelTool } from "@postern/kernel";
import { jsonSchema, type StopCondition, type Tool, type ToolSet, tool } from "ai";
import { type AdapterOptions, answerCall, checkOptions, type HostKernel, toolsFor } from "./model-call.ts";

export interface AiSdkOptions extends AdapterOptions {
  /**
   * Names one request to `generateText` or `streamText` within the session. If that request is made again, its calls
   * get their first results and run nothing. Call ids alone cannot do that, since some servers reuse them.
   */
  turn?: string | number | undefined;
}

export type CodeModeTools = Record<ModelTool["name"], Tool<Record<string, unknown>, Record<string, unknown>>>;

/** The two model tools, for the `tools` of `generateText`, `streamText` or an agent. */
export async function codeModeTools(
  kernel: HostKernel,
  { turn, ...options }: AiSdkOptions = {},
): Promise<CodeModeTools> {
  checkOptions(options, "codeModeTools");
  const entries = (await toolsFor(kernel, options)).map(({ name, description, input }) => [
    name,
    tool({
      description,
      inputSchema: jsonSchema<Record<string, unknown>>(input),
      strict: false,
      execute(args, { toolCallId, messages, abortSignal }) {
        const identity = turn === undefined ? undefined : [turn, messages.length, toolCallId];
        return answerCall(kernel, options, { name, args, signal: abortSignal, identity });
      },
    }),
  ]);
  return Object.fromEntries(entries);
}

/** For `stopWhen`: ends the loop when only a person can move a script on, so that the model does not keep waiting. */
export function needsPerson<Tools extends ToolSet>(): StopCondition<Tools> {
  return ({ steps }) =>
    (steps.at(-1)?.toolResults ?? []).some(({ toolName, output }) => {
      if (toolName !== "code_mode_exec" && toolName !== "code_mode_wait") return false;
      const { reason, parked } = output as { reason?: string; parked?: string };
      return reason === "approval" || reason === "outcome_unknown" || parked !== undefined;
    });
}
