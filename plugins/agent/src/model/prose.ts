import type { StreamDelta } from "./types.ts";

const OPEN = "<think>";
const CLOSE = "</think>";

/** Collects a reply's text and reasoning. A `<think>` block at the start, as local models write it, is reasoning. */
export class Prose {
  text = "";
  reasoning = "";
  hasContent = false;
  readonly #emit: (delta: StreamDelta) => void;
  #place: "start" | "thinking" | "after" | "answer" = "start";
  /** What may yet turn out to be part of a tag. */
  #held = "";

  constructor(emit: (delta: StreamDelta) => void) {
    this.#emit = emit;
  }

  add(type: "text" | "reasoning", text: string): void {
    if (text === "") return;
    this[type] += text;
    this.#emit({ type, text });
  }

  addContent(piece: string): void {
    let rest = this.#held + piece;
    this.hasContent = true;
    this.#held = "";
    if (this.#place === "start") {
      // A blank piece settles nothing, and a model that is stuck can send a great many.
      const trimmed = piece.trim() === "" ? "" : rest.trimStart();
      if (OPEN.startsWith(trimmed)) {
        this.#held = rest;
        return;
      }
      if (trimmed.startsWith(OPEN)) this.#place = "thinking";
      else this.#place = this.reasoning === "" ? "answer" : "after";
      if (this.#place === "thinking") rest = trimmed.slice(OPEN.length);
    }
    if (this.#place === "thinking") {
      const end = rest.indexOf(CLOSE);
      if (end === -1) {
        const tag = rest.lastIndexOf("<");
        if (tag !== -1 && CLOSE.startsWith(rest.slice(tag))) this.#held = rest.slice(tag);
        this.add("reasoning", rest.slice(0, rest.length - this.#held.length));
        return;
      }
      this.add("reasoning", rest.slice(0, end));
      rest = rest.slice(end + CLOSE.length);
      this.#place = "after";
    }
    if (this.#place === "after") rest = rest.trimStart();
    if (rest !== "") this.#place = "answer";
    this.add("text", rest);
  }

  end(): void {
    this.add(this.#place === "thinking" ? "reasoning" : "text", this.#held);
    this.#held = "";
    if (this.reasoning === "") this.#partAtLoneClose();
  }

  /** Some chat templates end the prompt with the opening tag. The blank line tells this from a mention of the tag. */
  #partAtLoneClose(): void {
    const end = this.text.indexOf(`${CLOSE}\n\n`);
    const before = this.text.slice(0, end);
    if (end === -1 || before.includes(OPEN)) return;
    this.reasoning = before;
    this.text = this.text.slice(end + CLOSE.length).trimStart();
  }
}
