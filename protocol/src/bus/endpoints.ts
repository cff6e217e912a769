import { type Static, type TProperties, type TSchema, Type } from "typebox";
import { Approval, Decision, DecisionResult, Grant, Resolution, Strike, UnknownCall } from "../approvals.ts";
import { ExecResult } from "../results.ts";
import { Run, RunState } from "../runs.ts";

/** Permissions are given by area. A subject in `caller` ends in the principal. */
export type Area = "caller" | "approvals" | "runs";

interface Endpoint<Request extends TProperties, Value extends TSchema> {
  area: Area;
  summary: string;
  request: Type.TObject<Request>;
  value: Value;
}

function endpoint<const Request extends TProperties, Value extends TSchema>(
  area: Area,
  summary: string,
  request: Request,
  value: Value,
): Endpoint<Request, Value> {
  // A misspelt `sessionId` must not fall back to the default session.
  return { area, summary, request: Type.Object(request, { additionalProperties: false }), value };
}

function optionalId(description: string): Type.TOptional<Type.TString> {
  return Type.Optional(Type.String({ minLength: 1, maxLength: 512, description }));
}

const id = Type.String({ minLength: 1, maxLength: 2048 });
const caller = {
  sessionId: optionalId('"default" when left out.'),
  principal: optionalId("Ignored. The subject names the principal."),
};
const owner = { principal: optionalId("Only of this principal."), sessionId: optionalId("Only in this session.") };
const inRun = {
  ...owner,
  runId: optionalId("Only in this run."),
  callId: Type.Optional(Type.String({ minLength: 1, maxLength: 2048, description: "Only this call." })),
};
const by = optionalId('Who decided, in the sender\'s own words. "nats" when left out.');
const decision = {
  decision: Decision,
  by,
  reason: Type.Optional(Type.String({ maxLength: 4000, description: "With `deny`, the script's error carries it." })),
  strike: Type.Optional(Strike),
  ...owner,
};

/** What a kernel answers, by subject without the prefix. */
export const ENDPOINTS = {
  exec: endpoint(
    "caller",
    "Run a script.",
    {
      code: Type.String(),
      ...caller,
      runId: optionalId("The run to add the execution to. It is made if it does not exist."),
      idempotencyKey: optionalId("Within a session, a repeated key gives the first execution's result."),
      preview: Type.Optional(Type.Boolean({ description: "Make no write until their plan is approved." })),
      repairs: Type.Optional({ ...id, description: "The failed execution whose writes are not to be repeated." }),
    },
    ExecResult,
  ),
  wait: endpoint("caller", "Wait for an execution.", { executionId: id, ...caller }, ExecResult),
  cancel: endpoint("caller", "Cancel an execution.", { executionId: id, ...caller }, ExecResult),
  "approvals.list": endpoint("approvals", "List open approvals.", inRun, Type.Array(Approval)),
  "approvals.decide": endpoint("approvals", "Decide. The first decision wins.", { id, ...decision }, DecisionResult),
  "approvals.decide-many": endpoint(
    "approvals",
    "Decide several approvals. If any is not found, none is decided.",
    { ids: Type.Array(id), ...decision },
    Type.Array(DecisionResult),
  ),
  "approvals.unresolved": endpoint("approvals", "List writes of unknown outcome.", inRun, Type.Array(UnknownCall)),
  "approvals.resolve": endpoint(
    "approvals",
    "Say what became of a write of unknown outcome.",
    { callId: id, ...Resolution.properties, by, ...owner },
    Type.Null(),
  ),
  "approvals.grants": endpoint(
    "approvals",
    "List what is allowed forever.",
    { principal: owner.principal },
    Type.Array(Grant),
  ),
  "approvals.revoke": endpoint("approvals", "Remove a grant. False if there was none.", { id }, Type.Boolean()),
  "runs.list": endpoint(
    "runs",
    "List runs, newest first.",
    {
      ...owner,
      state: Type.Optional(RunState),
      limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10_000, description: "100 when left out." })),
      before: optionalId("The id of the last run of the previous page."),
    },
    Type.Array(Run),
  ),
  "runs.get": endpoint("runs", "Get a run, or null.", { runId: id }, Type.Union([Run, Type.Null()])),
};

export type EndpointName = keyof typeof ENDPOINTS;
export type RequestOf<Name extends EndpointName> = Static<(typeof ENDPOINTS)[Name]["request"]>;
export type ValueOf<Name extends EndpointName> = Static<(typeof ENDPOINTS)[Name]["value"]>;

export const ENDPOINT_NAMES = Object.keys(ENDPOINTS) as EndpointName[];

export const ErrorReply = Type.Object({
  ok: Type.Literal(false),
  error: Type.Object({ code: Type.String(), message: Type.String() }),
});
export type Reply<Value = unknown> = { ok: true; value: Value } | Static<typeof ErrorReply>;

export function replySchema(name: EndpointName): TSchema {
  return Type.Union([Type.Object({ ok: Type.Literal(true), value: ENDPOINTS[name].value }), ErrorReply]);
}
