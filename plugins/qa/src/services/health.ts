import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, PosternError } from "@postern/protocol";
import { checkTimeout, seconds, within } from "./deadline.ts";

export interface WaitOptions {
  /** 60,000 when left out. */
  timeoutMs?: number | undefined;
  /** How to see the service's logs: a command or a path, for the error's message. */
  logs?: string | undefined;
  signal?: AbortSignal | undefined;
}

const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 500;
const ATTEMPT_MS = 5000;

/** Resolves once the URL answers 2xx. */
export async function waitForHealth(url: string, options: WaitOptions = {}): Promise<void> {
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
    throw new PosternError("invalid_input", `A health URL starts with http:// or https://, unlike "${url}".`);
  }
  await poll(url, options, (waiting) =>
    within(ATTEMPT_MS, waiting, async (signal) => {
      const response = await fetch(url, { signal, redirect: "manual" });
      await response.body?.cancel();
      return response.ok ? undefined : `HTTP ${response.status}`;
    }).catch((error: Error) => messageOf(error.cause ?? error)),
  );
}

/** Repeats `attempt` while it gives a reason to wait. What it throws ends the wait at once. */
export async function poll(
  what: string,
  { timeoutMs = 60_000, logs, signal: outer }: WaitOptions,
  attempt: (signal: AbortSignal) => Promise<string | undefined>,
): Promise<void> {
  checkTimeout(timeoutMs);
  let last = "no answer";
  let fatal: { error: unknown } | undefined;
  await within(timeoutMs, outer, async (signal) => {
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 1.3, LONGEST_PAUSE_MS)) {
      const reason = await attempt(signal).catch((error: unknown) => {
        if (!signal.aborted) fatal = { error };
      });
      if (reason === undefined || signal.aborted) return;
      last = reason;
      await sleep(pauseMs, undefined, { signal });
    }
  }).catch(() => {
    outer?.throwIfAborted();
    const advice = logs === undefined ? "" : `\nSee the logs: ${logs}`;
    throw new PosternError("timeout", `${what} was not healthy in ${seconds(timeoutMs)}. Last error: ${last}${advice}`);
  });
  if (fatal) throw fatal.error;
}
