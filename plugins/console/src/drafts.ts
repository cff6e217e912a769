import { GATHER_MS } from "./batches.ts";
import type { DraftPiece } from "./messages.ts";

/** Joins the pieces that a model writes close together, so that the page draws once for them all. */
export class Drafts {
  readonly #send: (pieces: DraftPiece[]) => void;
  readonly #pieces: DraftPiece[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(send: (pieces: DraftPiece[]) => void) {
    this.#send = send;
  }

  add(piece: DraftPiece): void {
    const last = this.#pieces.at(-1);
    const goesOn = last?.runId === piece.runId && last.step === piece.step;
    if (goesOn && last.text !== null && piece.text !== null) last.text += piece.text;
    else this.#pieces.push(piece);
    this.#timer ??= setTimeout(() => this.#send(this.take()), GATHER_MS);
  }

  /** What has not been sent, which the caller now must. */
  take(): DraftPiece[] {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#pieces.splice(0);
  }
}
