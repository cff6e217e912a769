// What a person is asked through elicitation, and what their answer means.
import { type ClientCapabilities, type ElicitRequestFormParams, inputResponse } from "@modelcontextprotocol/server";
import type { Approval, Decision } from "@postern/kernel";
import { escapeLine, toVisibleJson } from "@postern/protocol";

export interface Answer {
  decision: Decision;
  by: string;
  reason?: string;
}

/** A larger input is never cut to fit a dialog: its approval is left to the command line. */
const MAX_QUESTION_CHARS = 128 * 1024;
const MAX_REASON_CHARS = 1000;

const CHOICES: Record<Decision, string> = {
  allow_once: "Allow once",
  allow_forever: "Always allow this tool with this exact input",
  deny: "Deny",
};

// No default, since some clients fill defaults in without asking. `enumNames` is the form that every revision reads.
const FORM: ElicitRequestFormParams["requestedSchema"] = {
  type: "object",
  properties: {
    decision: { type: "string", title: "Decision", enum: Object.keys(CHOICES), enumNames: Object.values(CHOICES) },
    reason: { type: "string", title: "Reason", description: "With a denial, the script is told this." },
  },
  required: ["decision"],
};

/** A bare `elicitation: {}` means forms. */
export function showsForms(capabilities: ClientCapabilities | undefined): boolean {
  const elicitation = capabilities?.elicitation;
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** Undefined if the whole input cannot be shown. */
export function questionFor(approval: Approval): ElicitRequestFormParams | undefined {
  const { tool, risk, summary, reason, dependsOn, input } = approval;
  const lines = [
    `Allow ${tool}? (${risk} risk)`,
    // A tool with no summary of its own gets its name and the start of its input.
    ...(summary.startsWith(`${tool} {`) ? [] : [summary]),
    ...(reason === undefined ? [] : [`Asked because: ${JSON.stringify(reason)}`]),
    ...(dependsOn === undefined ? [] : [`Depends on: ${JSON.stringify(dependsOn)}`]),
  ];
  const message = `${lines.map(escapeLine).join("\n")}\nInput: ${toVisibleJson(input)}`;
  return message.length > MAX_QUESTION_CHARS ? undefined : { mode: "form", message, requestedSchema: FORM };
}

/** Declining denies. A dismissal, or anything that is not one of the choices, decides nothing. */
export function answerOf(response: unknown, principal: string): Answer | undefined {
  const view = inputResponse({ response }, "response");
  if (view.kind !== "elicit" || view.action === "cancel") return undefined;
  const by = `${principal} (MCP elicitation)`;
  if (view.action === "decline") return { decision: "deny", by };
  const { decision, reason } = view.content ?? {};
  if (typeof decision !== "string" || !Object.hasOwn(CHOICES, decision)) return undefined;
  const why = typeof reason === "string" ? reason.trim().slice(0, MAX_REASON_CHARS).toWellFormed() : "";
  return { decision: decision as Decision, by, ...(why !== "" && { reason: why }) };
}
