import { type Json, normalize } from "@postern/protocol";

/** The JSON form of a host's value, by the same rules as a script's. Throws `unserializable`. */
export function toJson(value: unknown, label: string): Json {
  return normalize(value, label, (bytes) =>
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64"),
  );
}

export function exceedsBytes(text: string, maxBytes: number): boolean {
  return text.length * 3 > maxBytes && Buffer.byteLength(text) > maxBytes;
}
