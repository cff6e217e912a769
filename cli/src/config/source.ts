import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** A module's text as Node would read it, except that UTF-16 with a byte order mark is understood. */
export function readSource(file: string | URL): string {
  return legacyHookDecode(readFileSync(file), "utf-8");
}
