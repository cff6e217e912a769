import { utf8toStringLoose } from "@exodus/bytes/utf8.js";

export type Pair = [name: string, value: string];

/** Parses well-formed `application/x-www-form-urlencoded` text. */
export function parseForm(text: string): Pair[] {
  const pairs: Pair[] = [];
  for (const field of text.split("&")) {
    if (field === "") continue;
    const at = field.indexOf("=");
    pairs.push(at < 0 ? [decode(field), ""] : [decode(field.slice(0, at)), decode(field.slice(at + 1))]);
  }
  return pairs;
}

/** Names and values must be well-formed. */
export function serializeForm(pairs: Pair[]): string {
  return pairs.map(([name, value]) => `${encode(name)}=${encode(value)}`).join("&");
}

function encode(text: string): string {
  return encodeURIComponent(text)
    .replace(/[!'()~]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll("%20", "+");
}

function decode(text: string): string {
  const spaced = text.replaceAll("+", " ");
  if (!spaced.includes("%")) return spaced;
  try {
    return decodeURIComponent(spaced);
  } catch {
    // A stray percent sign stays, and invalid UTF-8 becomes U+FFFD.
    return spaced.replace(/(?:%[\da-f]{2})+/gi, (run) =>
      utf8toStringLoose(Uint8Array.from(run.slice(1).split("%"), (hex) => Number.parseInt(hex, 16))),
    );
  }
}
