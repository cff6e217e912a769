import { PosternError } from "@postern/kernel";
import type { ChatErrorCode, OutgoingFrame } from "@postern/protocol/chat";

export type Problem = Pick<OutgoingFrame<"error">, "code" | "message" | "details">;

/** Becomes an `error` frame as it is. */
export class ChatError extends Error {
  override readonly name = "ChatError";
  readonly problem: Problem;

  constructor(code: ChatErrorCode, message: string, details?: Problem["details"]) {
    super(message);
    this.problem = { code, message, ...(details && { details }) };
  }
}

const SHOWN = new Set(["invalid_input", "not_found", "conflict", "limit_exceeded"]);
const PASSING = new Set(["closed", "storage_error"]);

/** What a surface may be told. Any other error could hold the host's paths or addresses, and is only logged. */
export function problemOf(error: unknown, log: (error: unknown) => void): Problem {
  if (error instanceof ChatError) return error.problem;
  const code = error instanceof PosternError ? error.code : "";
  if (SHOWN.has(code)) return { code, message: (error as Error).message };
  if (code === "invalid_config")
    return { code: "no_model", message: `No model is set up. ${(error as Error).message}` };
  if (code !== "closed") log(error);
  return PASSING.has(code)
    ? { code: "unavailable", message: "The server cannot take this now. Send it again." }
    : { code: "internal_error", message: "The server failed. Its log has the cause." };
}
