import type { OutgoingFrame } from "@postern/protocol/chat";

export type TextChange = Pick<OutgoingFrame<"text">, "text" | "replace">;

const BETWEEN_TURNS = "\n\n";

/** A reply's text: what the model said in each turn, with a blank line between turns. */
export class ReplyText {
  /** All that has been given out. */
  sent = "";
  #step = 0;
  /** The length of `sent` when this turn began. */
  #start = 0;
  /** Blanks in a turn that may turn out to say nothing. */
  #held = "";

  add(step: number, piece: string): TextChange | undefined {
    if (step !== this.#step) this.#begin(step);
    const isFirst = this.sent.length === this.#start;
    const whole = this.#held + piece;
    const given = isFirst && whole.trim() === "" ? "" : whole;
    this.#held = whole.slice(given.length);
    if (given === "") return undefined;
    const text = isFirst && this.sent !== "" ? BETWEEN_TURNS + given : given;
    this.sent += text;
    return { text };
  }

  /** Takes back what the turn has said. */
  reset(step: number): TextChange | undefined {
    if (step !== this.#step) return undefined;
    this.#held = "";
    return this.#become(this.sent.slice(0, this.#start));
  }

  /** Makes up for whatever was missed, given all that the first `steps` turns said. */
  settle(steps: number, messages: readonly string[]): TextChange | undefined {
    const text = messages.join(BETWEEN_TURNS);
    const change = text.trim() === this.sent.trim() ? undefined : this.#become(text);
    this.#begin(steps + 1);
    return change;
  }

  /** Whether a turn after the first `steps` has begun to speak. */
  isPast(steps: number): boolean {
    return this.#step > steps && this.sent.length > this.#start;
  }

  #begin(step: number): void {
    this.#step = step;
    this.#start = this.sent.length;
    this.#held = "";
  }

  #become(text: string): TextChange | undefined {
    const before = this.sent;
    this.sent = text;
    if (text === before) return undefined;
    return text.startsWith(before) ? { text: text.slice(before.length) } : { text, replace: true };
  }
}
