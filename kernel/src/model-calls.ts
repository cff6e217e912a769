// Between a model and the kernel: what it may say, and what it is told.
import { type ExecResult, fit, type Json } from "@postern/protocol";
import { refusal } from "./executions/results.ts";
import { withDefaultOwner } from "./runs/moves.ts";
import type { ExecOptions, Kernel } from "./types.ts";

const MAX_LIST_BYTES = 32 * 1024;

/** Runs a model's call of one of the two `modelTools`. Only the arguments that it was offered are taken, and ownership is checked. */
export async function runModelTool(
  kernel: Pick<Kernel, "exec" | "wait" | "inspect">,
  name: string,
  args: unknown,
  options: ExecOptions = {},
): Promise<ExecResult> {
  const { code, executionId, ...more } = (args ?? {}) as { code: string; executionId: string };
  const { signal, onApproval } = options;
  const owner = withDefaultOwner(options);
  if (name === "code_mode_exec") {
    // Models fill an optional argument that they have no use for with null or "".
    const given = Object.entries(more).filter(([, value]) => value !== null && value !== "");
    const offered = given.length === 0 ? [] : kernel.inspect().execOptions;
    const missed = given.find(([option, value]) => value !== false && isNearMiss(option, offered))?.[0];
    if (missed !== undefined) {
      const message = `code_mode_exec has no argument "${missed}", so nothing ran. It takes: ${["code", ...offered].join(", ")}.`;
      return refusal("", { code: "invalid_input", message });
    }
    const chosen = Object.fromEntries(given.filter(([option]) => offered.includes(option)));
    return kernel.exec({ ...chosen, ...options, ...owner, code });
  }
  if (name === "code_mode_wait") return kernel.wait({ ...owner, signal, onApproval, executionId });
  return refusal("", { code: "not_found", message: "The only tools are code_mode_exec and code_mode_wait." });
}

/** Other stray arguments are ignored, but without one of these a script would write what the model meant it not to. */
function isNearMiss(option: string, offered: readonly string[]): boolean {
  return !offered.includes(option) && /^(preview|repair|dry)/i.test(option);
}

/** A result without empty fields, and without what only an approver should have: approvals' ids, inputs and roots. */
export function resultForModel(result: ExecResult): Record<string, unknown> {
  const { status, executionId } = result;
  const lines = result.output.map((item) => (item.type === "text" ? item.text : item.value));
  const output = lines.length > 0 && { output: lines };
  if (result.status === "completed")
    return { status, value: result.value, ...output, ...(result.truncated && { truncated: true }) };
  if (result.status === "failed") {
    const effects = result.effects.map(({ callId: _, ...effect }) => effect);
    return {
      status,
      error: result.error,
      ...output,
      ...(effects.length > 0 && { effects: fit(effects as Json, MAX_LIST_BYTES) }),
    };
  }
  const { reason, approvals, parked } = result;
  const awaitingApproval = fit(
    approvals.map(({ summary }) => summary),
    MAX_LIST_BYTES,
  );
  return {
    status,
    executionId,
    reason,
    ...output,
    ...(approvals.length > 0 && { awaitingApproval }),
    ...(parked && { parked }),
  };
}
