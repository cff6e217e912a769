import type { ErrorInfo } from "@postern/protocol";
import { type Failure, SCRIPT_NAME } from "./contract.ts";
import { formatArguments } from "./format.ts";

const MAX_MESSAGE_CHARS = 4000;
/** How isolated-vm words a rejection with an object that is no Error. */
const NOT_AN_ERROR = "An object was thrown";
const UNSEEN_REASON = "a value that is not an Error (await the promise to see it)";

let failed: Failure | undefined;
/** The codes of failed calls, by message: an unhandled rejection comes back as a copy that has no other field. */
let callCodes: Map<string, string> | undefined;
const callErrors = new WeakMap<object, string>();
const unhandled: Omit<Failure, "code">[] = [];
let watching = false;

export function failure(): Failure | undefined {
  return failed;
}

export function failWith(code: string, message: string, stack = ""): void {
  failed ??= { code, message: message.slice(0, MAX_MESSAGE_CHARS), stack: stack.slice(-MAX_MESSAGE_CHARS) };
}

export function fail(thrown: unknown, hint = ""): void {
  try {
    if (!(thrown instanceof Error)) {
      failWith("script_error", `Uncaught ${formatArguments([thrown], MAX_MESSAGE_CHARS)}${hint}`);
      return;
    }
    if (thrown instanceof SuppressedError) {
      const later = thrown.error instanceof Error ? thrown.error.message : formatArguments([thrown.error], 600);
      fail(thrown.suppressed, ` (disposing then failed too: ${later})${hint}`);
      return;
    }
    const code = callErrors.get(thrown);
    const name = code !== undefined || thrown.name === "Error" ? "" : `${thrown.name}: `;
    failWith(
      code ?? "script_error",
      `${name}${thrown.message}${causesOf(thrown)}${hint}` || "Error",
      `${thrown.stack}${firstOf(thrown)?.stack ?? ""}`,
    );
  } catch {
    failWith("script_error", "The script threw a value that cannot be printed.");
  }
}

function firstOf(error: Error): Error | undefined {
  const inner: unknown = error.cause ?? (error as AggregateError).errors?.[0];
  return inner instanceof Error ? inner : undefined;
}

function causesOf(error: Error): string {
  const cause = firstOf(error)?.message;
  return cause === undefined || error.message.includes(cause) ? "" : ` (cause: ${cause})`;
}

/** A stack as the script sees it: only its own frames, with its own lines. */
export function formatStack(error: Error, frames: NodeJS.CallSite[]): string {
  let text = `${error.name}: ${error.message}`;
  for (const frame of frames) {
    if (frame.getScriptNameOrSourceURL() !== SCRIPT_NAME) continue;
    const place = `${SCRIPT_NAME}:${frame.getLineNumber()}:${frame.getColumnNumber()}`;
    const name = frame.getFunctionName();
    text += name && name !== "eval" ? `\n    at ${name} (${place})` : `\n    at ${place}`;
  }
  return text;
}

/** The error that a failed call throws. Left uncaught, it fails the script under the same code. */
export function callError({ code, message, ...details }: ErrorInfo, site?: string): Error {
  const error = Object.assign(new Error(message), { code }, details);
  if (typeof site === "string") error.stack = `Error: ${message}${site.replace(/^.*/, "")}`;
  callErrors.set(error, code);
  callCodes ??= new Map();
  callCodes.set(message, code);
  return error;
}

/** Rejections that had no handler when a slice ended. They fail the script only if they still have none at its end. */
export function noteUnhandled(rejections: Omit<Failure, "code">[]): void {
  for (const rejection of rejections) unhandled.push(rejection);
  if (!watching) watchForLateHandlers();
}

export function hasUnhandled(): boolean {
  return unhandled.length > 0;
}

export function unhandledFailure(): boolean {
  const [first] = unhandled;
  if (first === undefined) return false;
  const shown = unhandled
    .slice(0, 5)
    .map(({ message }) => (message.startsWith(NOT_AN_ERROR) ? UNSEEN_REASON : message.slice(0, 600)));
  if (unhandled.length > shown.length) shown.push(`and ${unhandled.length - shown.length} more`);
  const count = unhandled.length === 1 ? "A promise" : `${unhandled.length} promises`;
  const message = `${count} that the script did not await failed: ${shown.join("; ")}`;
  failWith(callCodes?.get(first.message) ?? "script_error", message, first.stack);
  return true;
}

/**
 * isolated-vm reports a rejection without a handler, but not that a handler came later. Both `await` and `then` read
 * a promise's `constructor`, so a getter there sees every later subscriber. It slows promises, hence only on demand.
 */
function watchForLateHandlers(): void {
  watching = true;
  const NativePromise = Promise;
  const { then } = NativePromise.prototype;
  const resolved = NativePromise.resolve();
  const seen = new WeakSet<object>([resolved, NativePromise.prototype]);
  Object.defineProperty(NativePromise.prototype, "constructor", {
    configurable: true,
    get(this: Promise<unknown>): PromiseConstructor {
      if (seen.has(this)) return NativePromise;
      seen.add(this);
      let rejectedAlready = true;
      then.call(this, undefined, (reason: unknown) => rejectedAlready && forget(reason));
      then.call(resolved, () => {
        rejectedAlready = false;
      });
      return NativePromise;
    },
  });
}

/** Reports are copies, so an error is known by where it was made; its message may have been changed since. */
function forget(reason: unknown): void {
  const isObject = typeof reason === "object" && reason !== null;
  const text = isObject ? (reason as Error).message : String(reason);
  const origin = reason instanceof Error ? originOf(`${reason.stack}`) : undefined;
  const candidates = unhandled.filter(({ stack }) => origin === undefined || originOf(stack) === origin);
  const match =
    candidates.find(({ message }) => message === text) ??
    candidates.find(({ message }) => origin !== undefined || (isObject && message.startsWith(NOT_AN_ERROR)));
  if (match !== undefined) unhandled.splice(unhandled.indexOf(match), 1);
}

function originOf(stack: string): string | undefined {
  return new RegExp(`${SCRIPT_NAME}:\\d+:\\d+`).exec(stack)?.[0];
}
