import type { Decision } from "./approvals.ts";

/** What a person is told became of an approval. */
export const DECIDED: Record<Decision, string> = {
  allow_once: "allowed once",
  allow_forever: "allowed forever",
  deny: "denied",
};
