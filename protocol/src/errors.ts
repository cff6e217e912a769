import { type Static, Type } from "typebox";
import { isUnserializable } from "./values/normalize.ts";
import { messageOf } from "./values/thrown.ts";

/** Why a call or an execution failed. docs/scripts.md gives the meaning of each. */
export type ErrorCode =
  | "syntax_error"
  | "script_error"
  | "check_failed"
  | "opaque"
  | "invalid_input"
  | "invalid_output"
  | "tool_error"
  | "denied"
  | "stalled"
  | "unserializable"
  | "timeout"
  | "memory_limit"
  | "limit_exceeded"
  | "cancelled"
  | "not_found"
  | "replay_diverged"
  | "sandbox_lost"
  | "storage_error"
  | "plugin_error"
  | "conflict";

/** Codes that only the host's and plugins' own calls meet, as a thrown `PosternError`. */
export type HostErrorCode =
  | "invalid_config"
  | "invalid_plugin"
  | "invalid_tool"
  | "invalid_namespace"
  | "invalid_event"
  | "missing_dependency"
  | "missing_service"
  | "illegal_move"
  | "outcome_unknown"
  | "unsupported"
  | "closed";

export const ErrorInfo = Type.Object({
  code: Type.Unsafe<ErrorCode>(Type.String()),
  message: Type.String(),
  line: Type.Optional(Type.Integer({ description: "In the submitted text, from 1." })),
  column: Type.Optional(Type.Integer()),
  status: Type.Optional(Type.Number({ description: "From a `ToolError`, such as an HTTP status." })),
  data: Type.Optional(Type.Unknown({ description: "From a `ToolError`." })),
});
export type ErrorInfo = Static<typeof ErrorInfo>;

export class PosternError extends Error {
  override readonly name = "PosternError";
  readonly code: ErrorCode | HostErrorCode;

  constructor(code: ErrorCode | HostErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** A tool's failure with fields that the script's error gets too. */
export class ToolError extends Error {
  override readonly name = "ToolError";
  readonly status: number | undefined;
  readonly data: unknown;

  constructor(message: string, { status, data, ...options }: { status?: number; data?: unknown } & ErrorOptions = {}) {
    super(message, options);
    this.status = status;
    this.data = data;
  }
}

/** What was thrown, under its own code if it has one of Postern's, or else under `fallback`. */
export function errorInfoOf(thrown: unknown, fallback: ErrorCode): ErrorInfo {
  const known = thrown instanceof PosternError || isUnserializable(thrown);
  return { code: known ? (thrown.code as ErrorCode) : fallback, message: messageOf(thrown) };
}
