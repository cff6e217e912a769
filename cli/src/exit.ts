import { codeOf } from "@postern/protocol/values";

export const EXIT = { ok: 0, failed: 1, usage: 2, waiting: 3 } as const;

/** A mistake in the command line or the config. Its message says all, so it is shown without a stack. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

export function exitCodeOf(thrown: unknown): number {
  const code = codeOf(thrown) ?? "";
  const misused = thrown instanceof UsageError || code === "not_found" || code.startsWith("invalid_");
  return misused ? EXIT.usage : EXIT.failed;
}
