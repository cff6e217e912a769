import type { Mode } from "@postern/agent";

const REACH: Record<Mode, string> = {
  regular: "Call the tools directly, and make independent calls in parallel.",
  "code-catalog": "Reach the tools as tools.<name>(input), from a script that you give to code_mode_exec.",
  "code-namespace": "Reach the tools as code_mode_exec declares them, through namespaces, from a script.",
};

export const MODES = Object.keys(REACH) as Mode[];
export const DEFAULT_MODES: readonly Mode[] = ["regular", "code-namespace"];

/** The system prompt. Only its first sentence differs between modes. */
export function instructionsFor(mode: Mode, ofSuite = ""): string {
  return `${REACH[mode]} Invent no data: take every fact from a tool's result. ${ofSuite}`.trim();
}
