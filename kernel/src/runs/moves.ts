import { fit, PosternError, RUN_MOVES, type Run, type RunSettings, type RunState } from "@postern/protocol";
import { type Draft, draft } from "../events/drafts.ts";
import type { RunLog } from "../journal/run-log.ts";
import type { ExecutionState } from "../journal/state.ts";
import type { Owner } from "../types.ts";

const MAX_GOAL_BYTES = 4096;
const MAX_REASON_BYTES = 2048;

export const RUN_DEFAULTS = { mode: "chat", maxSteps: 25, maxFailures: 3 } as const;

export function withDefaultOwner({ principal = "local", sessionId = "default" }: Owner): Record<keyof Owner, string> {
  return { principal, sessionId };
}

export function runStarted(owner: Owner, settings: RunSettings): Draft {
  const started = draft("run_started", { ...settings, goal: fit(settings.goal, MAX_GOAL_BYTES) as string });
  started.owner = withDefaultOwner(owner);
  return started;
}

export function moved(from: RunState, to: RunState, reason?: string): Draft {
  return draft(
    "run_state_changed",
    reason === undefined ? { from, to } : { from, to, reason: fit(reason, MAX_REASON_BYTES) as string },
  );
}

export function assertMove({ id, state }: Run, to: RunState): void {
  if (RUN_MOVES[state].includes(to)) return;
  const allowed = RUN_MOVES[state].join(", ") || "nothing";
  throw new PosternError("illegal_move", `Run ${id} cannot move from ${state} to ${to}. It can move to ${allowed}.`);
}

/** For the kernel's own moves, which are left out where a plugin has moved the run elsewhere. */
function moveIfAllowed({ state }: Pick<Run, "state">, to: RunState, reason?: string): Draft[] {
  return RUN_MOVES[state].includes(to) ? [moved(state, to, reason)] : [];
}

/** Unstored events, with their moves made again from where another kernel has left the run. */
export function rebased(events: readonly Draft[], from: RunState): Draft[] {
  let state = from;
  return events.flatMap((event) => {
    if (event.type !== "run_state_changed") return [event];
    const { to, reason } = event.runPayload as { to: RunState; reason?: string };
    const move = moveIfAllowed({ state }, to, reason);
    if (move.length > 0) state = to;
    return move;
  });
}

/** A run that is blocked already gets its new reason by way of `running`. */
export function block(run: Run, reason: string): Draft[] {
  if (run.state !== "blocked") return moveIfAllowed(run, "blocked", reason);
  return run.reason === reason ? [] : [moved("blocked", "running"), moved("running", "blocked", reason)];
}

export function preview(run: Run): Draft[] {
  return run.state === "running" ? [moved("running", "previewing")] : [];
}

/** The move back to `running`, unless another execution still needs a person. */
export function unblock(log: RunLog, execution: ExecutionState): Draft[] {
  const from = log.run?.state;
  if (from !== "blocked" && !(from === "previewing" && execution.rehearser !== undefined)) return [];
  const others = log.unfinished.values().some((other) => other !== execution && other.excusedSince !== undefined);
  return others && from === "blocked" ? [] : [moved(from, "running")];
}
