import { JetStreamApiError } from "@nats-io/jetstream";
import { errors } from "@nats-io/transport-node";

export const REQUEST_TIMEOUT_MS = 5000;

/** JetStream's answer to a publish. */
export interface Ack {
  seq: number;
  duplicate?: boolean;
  error?: { err_code: number; description: string };
}

/** For `.catch`: a stream, consumer or message that does not exist gives undefined. */
export function unlessMissing(error: unknown): undefined {
  if (error instanceof JetStreamApiError && error.status === 404) return undefined;
  throw error;
}

/** Whether the server said no to a subject, on publishing or on subscribing. */
export function isForbidden(error: unknown): boolean {
  return [error, (error as Error | undefined)?.cause].some((it) => it instanceof errors.PermissionViolationError);
}

/** Whether JetStream refused what was asked, as opposed to being out of reach or without a leader. */
export function isSetUpError(error: unknown): boolean {
  return isForbidden(error) || (error instanceof JetStreamApiError && error.status !== 503);
}
