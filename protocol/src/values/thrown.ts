// What can be read from anything that was thrown.

/** The message of anything that was thrown. Never throws. */
export function messageOf(thrown: unknown): string {
  try {
    if (typeof thrown !== "object" || thrown === null) return String(thrown);
    const { message, code, name } = thrown as Record<string, unknown>;
    if (typeof message === "string") return message || String(code ?? name);
    return JSON.stringify(thrown);
  } catch {
    return "An error that cannot be printed.";
  }
}

/** Its `code`, if that is a string, as with Node's errors and Postern's. */
export function codeOf(thrown: unknown): string | undefined {
  const code = (thrown as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}
