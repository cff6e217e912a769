import { type Static, Type } from "typebox";
import { Approval } from "./approvals.ts";
import { ErrorInfo } from "./errors.ts";

export const OutputItem = Type.Union([
  Type.Object({
    type: Type.Literal("text"),
    text: Type.String(),
    level: Type.Optional(Type.Enum(["warn", "error"])),
  }),
  Type.Object({ type: Type.Literal("json"), value: Type.Unknown() }),
]);
export type OutputItem = Static<typeof OutputItem>;

export const PendingCall = Type.Object({ callId: Type.String(), tool: Type.String(), input: Type.Unknown() });
export type PendingCall = Static<typeof PendingCall>;

/** A write that was dispatched. */
export const Effect = Type.Object({ ...PendingCall.properties, status: Type.Enum(["done", "failed", "unknown"]) });
export type Effect = Static<typeof Effect>;

const common = { executionId: Type.String(), runId: Type.String(), output: Type.Array(OutputItem) };

export const CompletedResult = Type.Object({
  status: Type.Literal("completed"),
  ...common,
  value: Type.Unknown(),
  truncated: Type.Optional(Type.Literal(true, { description: "The value or the output was cut to fit." })),
});
export type CompletedResult = Static<typeof CompletedResult>;

export const WaitingResult = Type.Object({
  status: Type.Literal("waiting"),
  ...common,
  reason: Type.Enum(["approval", "pending_tools", "yield", "outcome_unknown"]),
  approvals: Type.Array(Approval),
  pendingCalls: Type.Array(PendingCall, { description: "With `outcome_unknown`, only the calls to resolve." }),
  parked: Type.Optional(Type.String({ description: "Why no kernel can continue the execution for now." })),
});
export type WaitingResult = Static<typeof WaitingResult>;

export const FailedResult = Type.Object({
  status: Type.Literal("failed"),
  ...common,
  error: ErrorInfo,
  effects: Type.Array(Effect),
});
export type FailedResult = Static<typeof FailedResult>;

export const ExecResult = Type.Union([CompletedResult, WaitingResult, FailedResult]);
export type ExecResult = Static<typeof ExecResult>;
export type FinalResult = CompletedResult | FailedResult;
