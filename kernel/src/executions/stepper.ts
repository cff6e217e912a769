import { type ErrorCode, type Json, MAX_TIMER_MS, messageOf, PosternError } from "@postern/protocol";
import type { ResultText, Slice } from "@postern/sandbox";
import type { CallContext } from "../calls/context.ts";
import { withAdvice } from "../discovery/advice.ts";
import { createProgram, nextDeliveryCount, outcomesOf, type Program } from "./program.ts";
import type { Ending } from "./results.ts";

/** A script that waits this long gives up its isolate, and is replayed when it can go on. */
const ISOLATE_IDLE_MS = 5000;

/** The script's side of an execution: it delivers outcomes and the time, and journals each slice that comes back. */
export class Stepper {
  busy = false;
  readonly #context: CallContext;
  readonly #advance: (ending?: Ending) => void;
  #program: Program | undefined;
  #steppedAt = 0;
  /** How far the script's clock is behind the real one. */
  #lagMs = 0;
  #wakeTimer: NodeJS.Timeout | undefined;

  /** `advance` is called after each step, and when the script's next timer is due. */
  constructor(context: CallContext, advance: (ending?: Ending) => void) {
    this.#context = context;
    this.#advance = advance;
  }

  /** Whether the script has something to react to. If it only will have, when a timer is due, that is arranged. */
  isReady(realNow: number): boolean {
    const now = realNow - this.#lagMs;
    if (this.busy) return false;
    const { slices, delivered, settled, wakeAt, question, verdict } = this.#context.state;
    if (question !== undefined && verdict === undefined) return false;
    if (slices.length === 0 || delivered < settled.length || (wakeAt !== undefined && wakeAt <= now)) return true;
    clearTimeout(this.#wakeTimer);
    if (wakeAt !== undefined) this.#wakeTimer = setTimeout(this.#advance, Math.min(wakeAt - now, MAX_TIMER_MS));
    return false;
  }

  async step(now: number): Promise<void> {
    let ending: Ending | undefined;
    this.busy = true;
    try {
      this.#program ??= await createProgram(this.#context);
      if (!this.#context.halted) ending = await this.#runSlice(this.#program, now);
    } catch (error) {
      const known = error instanceof PosternError && error.code !== "invalid_namespace";
      ending = { error: { code: known ? (error.code as ErrorCode) : "plugin_error", message: messageOf(error) } };
    }
    this.busy = false;
    this.#steppedAt = Date.now();
    this.#advance(ending);
  }

  resultText(call: number, value: Json): ResultText {
    if (this.busy || this.#program?.resultText === undefined) return { text: JSON.stringify(value) };
    return this.#program.resultText(call - this.#context.state.base, value);
  }

  parkIfIdle(now: number): void {
    if (!this.busy && now - this.#steppedAt > ISOLATE_IDLE_MS) this.#program?.park();
  }

  close(): void {
    clearTimeout(this.#wakeTimer);
    this.#program?.close();
  }

  async #runSlice(program: Program, now: number): Promise<Ending | undefined> {
    const { state, core, log } = this.#context;
    const isFirst = state.slices.length === 0;
    const at = isFirst ? program.first.at : this.#timeOfSlice(now);
    if (state.rehearsedAt !== undefined) this.#lagMs = now - at;
    const delivered = nextDeliveryCount(state);
    const delivery = isFirst ? undefined : outcomesOf(state, at, state.delivered, delivered);
    const slice = await program.step(delivery, core.limits.cpuMs - state.cpuMs);
    if (this.#context.halted) return undefined;
    const { calls, cpuMs, output, wakeAt, compiled } = slice;
    const ending = this.#endingOf(slice);
    if (ending === undefined) {
      const surface = isFirst ? program.first.surface : undefined;
      log.write({ type: "slice", execution: state.id, at, delivered, calls, cpuMs, output, wakeAt, compiled, surface });
      if (state.yielding.size > 0) log.notify();
      return undefined;
    }
    for (const item of output ?? []) state.output.push(item);
    return "error" in ending ? { error: withAdvice(ending.error, this.#context.lastView) } : ending;
  }

  /** After a rehearsal, the clock reads for each call what it read then, so that a timestamp is the one in the plan. */
  #timeOfSlice(now: number): number {
    const { rehearsedAt, calls, base, wakeAt } = this.#context.state;
    // A jump of the clock would set off a timer early.
    if (wakeAt !== undefined) return now - this.#lagMs;
    return rehearsedAt?.[calls.length - base] ?? now;
  }

  #endingOf({ error, value, whole, truncated = false, calls }: Slice): Ending | undefined {
    const { core, state } = this.#context;
    const { maxToolCalls } = core.limits;
    if (error !== undefined) return { error };
    if (state.calls.length - state.base + calls.length <= maxToolCalls)
      return value === undefined ? undefined : { value, whole, truncated };
    const message = `The script made more than ${maxToolCalls} calls (maxToolCalls).`;
    return { error: { code: "limit_exceeded", message } };
  }
}
