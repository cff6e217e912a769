import { errors } from "@nats-io/transport-node";
import { messageOf, PosternError } from "@postern/protocol";
import { isForbidden } from "../wire/acks.ts";
import { isRefusal } from "../wire/dial.ts";

/**
 * `code` is the kernel's, such as `not_found`, or one of the bus's own: `forbidden` (NATS refused), `unavailable`
 * (nothing was sent) and `no_answer` (the request may have taken effect).
 */
export class BusError extends Error {
  override readonly name = "BusError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** `doing` completes "Cannot ...". */
export function busError(cause: unknown, doing: string, fallback: "unavailable" | "no_answer"): BusError {
  if (cause instanceof BusError) return cause;
  if (cause instanceof PosternError) return new BusError(cause.code, cause.message, { cause });
  const closed = cause instanceof errors.ClosedConnectionError;
  const code = isForbidden(cause) || isRefusal(cause) ? "forbidden" : closed ? "closed" : fallback;
  return new BusError(code, `Cannot ${doing}: ${messageOf(cause)}.`, { cause });
}
