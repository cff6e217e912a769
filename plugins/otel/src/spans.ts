// From a finished run's events to its spans. Only names, ids, codes and times are taken from an event.
import { type Attributes, ROOT_CONTEXT, type Span, SpanStatusCode, type Tracer, trace } from "@opentelemetry/api";
import type { EventPayloads, PosternEvent } from "@postern/kernel";
import { errorType, type Instruments } from "./metrics.ts";

interface OpenSpan {
  span: Span;
  startedAt: Date;
}

/** `events` runs from the start of the run, or from where it was opened again, to its end. */
export function recordTrace(tracer: Tracer, instruments: Instruments, events: readonly PosternEvent[]): void {
  const [first] = events;
  if (first === undefined) return;
  const executions = new Map<string, OpenSpan>();
  const calls = new Map<string, OpenSpan & { askedAt?: Date }>();

  function start(name: string, at: Date, attributes: Attributes, parent?: OpenSpan): OpenSpan {
    const context = parent ? trace.setSpan(ROOT_CONTEXT, parent.span) : ROOT_CONTEXT;
    return { span: tracer.startSpan(name, { startTime: at, attributes }, context), startedAt: at };
  }

  const run = start("postern.run", new Date(first.timestamp), {
    "postern.run.id": first.runId,
    "postern.session.id": first.sessionId,
    "postern.principal": first.principal,
  });
  let state = "";
  let at = run.startedAt;

  for (const event of events) {
    // A decision's time comes from another process, and clocks can be set back.
    at = new Date(Math.max(at.getTime(), Date.parse(event.timestamp)));
    switch (event.type) {
      case "run_started":
        run.span.setAttribute("postern.run.mode", event.payload.mode);
        break;
      case "run_state_changed":
        state = event.payload.to;
        run.span.addEvent(event.type, { "postern.run.state": state }, at);
        break;
      case "execution_started": {
        const { executionId, kind } = event.payload;
        const attributes = { "postern.execution.id": executionId, "postern.execution.kind": kind };
        executions.set(executionId, start("postern.execution", at, attributes, run));
        break;
      }
      case "execution_finished": {
        const { executionId, error } = event.payload;
        const execution = executions.get(executionId);
        if (execution) instruments.executionDuration.record(end(execution, at, error?.code), errorType(error?.code));
        break;
      }
      case "tool_call_started": {
        const { executionId, callId } = event.payload;
        const attributes = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.call.id": callId };
        if (!calls.has(callId)) calls.set(callId, start("execute_tool", at, attributes, executions.get(executionId)));
        break;
      }
      case "tool_approval_requested":
      case "tool_outcome_unknown":
      case "tool_outcome_resolved": {
        const call = calls.get(event.payload.callId);
        if (call && event.type === "tool_approval_requested") call.askedAt = at;
        call?.span.addEvent(event.type, at);
        break;
      }
      case "tool_approval_decided": {
        const call = calls.get(event.payload.callId);
        const decision = { "postern.approval.decision": event.payload.expired ? "expired" : event.payload.decision };
        call?.span.setAttributes(decision).addEvent(event.type, decision, at);
        if (call?.askedAt) instruments.approvalWait.record(seconds(call.askedAt, at), decision);
        break;
      }
      case "tool_call_finished": {
        const call = calls.get(event.payload.callId);
        if (call) endCall(call, at, event.payload, instruments);
        calls.delete(event.payload.callId);
        break;
      }
    }
  }
  for (const call of calls.values()) end(call, at, "cancelled");
  const outcome = { "postern.run.state": state };
  run.span.setAttributes(outcome);
  instruments.runDuration.record(end(run, at, state === "failed" ? "failed" : undefined), outcome);
}

function endCall(
  call: OpenSpan,
  at: Date,
  payload: EventPayloads["tool_call_finished"],
  instruments: Instruments,
): void {
  const { error, metadata } = payload.result;
  // A model can put anything in the name of a tool that does not exist.
  const named = error?.code === "not_found" ? {} : { "gen_ai.tool.name": payload.tool };
  if ("gen_ai.tool.name" in named) call.span.setAttributes(named).updateName(`execute_tool ${payload.tool}`);
  if (metadata.durationMs !== undefined) {
    call.span.setAttribute("postern.call.tool_ms", metadata.durationMs);
    instruments.callDuration.record(metadata.durationMs / 1000, { ...named, ...errorType(error?.code) });
  }
  end(call, at, error?.code);
}

/** Gives the duration in seconds. An error's message can quote any value, so only its code is kept. */
function end({ span, startedAt }: OpenSpan, at: Date, code: string | undefined): number {
  if (code !== undefined) span.setAttributes(errorType(code)).setStatus({ code: SpanStatusCode.ERROR, message: code });
  span.end(at);
  return seconds(startedAt, at);
}

function seconds(from: Date, to: Date): number {
  return (to.getTime() - from.getTime()) / 1000;
}
