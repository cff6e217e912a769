import type { PlatformError } from "./errors.ts";
import type { ChatChunk } from "./types.ts";

/** A reply's chunks, kept until they are read, so that the reply goes on whatever its reader does. */
export class Chunks {
  #unread: (ChatChunk | PlatformError)[] = [];
  #wake: (() => void) | undefined;

  /** A finished chunk or an error is the last. */
  add(item: ChatChunk | PlatformError): void {
    this.#unread.push(item);
    this.#wake?.();
  }

  /** `onLeave` is called when the reader leaves early, even before its first read or during one. It must add an error. */
  reader(onLeave: () => void): AsyncIterableIterator<ChatChunk> {
    const left = { early: false };
    const chunks = this.#read(left);
    return {
      next: () => chunks.next(),
      return() {
        left.early = true;
        onLeave();
        return chunks.return();
      },
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }

  async *#read(left: { early: boolean }): AsyncGenerator<ChatChunk, void> {
    while (true) {
      if (this.#unread.length === 0) await new Promise<void>((resolve) => (this.#wake = resolve));
      for (const item of this.#unread.splice(0)) {
        if (left.early) return;
        if (item instanceof Error) throw item;
        yield item;
        if (item.finished) return;
      }
    }
  }
}
