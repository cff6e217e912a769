import { type Static, Type } from "typebox";

export const Decision = Type.Enum(["allow_once", "allow_forever", "deny"]);
export type Decision = Static<typeof Decision>;

export const Risk = Type.Enum(["low", "medium", "high"]);
export type Risk = Static<typeof Risk>;

const call = {
  callId: Type.String(),
  principal: Type.String(),
  sessionId: Type.String(),
  runId: Type.String(),
  executionId: Type.String(),
  tool: Type.String(),
  input: Type.Unknown({ description: "Whole and unredacted: exactly what the tool is given." }),
};

const PlannedCall = Type.Object({
  tool: Type.String(),
  input: Type.Unknown(),
  reason: Type.Optional(Type.String({ description: "Why a gate would ask." })),
  dependsOn: Type.Optional(Type.Unknown()),
});

/** What a preview found. */
export const Plan = Type.Object({
  plan: Type.Array(PlannedCall, { description: "The writes that the script would make, in order." }),
  incomplete: Type.Optional(
    Type.Object(
      { reason: Type.String(), line: Type.Optional(Type.Integer()) },
      { description: "The preview stopped early, so the script may go on to writes that are not listed." },
    ),
  ),
  staleReads: Type.Optional(
    Type.Array(Type.Object({ tool: Type.String(), input: Type.Unknown(), after: Type.Integer() }), {
      description: "Reads that came `after` so many planned writes, and may give something else once those are made.",
    }),
  ),
});
export type Plan = Static<typeof Plan>;

export const Approval = Type.Object({
  id: Type.String(),
  ...call,
  action: Type.String({ description: "A digest of the tool's name and its input with keys sorted." }),
  dependsOn: Type.Optional(Type.Unknown({ description: "What else gives the action its meaning, such as a root." })),
  risk: Risk,
  summary: Type.String({ description: "One line, with secrets left out." }),
  reason: Type.Optional(Type.String({ description: "Why a gate asked." })),
  ...Type.Partial(Plan).properties,
  requestedAt: Type.String({ format: "date-time" }),
  expiresAt: Type.String({ format: "date-time" }),
});
export type Approval = Static<typeof Approval>;

export const Strike = Type.Array(Type.Integer({ minimum: 0 }), {
  description: "The lines of an allowed plan that are denied, counted from 0.",
});

export const DecisionRecord = Type.Object({
  decision: Decision,
  by: Type.String(),
  reason: Type.Optional(Type.String()),
  strike: Type.Optional(Strike),
  expired: Type.Optional(Type.Literal(true, { description: "Nobody decided in time." })),
  decidedAt: Type.String({ format: "date-time" }),
});
export type DecisionRecord = Static<typeof DecisionRecord>;

export const DecisionResult = Type.Object({
  id: Type.String(),
  applied: Type.Boolean({ description: "False when the approval was settled before: the other fields say how." }),
  ...DecisionRecord.properties,
});
export type DecisionResult = Static<typeof DecisionResult>;

export const Grant = Type.Object({
  id: Type.String(),
  principal: Type.String(),
  plugin: Type.String(),
  tool: Type.String(),
  summary: Type.String(),
  dependsOn: Type.Optional(Type.Unknown()),
  by: Type.String(),
  grantedAt: Type.String({ format: "date-time" }),
});
export type Grant = Static<typeof Grant>;

export const Attempt = Type.Integer({
  minimum: 1,
  description: "Which sending of the write is meant: 1, and one more after each `retry`.",
});

/** A write that was dispatched, and of which nobody knows whether it took effect. */
export const UnknownCall = Type.Object({ ...call, attempt: Attempt, reason: Type.String() });
export type UnknownCall = Static<typeof UnknownCall>;

export const Resolution = Type.Object(
  {
    outcome: Type.Enum(["done", "retry", "failed"]),
    attempt: Type.Optional(Attempt),
    value: Type.Optional(Type.Unknown({ description: "With `done`: what the script receives. Null if left out." })),
    message: Type.Optional(Type.String({ description: "With `failed`: the message of the script's error." })),
    by: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type Resolution = Static<typeof Resolution>;
