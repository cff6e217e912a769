import { PosternError, RUN_MOVES, type Run, type RunSettings, type RunState } from "@postern/protocol";
import { type Draft, draft } from "../events/drafts.ts";
import type { RunLog } from "../journal/run-log.ts";
import type { ExecutionState } from "../journal/state.ts";
import type { Owner } from "../types.ts";

export const RUN_DEFAULTS = { mode: "chat", maxSteps: 25, maxFailures: 3 } as const;

export function withDefaultOwner({ principal = "local", sessionId = "default" }: Owner): Record<keyof Owner, string> {
  return { principal, sessionId };
}

export function runStarted(owner: Owner, settings: RunSettings): Draft {
  const started = draft("run_started", settings);
  started.owner = withDefaultOwner(owner);
  return started;
}

export function moved(from: RunState, to: RunState, reason?: string): Draft {
  return draft("run_state_changed", reason === undefined ? { from, to } : { from, to, reason });
}

export function assertMove({ id, state }: Run, to: RunState): void {
  if (RUN_MOVES[state].includes(to)) return;
  const allowed = RUN_MOVES[state].join(", ") || "nothing";
  throw new PosternError("illegal_move", `Run ${id} cannot move from ${state} to ${to}. It can move to ${allowed}.`);
}

/** For the kernel's own moves, which are left out where a plugin has moved the run elsewhere. */
export function moveIfAllowed({ state }: Run, to: RunState, reason?: string): Draft[] {
  return RUN_MOVES[state].includes(to) ? [moved(state, to, reason)] : [];
}

/** The move back to `running`, unless another execution still needs a person. */
export function unblock(log: RunLog, execution: ExecutionState): Draft[] {
  if (log.run?.state !== "blocked") return [];
  const others = [...log.unfinished].some((other) => other !== execution && other.excusedSince !== undefined);
  return others ? [] : [moved("blocked", "running")];
}
