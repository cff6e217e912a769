export const EXIT = { ok: 0, failed: 1, usage: 2, waiting: 3 } as const;

/** A mistake in the command line or the config. Its message says all, so it is shown without a stack. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** The protocol's `messageOf` would load every schema before the command line is even parsed. */
export function causeOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

export function codeOf(thrown: unknown): string | undefined {
  const code = (thrown as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

export function exitCodeOf(thrown: unknown): number {
  const code = codeOf(thrown) ?? "";
  const misused = thrown instanceof UsageError || code === "not_found" || code.startsWith("invalid_");
  return misused ? EXIT.usage : EXIT.failed;
}
