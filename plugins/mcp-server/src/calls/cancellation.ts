import { SdkError, SdkErrorCode, type ServerContext } from "@modelcontextprotocol/server";

/** In the 2026 protocol over HTTP a cancel and a broken connection look the same, but only a break is repeated. */
const REPEAT_GRACE_MS = 3000;

export type Ending = "open" | "cancelled" | "disconnected";

export function endingOf({ mcpReq: { signal }, http }: ServerContext): Ending {
  const { aborted, reason } = signal;
  if (aborted && !(reason instanceof SdkError && reason.code === SdkErrorCode.ConnectionClosed)) return "cancelled";
  return aborted || http?.req?.signal.aborted ? "disconnected" : "open";
}

/** Calls `listener` once, when the request is cancelled or loses its connection, unless `stop` comes first. */
export function onEnd({ mcpReq, http }: ServerContext, listener: () => void): { stop(): void } {
  const signal = AbortSignal.any([mcpReq.signal, ...(http?.req ? [http.req.signal] : [])]);
  if (signal.aborted) listener();
  else signal.addEventListener("abort", listener, { once: true });
  return { stop: () => signal.removeEventListener("abort", listener) };
}

/** Decides when the end of a request ends its execution. */
export class Cancellations {
  readonly #graces = new Map<string, NodeJS.Timeout>();

  /**
   * A signal that aborts when the client cancels. A lost connection counts only for a submission, which is named
   * where closing is the protocol's way to cancel, and only if no repeat comes for it in time.
   */
  signalFor(context: ServerContext, submission: string | undefined): AbortSignal {
    const controller = new AbortController();
    if (submission !== undefined) this.#spare(submission);
    const onAbort = (): void => {
      if (endingOf(context) === "cancelled") controller.abort();
      else if (submission !== undefined) {
        const expire = (): void => {
          this.#spare(submission);
          controller.abort();
        };
        this.#graces.set(submission, setTimeout(expire, REPEAT_GRACE_MS).unref());
      }
    };
    const { signal } = context.mcpReq;
    if (signal.aborted) onAbort();
    else signal.addEventListener("abort", onAbort, { once: true });
    return controller.signal;
  }

  #spare(submission: string): void {
    clearTimeout(this.#graces.get(submission));
    this.#graces.delete(submission);
  }
}
