import type { ErrorInfo } from "@postern/protocol";
import { type CallState, inputTextOf } from "../journal/state.ts";
import type { CallContext } from "./context.ts";
import { CallPipeline } from "./pipeline.ts";

/** Starts an execution's calls in order, at most `maxPendingToolCalls` at once. */
export class CallQueue {
  /** When a call last got as far as it could. */
  settledAt = Date.now();
  /** The latest call, as part of the driver's `specimen`. */
  specimen: CallPipeline | undefined;
  readonly #context: CallContext;
  readonly #onSettled: (alone: boolean) => void;
  readonly #flights = new Set<CallPipeline>();
  #next = 0;

  /** `alone` means that nothing is gained by waiting a turn: no other call could join it, and no commit come first. */
  constructor(context: CallContext, onSettled: (alone: boolean) => void) {
    const { state, core, secrets } = context;
    this.#context = context;
    this.#onSettled = onSettled;
    // A journal that was read from the store has listed every call as runnable at some time.
    state.runnable = state.calls.filter((call) => state.canGoOn(call));
    for (const call of state.calls) {
      const tool = call.admitted && core.catalog.tools.get(call.admitted.tool);
      if (tool === undefined) continue;
      secrets.learn(inputTextOf(call), tool.secrets.input);
      if (call.outcome?.ok) secrets.learn(call.outcome.text, tool.secrets.output);
    }
  }

  get inFlight(): number {
    return this.#flights.size;
  }

  get waiting(): number {
    return this.#context.state.runnable.length - this.#next;
  }

  get startable(): number {
    return Math.min(this.waiting, this.#context.core.limits.maxPendingToolCalls - this.inFlight);
  }

  start(): void {
    const context = this.#context;
    while (this.startable > 0 && !context.halted) {
      const flight = new CallPipeline(context, context.state.runnable[this.#next++] as CallState);
      this.#flights.add(flight);
      this.specimen = flight;
      void flight.run().then(() => {
        this.#flights.delete(flight);
        this.settledAt = Date.now();
        this.#onSettled(this.inFlight + this.waiting === 0 && !context.state.wrote);
      });
    }
  }

  abort(error: ErrorInfo, writesToo: boolean): void {
    for (const flight of this.#flights) flight.abort(error, writesToo);
  }
}
