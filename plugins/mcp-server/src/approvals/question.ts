// What a person is asked through elicitation, and what their answer means.
import { type ClientCapabilities, type ElicitRequestFormParams, inputResponse } from "@modelcontextprotocol/server";
import type { Approval, Decision, Plan } from "@postern/kernel";
import { describePlan, escapeLine, parseLines, toVisibleJson } from "@postern/protocol";

export interface Answer {
  decision: Decision;
  by: string;
  reason?: string;
  strike?: number[];
}

/** A larger input is never cut to fit a dialog: its approval is left to the command line. */
const MAX_QUESTION_CHARS = 128 * 1024;
const MAX_REASON_CHARS = 1000;

const CHOICES: Record<Decision, string> = {
  allow_once: "Allow once",
  allow_forever: "Always allow this tool with this exact input",
  deny: "Deny",
};

type Form = ElicitRequestFormParams["requestedSchema"];

// No default, since some clients fill defaults in without asking. `enumNames` is the form that every revision reads.
function formOf(choices: Partial<typeof CHOICES>, more: Form["properties"] = {}): Form {
  return {
    type: "object",
    properties: {
      decision: { type: "string", title: "Decision", enum: Object.keys(choices), enumNames: Object.values(choices) },
      ...more,
      reason: { type: "string", title: "Reason", description: "With a denial, the script is told this." },
    },
    required: ["decision"],
  };
}

const FORM = formOf(CHOICES);
const PLAN_FORM = formOf(
  { allow_once: "Allow the plan", deny: CHOICES.deny },
  { strike: { type: "string", title: "Except", description: "Lines to deny, such as 2,5-7." } },
);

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
  const message = approval.plan
    ? `Allow this plan? (${risk} risk)\n${describePlan(approval as Plan)}`
    : `${lines.map(escapeLine).join("\n")}\nInput: ${toVisibleJson(input)}`;
  return message.length > MAX_QUESTION_CHARS
    ? undefined
    : { mode: "form", message, requestedSchema: approval.plan ? PLAN_FORM : FORM };
}

/** Declining denies. A dismissal, or anything that is not one of the choices or the plan's lines, decides nothing. */
export function answerOf(response: unknown, principal: string, planLines = 0): Answer | undefined {
  const view = inputResponse({ response }, "response");
  if (view.kind !== "elicit" || view.action === "cancel") return undefined;
  const by = `${principal} (MCP elicitation)`;
  if (view.action === "decline") return { decision: "deny", by };
  const { decision, reason, strike: named } = view.content ?? {};
  if (typeof decision !== "string" || !Object.hasOwn(CHOICES, decision)) return undefined;
  const strike = decision !== "deny" && `${named ?? ""}`.trim() !== "" && parseLines(`${named}`, planLines);
  if (strike === undefined) return undefined;
  const why = typeof reason === "string" ? reason.trim().slice(0, MAX_REASON_CHARS).toWellFormed() : "";
  return { decision: decision as Decision, by, ...(why !== "" && { reason: why }), ...(strike && { strike }) };
}
