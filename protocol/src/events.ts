import { type Static, type TProperties, Type } from "typebox";
import { Attempt, Decision, DecisionRecord, Resolution, Risk } from "./approvals.ts";
import { ErrorInfo } from "./errors.ts";
import { RunProgress, RunSettings, RunState } from "./runs.ts";

export const EVENT_VERSION = 1;

export const Channel = Type.Enum(["chat", "automation", "tool", "artifact", "toast", "error"]);
export type Channel = Static<typeof Channel>;

const text = Type.String();
const optionalText = Type.Optional(text);
const optionalValue = Type.Optional(Type.Unknown());
const call = { executionId: text, callId: text, tool: text };
const actions = Type.Array(Type.Object({ tool: text, args: optionalValue, reason: optionalText }));

function on<const C extends Channel, const P extends TProperties>(
  channel: C,
  payload: P,
): { channel: C; payload: Type.TObject<P> } {
  return { channel, payload: Type.Object(payload) };
}

/** What only the kernel may say, because subscribers and `reduceRun` rely on it. */
export const KERNEL_EVENTS = {
  run_started: on("automation", RunSettings.properties),
  run_state_changed: on("automation", { from: RunState, to: RunState, reason: optionalText }),
  run_updated: on("automation", { ...Type.Partial(RunProgress).properties, tools: RunSettings.properties.tools }),
  execution_started: on("automation", { executionId: text, kind: Type.Enum(["script", "call"]) }),
  execution_finished: on("automation", {
    executionId: text,
    status: Type.Enum(["completed", "failed"]),
    error: Type.Optional(ErrorInfo),
  }),
  tool_call_started: on("tool", { ...call, input: optionalValue }),
  tool_call_finished: on("tool", {
    ...call,
    result: Type.Object({
      ok: Type.Boolean(),
      output: Type.Unknown(),
      error: Type.Union([ErrorInfo, Type.Null()]),
      metadata: Type.Object({
        durationMs: Type.Optional(Type.Number()),
        decision: Type.Optional(Decision),
        grantId: optionalText,
        resolved: Type.Optional(Resolution.properties.outcome),
        answeredBy: optionalText,
        withheld: Type.Optional(
          Type.Literal(true, { description: "A rehearsal left the read out, since it would ask." }),
        ),
      }),
    }),
  }),
  tool_approval_requested: on("tool", {
    ...call,
    approvalId: text,
    input: Type.Unknown(),
    risk: Risk,
    summary: text,
    expiresAt: text,
  }),
  tool_approval_decided: on("tool", { ...call, approvalId: text, ...DecisionRecord.properties }),
  tool_outcome_unknown: on("tool", { ...call, attempt: Attempt, reason: text }),
  tool_outcome_resolved: on("tool", { ...call, outcome: Resolution.properties.outcome, by: text }),
};

/** What plugins and tools may emit. A payload may hold more fields than these. */
export const PLUGIN_EVENTS = {
  chat_user: on("chat", { text }),
  chat_assistant: on("chat", { text }),
  observe_snapshot: on("automation", { summary: text, target: optionalText, data: optionalValue }),
  intent_trace: on("automation", { intent: text }),
  preview_plan: on("automation", { plan: Type.Array(Type.Object({ tool: text, input: Type.Unknown() })) }),
  action_batch: on("automation", { actions }),
  action_result: on("automation", { tool: text, ok: Type.Boolean(), output: optionalValue, error: optionalText }),
  verification: on("automation", {
    passed: Type.Boolean(),
    expected: optionalValue,
    observed: optionalValue,
    message: optionalText,
  }),
  action_directive: on("automation", { intent: text, risk_level: text, actions }),
  task_completed: on("automation", { summary: optionalText }),
  tool_summary: on("tool", { summary: text }),
  tool_details: on("tool", { details: Type.Unknown() }),
  artifact: on("artifact", { name: text, uri: optionalText, mimeType: optionalText }),
  todo_update: on("artifact", { items: Type.Array(Type.Object({ text, done: Type.Boolean() })) }),
  toast: on("toast", { level: Type.Enum(["info", "success", "warning", "error"]), message: text }),
  error: on("error", { code: optionalText, message: text }),
};

type BuiltIn = typeof KERNEL_EVENTS & typeof PLUGIN_EVENTS;

/** The payload of each event type. A plugin that registers a type adds it here, by declaration merging. */
export interface EventPayloads extends BuiltInPayloads {}
type BuiltInPayloads = { [T in keyof BuiltIn]: Static<BuiltIn[T]["payload"]> };

export type KernelEventType = keyof typeof KERNEL_EVENTS;

export const EventEnvelope = Type.Object({
  version: Type.Literal(EVENT_VERSION),
  id: Type.String({ description: "Unique, and the same on every delivery." }),
  seq: Type.Integer({ description: "Counts from 1, without gaps, within a run." }),
  cursor: Type.Integer({ description: "Orders events across runs. It may skip numbers." }),
  type: Type.String(),
  channel: Channel,
  timestamp: Type.String({ format: "date-time" }),
  principal: Type.String(),
  sessionId: Type.String(),
  runId: Type.String(),
  payload: Type.Unknown(),
});
export type EventEnvelope = Static<typeof EventEnvelope>;

type StoredType = Exclude<keyof EventPayloads, "toast">;

/** A stored event, narrowed by its `type`. */
export type PosternEvent = { [T in StoredType]: EventEnvelope & { type: T; payload: EventPayloads[T] } }[StoredType];

/** Delivered live and never stored, so it has no `seq` and no `cursor`. */
export type Toast = Omit<EventEnvelope, "seq" | "cursor"> & {
  type: "toast";
  payload: EventPayloads["toast"];
  seq?: undefined;
  cursor?: undefined;
};
