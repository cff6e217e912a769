import { MAX_TIMER_MS, PosternError } from "@postern/protocol";
import type { Awaitable } from "../types.ts";

export function checkTimeout(timeoutMs: number): void {
  if (Number.isInteger(timeoutMs) && timeoutMs >= 1 && timeoutMs <= MAX_TIMER_MS) return;
  const range = `a whole number from 1 to ${MAX_TIMER_MS}`;
  throw new PosternError("invalid_input", `timeoutMs must be ${range}, not ${timeoutMs}.`);
}

export function seconds(ms: number): string {
  return `${Number((ms / 1000).toFixed(2))} s`;
}

/**
 * Settles when the work does, when the time is up or when `outer` aborts, even if the work takes no notice of its
 * signal. That signal aborts in each case.
 */
export async function within<T>(
  timeoutMs: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Awaitable<T>,
): Promise<T> {
  outer?.throwIfAborted();
  const own = new AbortController();
  const signal = outer ? AbortSignal.any([outer, own.signal]) : own.signal;
  const timer = setTimeout(() => own.abort(new Error(`Timed out after ${seconds(timeoutMs)}.`)), timeoutMs);
  try {
    return await new Promise<T>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      Promise.try(work, signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    own.abort(new Error("It is over."));
  }
}
