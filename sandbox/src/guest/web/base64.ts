import { isomorphicDecode, isomorphicEncode } from "@exodus/bytes/encoding-lite.js";
import { domException } from "./dom-exception.ts";

export function btoa(...args: unknown[]): string {
  const text = textOf("btoa", args);
  if (/[\u0100-\uffff]/.test(text)) {
    throw domException(
      "InvalidCharacterError",
      "btoa takes Latin-1 characters only. Encode other text with TextEncoder first.",
    );
  }
  return isomorphicEncode(text).toBase64();
}

export function atob(...args: unknown[]): string {
  const text = textOf("atob", args);
  try {
    return isomorphicDecode(Uint8Array.fromBase64(text));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw domException("InvalidCharacterError", "The string given to atob is not valid base64.");
  }
}

function textOf(name: string, args: unknown[]): string {
  if (args.length === 0) throw new TypeError(`${name} needs a string as its argument.`);
  return `${args[0]}`;
}
