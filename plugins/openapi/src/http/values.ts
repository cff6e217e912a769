// What a script gets of an answer. No credential is left in it.

import { isUtf8 } from "node:buffer";
import { parseKeepingDigits } from "@postern/protocol";
import type { Secrets } from "../credentials/secrets.ts";
import { type MediaKind, mediaKind } from "./media.ts";
import type { Answer } from "./transport.ts";

/** JSON parsed, text as a string, other bytes as base64, null for nothing, and an `Error` if it cannot be read. */
export function bodyValue(
  { body: bytes, headers }: Answer,
  expected: MediaKind | undefined,
  secrets: Secrets,
): unknown {
  if (bytes instanceof Error) return bytes;
  if (bytes.length === 0) return null;
  const type = headers["content-type"] ?? "";
  let kind = mediaKind(type);
  const isVague = type === "" || (type.startsWith("application/octet-stream") && expected !== undefined);
  if (isVague && expected !== "binary" && isUtf8(bytes)) kind = expected ?? "json";
  if (kind === "binary" || kind === "multipart") return secrets.scrubBytes(bytes).toString("base64");
  const text = decode(bytes, /charset="?([\w-]+)/i.exec(type)?.[1]);
  // Servers label JSON as text or HTML often enough.
  const mayBeJson = kind === "json" || (expected === "json" && /^\s*[[{]/.test(text));
  try {
    return secrets.scrubValue(mayBeJson ? jsonOrText(text) : text);
  } catch {
    return new Error("it is nested too deeply");
  }
}

export function headValue({ status, headers }: Answer, secrets: Secrets): unknown {
  const shown = Object.entries(headers).filter(([name]) => name !== "set-cookie");
  return { status, headers: secrets.scrubValue(Object.fromEntries(shown)) };
}

function decode(bytes: Buffer, charset: string | undefined): string {
  try {
    return new TextDecoder(charset).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

function jsonOrText(text: string): unknown {
  try {
    return parseKeepingDigits(text);
  } catch {
    return text;
  }
}
