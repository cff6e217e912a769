import type { CallToolResult } from "@modelcontextprotocol/server";
import { type ExecResult, resultForModel, type UnknownCall, type WaitingResult } from "@postern/kernel";
import { resolveCommands } from "@postern/protocol";
import type { CommandLine } from "../types.ts";

/** More than this many ids would crowd out the result. The review command lists them all. */
const MAX_IDS = 20;
const THEN_WAIT = "Once they say that they have, call code_mode_wait. Do not run the script again.";

/** `unknown` is a write of unknown outcome that the execution waits on. */
export function reply(
  result: ExecResult,
  unknown: UnknownCall | undefined,
  commandLine: CommandLine | undefined,
): CallToolResult {
  return replyWith(result, result.status === "waiting" ? nextStep(result, unknown, commandLine) : undefined);
}

/** For when this request can carry no more questions, but the next one can. */
export function replyToAskAgain(result: WaitingResult): CallToolResult {
  const next =
    "More calls need the user's approval. Call code_mode_wait, which asks them. Do not run the script again.";
  return replyWith(result, { next });
}

function replyWith(result: ExecResult, step: NextStep | undefined): CallToolResult {
  const shown = { ...resultForModel(result), ...step };
  return {
    content: [{ type: "text", text: JSON.stringify(shown) }],
    structuredContent: shown,
    ...(result.status === "failed" && { isError: true }),
  };
}

interface NextStep {
  next: string;
  commandsForUser?: Record<string, string>;
}

function nextStep(
  result: WaitingResult,
  unknown: UnknownCall | undefined,
  commandLine: CommandLine | undefined,
): NextStep | undefined {
  if (unknown === undefined && result.approvals.length === 0) return undefined;
  const task = unknown ? `find out whether ${unknown.tool} took effect, and record that` : "allow or deny these calls";
  if (commandLine === undefined) return { next: `Tell the user that a person must ${task} in Postern. ${THEN_WAIT}` };

  const ids = result.approvals.slice(0, MAX_IDS).map(({ id }) => id);
  const choices = unknown
    ? resolveCommands(unknown, commandLine)
    : Object.fromEntries(["allow", "deny"].map((verb) => [verb, commandLine("approvals", verb, ...ids)]));
  return {
    next: `Only the user may ${task}. Show them commandsForUser, for their own terminal, and never run these yourself. ${THEN_WAIT}`,
    commandsForUser: {
      review: commandLine("approvals", "list", "--run", result.runId),
      ...choices,
    },
  };
}
