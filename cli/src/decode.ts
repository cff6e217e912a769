import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { UsageError } from "./exit.ts";

/** Reads UTF-8, or the UTF-16 that PowerShell's `>` writes. Refuses other encodings in place of mangling them. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new UsageError(`${name} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}
