import type { DeltaBody } from "../types.ts";
import type { StreamDelta } from "./types.ts";

/** Each stream of a turn (its text, its reasoning, a call's arguments) as one delta of all that it holds so far. */
type Streams = Map<string, StreamDelta>;

const ENDS_IN_HALF_A_CHARACTER = /[\uD800-\uDBFF]$/;

/** Passes on a turn's deltas, in whole characters, across attempts. What a retry repeats is held back, and if it differs a `reset` is sent. */
export class Relay {
  readonly #emit: (delta: DeltaBody) => void;
  #attempt: Streams = new Map();
  /** What listeners have, while that is not just the present attempt. */
  #shown: Streams | undefined;
  /** By stream, the first half of a character whose second has yet to come. */
  readonly #halves: Streams = new Map();

  constructor(emit: (delta: DeltaBody) => void) {
    this.#emit = emit;
  }

  beginAttempt(): void {
    if (this.#attempt.size > 0) this.#shown ??= this.#attempt;
    this.#attempt = new Map();
    this.#halves.clear();
  }

  take(delta: StreamDelta): void {
    const key = delta.type === "tool_call" ? `${delta.index} ${delta.name}` : delta.type;
    const text = (this.#halves.get(key)?.text ?? "") + delta.text;
    const whole = text.replace(ENDS_IN_HALF_A_CHARACTER, "");
    if (whole === text) this.#halves.delete(key);
    else this.#halves.set(key, { ...delta, text: text.slice(-1) });
    if (whole !== "" || text === "") this.#pass(key, { ...delta, text: whole });
  }

  #pass(key: string, delta: StreamDelta): void {
    const whole = { ...delta, text: (this.#attempt.get(key)?.text ?? "") + delta.text };
    this.#attempt.set(key, whole);
    const shown = this.#shown?.get(key)?.text;
    if (this.#shown === undefined) this.#emit(delta);
    else if (shown === undefined || whole.text.startsWith(shown)) {
      this.#shown.set(key, whole);
      if (whole.text !== shown) this.#emit({ ...delta, text: whole.text.slice(shown?.length) });
    } else if (!shown.startsWith(whole.text)) this.#startOver();
  }

  /** After the attempt that succeeded, which may have said less than an earlier one. */
  end(): void {
    for (const [key, half] of this.#halves) this.#pass(key, half);
    const shown = [...(this.#shown ?? [])];
    if (shown.some(([key, { text }]) => this.#attempt.get(key)?.text !== text)) this.#startOver();
  }

  #startOver(): void {
    this.#shown = undefined;
    this.#emit({ type: "reset" });
    for (const whole of this.#attempt.values()) this.#emit(whole);
  }
}
