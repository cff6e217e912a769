import { messageOf } from "@postern/protocol";

/** The message with its cause's, without which "fetch failed" says nothing. */
export function reasonOf(thrown: unknown): string {
  const message = messageOf(thrown);
  const cause = thrown instanceof Error && thrown.cause !== undefined ? messageOf(thrown.cause) : "";
  return message.includes(cause) ? message : `${message}: ${cause}`;
}
