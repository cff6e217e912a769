// What a failed request says about whether the server acted on it.
import { METHOD_NOT_FOUND, ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import { codeOf, messageOf } from "@postern/protocol";
import { STREAM_ENDED } from "./wire.ts";

/** `refused`: the server said no. `unsent`: the request never left. `lost`: it may have been carried out. */
export type Fate = "refused" | "unsent" | "lost";

const NO_CONNECTION = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;

export function fateOf(error: unknown): Fate {
  if (error instanceof ProtocolError) {
    // A proxy built on the SDK passes on its own loss of the real server in these words.
    const isRelayed =
      [-32000, -32001].includes(error.code) && /Connection closed|Request timed out/.test(error.message);
    return error.code === STREAM_ENDED || isRelayed ? "lost" : "refused";
  }
  if (error instanceof SdkHttpError) return error.status < 500 && error.status !== 408 ? "refused" : "lost";
  if (asksForInput(error)) return "refused";
  if (error instanceof SdkError && error.code === SdkErrorCode.NotConnected) return "unsent";
  return NO_CONNECTION.test(codeOf(rootCause(error)) ?? "") ? "unsent" : "lost";
}

/** The protocol says 404 for a session that the server has forgotten. Many servers say 400. */
export function isUnknownSession(error: unknown): boolean {
  return statusOf(error) === 404 || (statusOf(error) === 400 && /session|not initialized/i.test(messageOf(error)));
}

/** Over HTTP, the 2026 protocol sends this error with the status 404. */
export function isUnknownMethod(error: unknown): boolean {
  if (error instanceof ProtocolError) return error.code === METHOD_NOT_FOUND;
  return statusOf(error) === 404 && messageOf(error).includes(String(METHOD_NOT_FOUND));
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof SdkHttpError ? error.status : undefined;
}

export function explain(error: unknown): string {
  if (asksForInput(error)) return "it asked for further input, which Postern cannot give";
  const { code, syscall, path = "" } = (error ?? {}) as NodeJS.ErrnoException;
  if (code === "ENOENT" && syscall?.startsWith("spawn")) {
    const advice = /\s/.test(path) ? 'Put any arguments in "args"' : "Install it, or give its full path";
    return `there is no command "${path}". ${advice}`;
  }
  const status = statusOf(error);
  if (status === 401 || status === 403) return `it answered HTTP ${status}. Check the credentials in its "headers"`;
  return status === undefined ? messageOf(rootCause(error)) : `HTTP ${status}: ${messageOf(error)}`;
}

function asksForInput(error: unknown): boolean {
  return error instanceof SdkError && (error.data as { resultType?: unknown })?.resultType === "input_required";
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}
