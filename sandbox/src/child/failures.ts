import type { ErrorCode, ErrorInfo, OpenHead } from "@postern/protocol";
import { type Failure, SCRIPT_NAME } from "../guest/contract.ts";
import { locate } from "../source/locate.ts";
import { memoryLimitError } from "../stop-reasons.ts";

const SCRIPT_FRAME = new RegExp(String.raw`^ +at (?:.*[ (])?${SCRIPT_NAME}:(\d+):(\d+)\)?$`, "gm");

/** Replaces a failure's stack with the innermost place that lies in the submitted text. */
export function locateFailure({ code, message, stack }: Failure, { source, limits }: OpenHead): ErrorInfo {
  const outOfMemory = message === "RangeError: Array buffer allocation failed";
  const error = outOfMemory ? memoryLimitError(limits) : { code: code as ErrorCode, message };
  for (const [, line, column] of [...stack.matchAll(SCRIPT_FRAME)].slice(0, 4)) {
    const place = locate(source, { line: Number(line), column: Number(column) });
    if (place !== undefined) return { ...error, ...place };
  }
  return error;
}

export function describeRejection(reason: unknown): Omit<Failure, "code"> {
  if (typeof reason !== "object" || reason === null) return { message: String(reason), stack: "" };
  const { message, stack } = reason as Error;
  return { message: `${message}`, stack: `${stack}`.slice(-2000) };
}
