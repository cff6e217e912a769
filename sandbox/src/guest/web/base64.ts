import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { isomorphicDecode, isomorphicEncode } from "@exodus/bytes/encoding-lite.js";
import { domException } from "./dom-exception.ts";

export function btoa(data: unknown): string {
  const text = `${data}`;
  if (/[\u0100-\uffff]/.test(text)) {
    throw domException(
      "InvalidCharacterError",
      "btoa takes Latin-1 characters only. Encode other text with TextEncoder first.",
    );
  }
  return toBase64(isomorphicEncode(text));
}

export function atob(data: unknown): string {
  let text = `${data}`.replace(/[\t\n\f\r ]+/g, "");
  if (text.length % 4 === 0) text = text.slice(0, text.endsWith("==") ? -2 : text.endsWith("=") ? -1 : undefined);
  if (text.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(text)) {
    throw domException("InvalidCharacterError", "The string given to atob is not valid base64.");
  }
  // atob ignores stray bits in the last character, which fromBase64 refuses. Filling the group turns them into a byte to drop.
  const bytes = fromBase64(text.padEnd(Math.ceil(text.length / 4) * 4, "A"));
  return isomorphicDecode(bytes.subarray(0, Math.floor((text.length * 3) / 4)));
}
