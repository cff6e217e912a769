// All that the page can ask. Its holder is the operator, so no request is limited to one user.
import { type PluginContext, PosternError, Type } from "@postern/kernel";
import { Decision, Resolution, RunState } from "@postern/protocol";
import { defineRequest } from "./api.ts";
import { readArtifact } from "./artifacts.ts";
import { listChats, say, whyNoChat } from "./chats.ts";
import { waitingCall } from "./overview.ts";
import { startScript } from "./scripts.ts";

const BY = "console";
const RUNS_PAGE = 100;
const FIRST_CALLS = 20;

const text = Type.String();
const optionalText = Type.Optional(text);

export type Requests = ReturnType<typeof requestsOf>;

function existing<Value>(value: Value | undefined, message: string): Value {
  if (value === undefined) throw new PosternError("not_found", message);
  return value;
}

/** Its type is left to inference, which is how the page learns each request's params and reply. */
export function requestsOf(ctx: PluginContext) {
  const { kernel } = ctx;
  const { approvals, executions, runs } = kernel;
  const execution = async (id: string, lines = false) =>
    existing(await executions.get(id, { lines }), "There is no such execution. Its run may have been pruned.");
  /** Finding a call's line replays its script, which finds those of all its calls. The next item is often one of them. */
  let placed: { code: string | undefined; lines: Map<string, number | undefined> } | undefined;

  return {
    features: defineRequest({}, async () => {
      const { execOptions } = kernel.inspect();
      return {
        preview: execOptions.includes("preview"),
        repair: execOptions.includes("repairs"),
        noChat: whyNoChat(ctx),
      };
    }),

    runs: defineRequest({ state: Type.Optional(RunState), before: optionalText }, async (filter) => {
      const page = await runs.list({ ...filter, limit: RUNS_PAGE });
      return { runs: page, more: page.length === RUNS_PAGE };
    }),
    run: defineRequest({ runId: text }, async ({ runId }) =>
      existing(await runs.get(runId), "There is no such run. It may have been pruned."),
    ),
    tools: defineRequest({ runId: text }, async ({ runId }) => {
      const first = await kernel.events.list({ runId, type: "tool_call_started", limit: FIRST_CALLS });
      return [...new Set(first.flatMap((event) => (event.type === "tool_call_started" ? event.payload.tool : [])))];
    }),
    stop: defineRequest({ runId: text }, ({ runId }) => runs.move(runId, "failed", "Stopped from the console.")),

    item: defineRequest({ id: text }, async ({ id }) =>
      existing(await waitingCall(kernel, id), "This no longer waits."),
    ),
    decide: defineRequest(
      {
        ids: Type.Array(text),
        decision: Decision,
        reason: optionalText,
        strike: Type.Optional(Type.Array(Type.Integer())),
      },
      async ({ ids, decision, ...options }) => {
        const results = await approvals.decideMany(ids, decision, { ...options, by: BY });
        return {
          applied: results.filter(({ applied }) => applied).length,
          late: results.find(({ applied }) => !applied),
        };
      },
    ),
    resolve: defineRequest({ callId: text, resolution: Resolution }, ({ callId, resolution }) =>
      approvals.resolve(callId, { ...resolution, by: BY }),
    ),

    script: defineRequest({ executionId: text, callId: text }, async ({ executionId, callId }) => {
      if (placed?.lines.get(callId) === undefined) {
        const { code, calls } = await execution(executionId, true);
        placed = { code, lines: new Map(calls.map((call) => [call.callId, call.line])) };
      }
      return { code: placed.code, line: placed.lines.get(callId) };
    }),
    execution: defineRequest({ executionId: text }, async ({ executionId }) => {
      const { code, result } = await execution(executionId);
      return { code, result };
    }),
    exec: defineRequest({ code: text, preview: Type.Optional(Type.Boolean()), repairs: optionalText }, (request) =>
      startScript(kernel, request),
    ),
    declarations: defineRequest({}, async () => (await kernel.describe({ sessionId: BY })).declarations),

    artifact: defineRequest({ uri: text }, async ({ uri }) => (await readArtifact(ctx, uri)).toString("base64")),
    chats: defineRequest({}, () => listChats(ctx)),
    say: defineRequest({ chatId: text, messageId: text, text }, (message) => say(ctx, message)),
  };
}
