import { type ErrorInfo, parseUntrusted, SliceHead, SliceStatus } from "@postern/protocol";
import { Compile, type Validator } from "typebox/schema";

export interface RawCall {
  route: string;
  /** JSON text, not yet parsed or checked. */
  args: string;
}

/** All that a script did between two deliveries. With a `value` or an `error` it has ended. */
export type Slice = SliceStatus & SliceHead & { calls: RawCall[] };

const MAX_MESSAGE_CHARS = 8000;

let validators: { head: Validator<typeof SliceHead>; status: Validator<typeof SliceStatus> } | undefined;

export function failedSlice(error: ErrorInfo): Slice {
  return { cpuMs: 0, calls: [], error };
}

/** Reads a `slice` frame, which is untrusted: whatever is wrong with it fails only its own script. */
export function parseSlice(head: unknown, body: string): Slice {
  validators ??= { head: Compile(SliceHead), status: Compile(SliceStatus) };
  const fields = body.split("\t");
  const status = parseOrUndefined(fields[0] as string);
  if (!validators.head.Check(head) || !validators.status.Check(status) || fields.length % 2 === 0) {
    return failedSlice({ code: "script_error", message: "The script broke its runtime." });
  }
  const calls: RawCall[] = [];
  for (let at = 1; at < fields.length; at += 2) {
    calls.push({ route: fields[at] as string, args: fields[at + 1] as string });
  }
  const { output, wakeAt, value, whole, truncated } = status;
  const error = head.error && { ...head.error, message: head.error.message.slice(0, MAX_MESSAGE_CHARS) };
  const { cpuMs, busyMs, compiled } = head;
  return { cpuMs, busyMs, compiled, error, output, wakeAt, value, whole, truncated, calls };
}

function parseOrUndefined(text: string): unknown {
  try {
    return parseUntrusted(text, "status");
  } catch {
    return undefined;
  }
}
