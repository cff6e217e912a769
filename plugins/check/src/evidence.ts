import { isFields } from "@postern/protocol/values";
import type { Sample } from "./messages.ts";

/** This is read on the host's event loop. */
const MAX_CHARS_PER_TOOL = 512 * 1024;

/** What a script's calls have returned so far, which says more than a schema that allows unlisted fields. */
export class Evidence {
  readonly #texts: string[] = [];
  readonly #wholeTexts: string[] = [];
  #objects: string[][] | undefined;

  constructor(results: Iterable<{ tool: string; text: string }>) {
    const rooms = new Map<string, number>();
    for (const { tool, text } of results) {
      const room = rooms.get(tool) ?? MAX_CHARS_PER_TOOL;
      if (room <= 0) continue;
      rooms.set(tool, room - text.length);
      this.#texts.push(text.slice(0, room));
      if (text.length <= room) this.#wholeTexts.push(text);
    }
  }

  hasField(name: string): boolean {
    const key = `${JSON.stringify(name)}:`;
    return this.#texts.some((text) => text.includes(key));
  }

  /** Whether an object has had all of the required fields, and none that is not listed. */
  shows({ required, listed }: Sample): boolean {
    this.#objects ??= this.#wholeTexts.flatMap(keysOfObjects);
    return this.#objects.some(
      (keys) => required.every((key) => keys.includes(key)) && keys.every((key) => listed.includes(key)),
    );
  }
}

function keysOfObjects(text: string): string[][] {
  const found: string[][] = [];
  JSON.parse(text, (_, value: unknown) => {
    if (isFields(value)) found.push(Object.keys(value));
    return value;
  });
  return found;
}
