import ivm from "isolated-vm";

export type Text = string | ivm.Copy<string>;

/** A shorter text is copied sooner than it is shared. */
const MIN_SHARED_CHARS = 4096;

/** A string that many contexts get. If it is long, they all read the one copy. */
export class SharedText {
  readonly text: string;
  readonly #copy: ivm.ExternalCopy<string> | undefined;

  constructor(text: string) {
    this.text = text;
    this.#copy = text.length < MIN_SHARED_CHARS ? undefined : new ivm.ExternalCopy(text);
  }

  forGuest(): Text {
    return this.#copy?.copyInto() ?? this.text;
  }
}
