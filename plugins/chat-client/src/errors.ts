import type { ChatErrorCode, OutgoingFrame } from "@postern/protocol/chat";

/** The client's own codes are in capitals. The others come from the gateway. */
export type PlatformErrorCode =
  | "PLATFORM_CONNECTION_ERROR"
  | "PLATFORM_AUTH_ERROR"
  | "PLATFORM_TIMEOUT"
  | "PLATFORM_PROTOCOL_ERROR"
  | "PLATFORM_INVALID_INPUT"
  | "PLATFORM_ABORTED"
  | "PLATFORM_CLOSED"
  | ChatErrorCode;

interface Particulars extends ErrorOptions {
  messageId?: string | undefined;
  details?: Record<string, unknown> | undefined;
}

export class PlatformError extends Error {
  override readonly name = "PlatformError";
  readonly code: PlatformErrorCode;
  /** The message that failed. Sent again under this id, it does not run twice. */
  readonly messageId: string | undefined;
  readonly details: Record<string, unknown> | undefined;

  constructor(code: PlatformErrorCode, message: string, { messageId, details, ...options }: Particulars = {}) {
    super(message, options);
    this.code = code;
    this.messageId = messageId;
    this.details = details;
  }
}

export function errorOf({ code, message, details }: OutgoingFrame<"error">): PlatformError {
  return new PlatformError(code, message, { details });
}
