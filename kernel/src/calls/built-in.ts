import { SEARCH_ROUTE, YIELD_ROUTE } from "@postern/sandbox";
import { describeTool, searchTools } from "../discovery/lookup.ts";
import type { CallState } from "../journal/state.ts";
import type { CallContext } from "./context.ts";
import { type Input, rawInput } from "./input.ts";

/** Answers `tools.search`, `tools.describe`, or a `yield_control` that has been woken. */
export async function answerBuiltIn(context: CallContext, call: CallState): Promise<Input> {
  const { core, caller, log } = context;
  if (call.route === YIELD_ROUTE) return { value: null, text: "null" };
  const { value: input } = rawInput(core, call);
  // A hook may have hidden a tool since the script began.
  const view = { ...(await context.view()), tools: core.views.visibleTools(caller, log.run?.tools) };
  const answer = call.route === SEARCH_ROUTE ? await searchTools(core.catalog, view, input) : describeTool(view, input);
  return { value: null, text: JSON.stringify(answer) };
}
