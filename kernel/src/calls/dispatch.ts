import { type ErrorInfo, fit, type Json, messageOf, normalize, ToolError } from "@postern/protocol";
import type { Tool } from "../catalog/tool.ts";
import type { CallIdentity, ToolCall } from "../catalog/types.ts";

const MAX_ERROR_DATA_BYTES = 8 * 1024;

type Reporting = Pick<ToolCall, "emit" | "annotate" | "rehearsal">;

export type Attempt =
  | { kind: "returned"; value: unknown }
  | { kind: "threw"; error: ErrorInfo }
  /** It was aborted, or it said itself that it does not know what happened. */
  | { kind: "uncertain"; error: ErrorInfo };

/** Making a signal costs more than the rest of a call, and few tools read it. It is an own field, so a spread keeps it. */
class RunningCall implements ToolCall {
  static readonly #lazySignal: PropertyDescriptor = {
    enumerable: true,
    get(this: RunningCall): AbortSignal {
      return this.#signal();
    },
  };
  readonly principal: string;
  readonly sessionId: string;
  readonly runId: string;
  readonly executionId: string;
  readonly callId: string;
  readonly rehearsal: boolean;
  readonly emit: ToolCall["emit"];
  readonly annotate: ToolCall["annotate"];
  declare readonly signal: AbortSignal;
  readonly #signal: () => AbortSignal;

  constructor(identity: CallIdentity, reporting: Reporting, signal: () => AbortSignal) {
    this.principal = identity.principal;
    this.sessionId = identity.sessionId;
    this.runId = identity.runId;
    this.executionId = identity.executionId;
    this.callId = identity.callId;
    this.rehearsal = reporting.rehearsal;
    this.emit = reporting.emit;
    this.annotate = reporting.annotate;
    this.#signal = signal;
    Object.defineProperty(this, "signal", RunningCall.#lazySignal);
  }
}

/** One run of a tool's `execute`. It always ends, even if the tool ignores its signal. */
export class Dispatch {
  readonly attempt: Promise<Attempt>;
  /** Held as part of the driver's `specimen`. */
  readonly call: ToolCall;
  #resolve!: (attempt: Attempt) => void;
  #controller: AbortController | undefined;
  #abortedWith: ErrorInfo | undefined;
  #timer: NodeJS.Timeout | undefined;
  #ended = false;
  readonly #tool: Tool;

  constructor(tool: Tool, input: Json, identity: CallIdentity, reporting: Reporting, timeoutMs: number) {
    this.#tool = tool;
    this.attempt = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    tool.owner.calls.add(this.attempt);
    const signal = (): AbortSignal => this.#control().signal;
    this.call = new RunningCall(identity, reporting, signal);
    try {
      const value: unknown = tool.definition.execute(input, this.call);
      if (typeof (value as Promise<unknown> | undefined)?.then === "function")
        this.#await(value as Promise<unknown>, timeoutMs);
      else this.#end({ kind: "returned", value });
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Signals the tool, and waits `graceMs` for it to succeed all the same. */
  abort(error: ErrorInfo, graceMs: number): void {
    if (this.#ended || this.#abortedWith !== undefined) return;
    this.#abortedWith = error;
    clearTimeout(this.#timer);
    this.#control().abort(new DOMException(error.message, error.code === "timeout" ? "TimeoutError" : "AbortError"));
    if (graceMs === 0) this.#end({ kind: "uncertain", error });
    else this.#timer = setTimeout(() => this.#end({ kind: "uncertain", error }), graceMs);
  }

  #control(): AbortController {
    this.#controller ??= new AbortController();
    return this.#controller;
  }

  #await(promise: Promise<unknown>, timeoutMs: number): void {
    Promise.resolve(promise).then(
      (value) => this.#end({ kind: "returned", value }),
      (error: unknown) => this.#fail(error),
    );
    // A promise that has settled already is seen first, and needs no timer.
    void Promise.resolve().then(() => this.#limit(timeoutMs));
  }

  #limit(timeoutMs: number): void {
    if (this.#ended || this.#abortedWith !== undefined) return;
    const message = `${this.#tool.name} did not answer within ${timeoutMs} ms (toolTimeoutMs), and may still be running.`;
    this.#timer = setTimeout(() => this.abort({ code: "timeout", message }, 0), timeoutMs);
  }

  /** A tool that throws after its signal aborted may have been stopped half way. */
  #fail(thrown: unknown): void {
    const message = messageOf(thrown);
    const saysUnknown = (thrown as { code?: unknown } | undefined)?.code === "outcome_unknown";
    const error: ErrorInfo = { code: "tool_error", message };
    if (thrown instanceof ToolError) Object.assign(error, detailsOf(thrown));
    this.#end({ kind: saysUnknown || this.#abortedWith ? "uncertain" : "threw", error: this.#abortedWith ?? error });
  }

  #end(attempt: Attempt): void {
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#tool.owner.calls.delete(this.attempt);
    this.#resolve(attempt);
  }
}

function detailsOf({ status, data }: ToolError): Pick<ErrorInfo, "status" | "data"> {
  try {
    return { status, data: data === undefined ? undefined : fit(normalize(data, "data"), MAX_ERROR_DATA_BYTES) };
  } catch (error) {
    return { status, data: messageOf(error) };
  }
}
