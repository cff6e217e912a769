// What happens when a call must ask: a grant may answer, or else an approval is opened.
import { type Json, messageOf, normalize, type Run } from "@postern/protocol";
import { stringify } from "safe-stable-stringify";
import { approvalOf, callReference, OPEN_APPROVALS } from "../approvals/records.ts";
import type { Tool } from "../catalog/tool.ts";
import type { CallInfo } from "../catalog/types.ts";
import { draft } from "../events/drafts.ts";
import type { Secrets } from "../events/secrets.ts";
import type { Asked } from "../journal/entries.ts";
import { actionDigest, digest } from "../journal/ids.ts";
import type { CallState } from "../journal/state.ts";
import { inTime } from "../plugins/hooks.ts";
import type { CallContext } from "./context.ts";
import { denied } from "./verdict.ts";

const MAX_SUMMARY_CHARS = 200;

export interface Action {
  action: string;
  dependsOn: Json | undefined;
  /** Names the action together with all that a grant for it is bound to. */
  grantId: string;
}

export async function actionOf({ core }: CallContext, tool: Tool, call: CallInfo): Promise<Action> {
  let dependsOn: Json | undefined;
  try {
    const { definition } = tool;
    if (definition.dependsOn)
      dependsOn = normalize(await inTime(definition.dependsOn(call), core.limits.hookTimeoutMs), "dependsOn");
  } catch (error) {
    throw denied(tool.name, messageOf(error));
  }
  const action = actionDigest(tool.name, call.input);
  return {
    action,
    dependsOn,
    grantId: digest(stringify([call.principal, tool.fingerprint, action, dependsOn]) as string),
  };
}

export function openApproval(
  context: CallContext,
  call: CallState,
  tool: Tool,
  input: { value: Json; preview: string },
  { action, dependsOn, grantId }: Action,
  reason: string | undefined,
): void {
  const summary = summaryOf(context, tool, input.value, input.preview);
  const optional = { ...(dependsOn !== undefined && { dependsOn }), ...(reason !== undefined && { reason }) };
  const request = { action, risk: tool.risk, summary, ...optional };
  recordQuestion(context, call, { request, grantId, plugin: tool.handle.plugin }, input.preview);
}

/** `preview` is the input as its event shows it. */
export function recordQuestion(
  context: CallContext,
  call: CallState,
  asked: Pick<Asked, "grantId" | "plugin"> & { request: Omit<Asked["request"], "requestedAt" | "expiresAt"> },
  preview: string,
): void {
  const { core, log, state } = context;
  const requestedAt = new Date().toISOString();
  const expiresAt = new Date(Date.now() + core.limits.approvalTtlMs).toISOString();
  const request = { ...asked.request, requestedAt, expiresAt };
  context.record({ entries: [{ type: "asked", execution: state.id, call: call.index, ...asked, request }] });
  if (!context.driving) return;

  const approval = approvalOf(log.run as Run, state, call);
  const { id: approvalId, risk, summary } = approval;
  const shown = { approvalId, input: JSON.parse(preview), risk, summary, expiresAt };
  context.record({
    events: [draft("tool_approval_requested", { ...callReference(state, call), ...shown })],
    items: [{ space: OPEN_APPROVALS, key: approvalId, runId: log.id, value: JSON.stringify(approval) }],
  });
}

function summaryOf({ core, secrets }: CallContext, tool: Tool, input: Json, preview: string): string {
  let text = `${tool.name} ${preview}`;
  try {
    // It is given the redacted input, since it may cut or reword a secret so that it no longer matches.
    text = `${tool.definition.summarize?.(secrets.hide(input, tool.secrets.input)) ?? text}`;
  } catch (error) {
    core.hooks.report(tool.handle.plugin, "summarize", error);
  }
  return oneLine(text, secrets);
}

export function oneLine(text: string, secrets: Secrets): string {
  const line = secrets
    .scrub(text.slice(0, MAX_SUMMARY_CHARS * 100))
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, " ")
    .trim();
  return line.length <= MAX_SUMMARY_CHARS ? line : `${line.slice(0, MAX_SUMMARY_CHARS - 1).toWellFormed()}…`;
}
