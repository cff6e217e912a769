import type { Approval, DecisionResult, Plan, UnknownCall } from "@postern/kernel";
import { DECIDED, describePlan, escapeLine, resolveCommands, toJson, toVisibleJson } from "@postern/protocol";
import type { ConfigFlags } from "../config/load.ts";
import { commandLine } from "./command-line.ts";
import { indent, table } from "./layout.ts";

function describeCall(title: string, fields: string[][], call: Pick<UnknownCall, "input">): string {
  return `${escapeLine(title)}\n${indent(`${table(fields)}\ninput ${toVisibleJson(call.input)}`)}`;
}

/** Shows the whole input, because that is what runs. */
export function describeApproval(approval: Approval, label = "Approval"): string {
  const fields = [
    ["tool", `${approval.tool} (${approval.risk} risk)`],
    ["summary", approval.summary],
  ];
  if (approval.reason) fields.push(["reason", approval.reason]);
  if (approval.dependsOn !== undefined) fields.push(["depends on", toJson(approval.dependsOn)]);
  fields.push(
    ["execution", `${approval.executionId} (principal ${approval.principal}, session ${approval.sessionId})`],
    ["expires", approval.expiresAt],
  );
  const title = `${label} ${approval.id}`;
  if (approval.plan === undefined) return describeCall(title, fields, approval);
  return `${escapeLine(title)}\n${indent(`${table(fields)}\n${describePlan(approval as Plan)}`)}`;
}

export function describeUnknown(call: UnknownCall): string {
  const fields = [
    ["tool", call.tool],
    ["attempt", `${call.attempt}`],
    ["reason", call.reason],
  ];
  return describeCall(`Unknown outcome ${call.callId}`, fields, call);
}

export function describeDecision(result: DecisionResult): string {
  const { id, applied, decision, strike, by, reason, expired, decidedAt } = result;
  const struck = strike ? `, but for ${strike.length === 1 ? "one line" : `${strike.length} lines`}` : "";
  if (applied) return escapeLine(`${id}: ${DECIDED[decision]}${struck}.`);
  if (expired) return escapeLine(`${id}: too late. It expired at ${decidedAt}, and was denied.`);
  const why = reason ? ` (${reason})` : "";
  return escapeLine(`${id}: too late. It was already ${DECIDED[decision]} by ${by} at ${decidedAt}${why}.`);
}

export function howToDecide(flags: ConfigFlags, approvals: readonly Approval[]): string {
  const ids = approvals.map(({ id }) => id);
  const commands = ["allow", "deny"].map((verb) => commandLine(flags, "approvals", verb, ...ids));
  if (approvals.length === 1 && approvals[0]?.plan?.length) commands.splice(1, 0, `${commands[0]} --strike <lines>`);
  return `Decide with one of:\n${indent(commands.join("\n"))}`;
}

export function howToResolve(flags: ConfigFlags, call: UnknownCall): string {
  const commands = Object.values(resolveCommands(call, (...words) => commandLine(flags, ...words)));
  return `Find out whether it took effect, then say so with one of:\n${indent(commands.join("\n"))}`;
}
