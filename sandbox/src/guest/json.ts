import { type Json, normalize, Unserializable } from "@postern/protocol/values";
import { callError } from "./failures.ts";
import { webGlobals } from "./globals.ts";

export function toJson(value: unknown, label: string): Json {
  try {
    return normalize(value, label, toBase64);
  } catch (error) {
    // Thrown afresh, since the first stack may be too deep to reach the script's line.
    throw error instanceof Unserializable ? callError(error) : error;
  }
}

function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192) as unknown as number[]);
  }
  return webGlobals()?.btoa(binary) as string;
}
