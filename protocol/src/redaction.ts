const REDACTED = "[redacted]";

/** The ways in which a server may quote credentials back. Longest first, so that none is replaced in part. */
export function spellingsOf(secrets: readonly string[]): string[] {
  const spellings = secrets.flatMap((secret) => [secret, ...escapesOf(secret.toWellFormed())]);
  return [...new Set(spellings)].filter(Boolean).sort((a, b) => b.length - a.length);
}

export function redact(text: string, spellings: readonly string[]): string {
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, REDACTED), text);
}

/** As JSON, HTML, a URL and base64 have it. */
function escapesOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const component = encodeURIComponent(secret);
  const strict = component.replace(/[!'()*]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);
  const form = new URLSearchParams({ "": secret }).toString().slice(1);
  // Python's `quote` leaves slashes bare.
  const inUrls = [component, strict, strict.replaceAll("%2F", "/"), form, encodeURI(secret)];
  return [
    json,
    json.replaceAll("/", "\\/"),
    secret.replaceAll("&", "&amp;").replaceAll('"', "&quot;"),
    ...inUrls.flatMap((text) => [text, text.replace(/%../g, (code) => code.toLowerCase())]),
    Buffer.from(secret).toString("base64").replace(/=+$/, ""),
  ];
}
