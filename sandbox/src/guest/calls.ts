import type { ErrorInfo } from "@postern/protocol";
import { MAPPED } from "./contract.ts";
import { callError, fail, failure } from "./failures.ts";
import { toJson } from "./json.ts";
import * as limits from "./limits.ts";
import { hasPlaceholder, noteCall } from "./placeholders.ts";

interface Pending extends PromiseWithResolvers<unknown> {
  /** Of the line that made the call. */
  stack?: string;
}

const { stringify } = JSON;
const { captureStackTrace } = Error;
const NativeError = Error;
const newPromise = Promise.withResolvers.bind(Promise);

const calls: (Pending | undefined)[] = [];
let open = 0;
let ignored = 0;
let outbox = "";

/** `callee` is the function that the script called, so that the frame below it is the script's. */
export function pendingAt(callee: (...args: never[]) => unknown): Pending {
  const pending = newPromise() as Pending;
  // Each frame costs about a microsecond, or more in a long function. The second is for when the first is a built-in.
  const { stackTraceLimit } = NativeError;
  NativeError.stackTraceLimit = 2;
  captureStackTrace(pending, callee);
  NativeError.stackTraceLimit = stackTraceLimit;
  return pending;
}

export function call(route: string, args: unknown[], pending = pendingAt(call)): Promise<unknown> {
  if (failure() === undefined) {
    try {
      send(route, args, pending);
    } catch (error) {
      pending.reject(error);
    }
  } else if (++ignored > limits.maxToolCalls) {
    // Such calls never settle, or a retry loop would keep the slice from ending. A loop that awaits nothing ends here.
    throw new NativeError("The script has failed.");
  }
  return pending.promise;
}

function send(route: string, args: unknown[], pending: Pending): void {
  if (calls.length >= limits.maxToolCalls) {
    const message = `The script made more than ${limits.maxToolCalls} calls (maxToolCalls).`;
    fail(callError({ code: "limit_exceeded", message }));
    return;
  }
  const value = route.includes(MAPPED)
    ? toJson({ ...args }, "arguments")
    : toJson(args[0] === undefined ? {} : args[0], "input");
  const text = stringify(value);
  if (text.length > limits.maxValueBytes) {
    const message = `The call's input is larger than ${limits.maxValueBytes} bytes (maxValueBytes).`;
    throw callError({ code: "limit_exceeded", message });
  }
  if (hasPlaceholder()) noteCall(route + text);
  calls[calls.length] = pending;
  open++;
  outbox += `\t${route}\t${text}`;
}

export function settleCall(index: number, ok: boolean, value: unknown): void {
  const pending = calls[index] as Pending;
  calls[index] = undefined;
  open--;
  if (ok) pending.resolve(value);
  else pending.reject(callError(value as ErrorInfo, pending.stack));
}

export function pendingCalls(): number {
  return open;
}

export function pendingStacks(): [index: number, stack: string][] {
  return calls.flatMap((pending, index) => (pending === undefined ? [] : [[index, `${pending.stack}`]]));
}

export function hasUnsentCalls(): boolean {
  return outbox !== "";
}

/** The calls made since it was last asked. */
export function takeCalls(): string {
  const text = outbox;
  outbox = "";
  return text;
}
