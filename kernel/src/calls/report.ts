import { type ErrorInfo, fit, type Json, normalize, type Run } from "@postern/protocol";
import type { ResultText } from "@postern/sandbox";
import { callReference } from "../approvals/records.ts";
import { unknownOutcome } from "../approvals/unknown-outcomes.ts";
import type { Tool } from "../catalog/tool.ts";
import type { CallIdentity, ToolCall } from "../catalog/types.ts";
import { type Draft, rawDraft } from "../events/drafts.ts";
import { NO_NAMES, PREVIEW_BYTES, type Secrets } from "../events/secrets.ts";
import type { Admitted, Settled, Withheld } from "../journal/entries.ts";
import type { CallState, ExecutionState } from "../journal/state.ts";
import type { CallResult } from "../plugins/types.ts";
import type { CallContext } from "./context.ts";
import { callInfo, type Input, isBuiltIn, toolNameOf } from "./input.ts";

const MAX_MESSAGE_BYTES = 8 * 1024;

export function shownError({ data: _, ...error }: ErrorInfo, secrets: Secrets): ErrorInfo {
  return { ...error, message: secrets.redact(error.message, NO_NAMES) as string };
}

/** Whether a call has had its `tool_call_started`. A rehearsed write has none, unless it fails. */
export function hasStarted({ rehearsing }: ExecutionState, { admitted }: CallState): boolean {
  return admitted !== undefined && !(rehearsing && admitted.effect === "write");
}

/** Writes down what becomes of one call: its journal entries, its events, and what observers are told. */
export class CallReport implements Pick<ToolCall, "emit" | "annotate" | "rehearsal"> {
  readonly identity: CallIdentity;
  /** The kernel's part of the finished event's metadata. */
  readonly metadata: Record<string, Json | undefined> = {};
  readonly rehearsal: boolean;
  tool: Tool | undefined;
  input: Input | undefined;
  readonly #context: CallContext;
  readonly #call: CallState;
  #annotations: Record<string, Json> | undefined;
  #started: boolean;
  #referenceText: string | undefined;

  constructor(context: CallContext, call: CallState) {
    const { principal, sessionId, runId } = context.caller;
    const { state } = context;
    this.identity = { principal, sessionId, runId, executionId: state.id, callId: state.callId(call) };
    this.#context = context;
    this.#call = call;
    this.rehearsal = state.rehearsing;
    this.#started = hasStarted(state, call);
  }

  readonly emit = (type: string, payload: unknown): void => {
    const { core, log, state, secrets } = this.#context;
    const stamp = callReference(state, this.#call);
    const event = core.eventTypes.draft(type, payload, secrets, stamp, this.tool?.secretNames);
    if (this.#context.driving) core.feed.publish(log, event);
    else core.logger().warn({ ...stamp, type }, "An event came after its execution had ended, and was dropped.");
  };

  readonly annotate = (metadata: Record<string, unknown>): void => {
    this.#annotations = { ...this.#annotations, ...(normalize(metadata, "metadata") as Record<string, Json>) };
  };

  inputPreview(): string {
    const { input, tool } = this;
    // The arguments of an unknown tool, or unmapped ones, have no schema to say which of them are secret.
    return input && tool && !tool.handle.internal
      ? this.#context.secrets.preview(input.value, input.text, tool.secrets.input)
      : "null";
  }

  admitted(): void {
    const { name, fingerprint, handle } = this.tool as Tool;
    const { text } = this.input as Input;
    const { index, args } = this.#call;
    const entry: Admitted = { type: "admitted", call: index, tool: name, effect: handle.effect, fingerprint };
    if (text !== args) entry.input = text;
    if (handle.internal) entry.internal = true;
    const events = this.rehearsal && handle.effect === "write" ? [] : this.#start();
    this.#context.record({ entries: [{ ...entry, execution: this.identity.executionId }], events });
  }

  withheld(why: Omit<Withheld, "shown" | "risk">): void {
    const withheld = { ...why, risk: (this.tool as Tool).risk, shown: JSON.parse(this.inputPreview()) };
    this.metadata.withheld = true;
    this.#finish({ ok: true, text: "null", withheld }, `"output":null,"error":null`);
  }

  succeeded(output: Input & ResultText, effect?: Settled["effect"]): void {
    const preview =
      this.tool && !this.tool.handle.internal
        ? this.#context.secrets.preview(output.value, output.text, this.tool.secrets.output)
        : "null";
    this.#finish({ ok: true, text: output.text, bytes: output.bytes, effect }, `"output":${preview},"error":null`);
  }

  failed(whole: ErrorInfo, effect?: Settled["effect"]): void {
    const started = this.#start();
    if (started.length > 0) this.#context.record({ events: started });
    const error = { ...whole, message: fit(whole.message, MAX_MESSAGE_BYTES) as string };
    const shown = JSON.stringify(shownError(error, this.#context.secrets));
    this.#finish({ ok: false, text: JSON.stringify(error), effect }, `"output":null,"error":${shown}`);
  }

  unknown(why: string): void {
    const { log, state, secrets } = this.#context;
    this.#context.record(unknownOutcome(log.run as Run, state, this.#call, secrets.redact(why, NO_NAMES) as string));
    log.commitNow();
  }

  /** What the kernel answers itself is no tool call, and has no events. */
  #start(): Draft[] {
    if (this.#started || isBuiltIn(this.#call.route)) return [];
    this.#started = true;
    return [rawDraft("tool_call_started", `{${this.#reference()},"input":${this.inputPreview()}}`)];
  }

  #finish({ ok, text, bytes, effect, withheld }: Omit<Settled, "type" | "call">, fields: string): void {
    const { core, secrets } = this.#context;
    const { identity, tool, input } = this;
    const entry = {
      type: "outcome",
      execution: identity.executionId,
      call: this.#call.index,
      ok,
      text,
      bytes,
      effect,
      withheld,
    } as const;
    const notes =
      this.#annotations && secrets.redact(this.#annotations, tool?.secretNames ?? NO_NAMES, 4 * PREVIEW_BYTES);
    const metadata = JSON.stringify(notes ? { ...(notes as object), ...this.metadata } : this.metadata);
    const payload = `{${this.#reference()},"result":{"ok":${ok},${fields},"metadata":${metadata}}}`;
    this.#context.record({ entries: [entry], events: this.#started ? [rawDraft("tool_call_finished", payload)] : [] });
    if (effect !== undefined) this.#context.log.commitNow();
    if (tool === undefined || core.hooks.lists.afterCall.length === 0 || !this.#started || withheld) return;
    const result = (): CallResult => (ok ? { ok, output: JSON.parse(text) } : { ok, error: JSON.parse(text) });
    core.hooks.observe("afterCall", () => [callInfo(identity, tool, input?.value), result()]);
  }

  #reference(): string {
    const { executionId, callId } = this.identity;
    this.#referenceText ??= JSON.stringify({
      executionId,
      callId,
      tool: toolNameOf(this.#call.route).slice(0, 128),
    }).slice(1, -1);
    return this.#referenceText;
  }
}
