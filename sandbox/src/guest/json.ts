import { isUnserializable, type Json, normalize } from "@postern/protocol/values";
import { callError } from "./failures.ts";
import { webPart } from "./web-loader.ts";

export function toJson(value: unknown, label: string): Json {
  try {
    return normalize(value, label, toBase64);
  } catch (error) {
    // Thrown afresh, since the first stack may be too deep to reach the script's line.
    throw isUnserializable(error) ? callError(error) : error;
  }
}

function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192) as unknown as number[]);
  }
  return (webPart("base64") as Pick<typeof globalThis, "btoa">).btoa(binary);
}
