import { UsageError } from "./exit.ts";

/** Drops a byte-order mark, and refuses other encodings in place of mangling them. */
export function decodeUtf8(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new UsageError(`${name} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}
