import { type Static, Type } from "typebox";

export const RunState = Type.Enum([
  "idle",
  "asking",
  "previewing",
  "running",
  "verifying",
  "blocked",
  "done",
  "failed",
]);
export type RunState = Static<typeof RunState>;

/** The states that may follow each state. */
export const RUN_MOVES: Readonly<Record<RunState, readonly RunState[]>> = {
  idle: ["asking", "previewing", "running", "done", "failed"],
  asking: ["idle", "previewing", "running", "verifying", "blocked", "done", "failed"],
  previewing: ["asking", "running", "blocked", "failed"],
  running: ["idle", "asking", "previewing", "verifying", "blocked", "done", "failed"],
  verifying: ["asking", "running", "blocked", "done", "failed"],
  blocked: ["asking", "previewing", "running", "failed"],
  done: [],
  failed: [],
};

export function isFinal(state: RunState): boolean {
  return state === "done" || state === "failed";
}

export const RunSettings = Type.Object({
  goal: Type.String(),
  mode: Type.Enum(["chat", "desktop", "browser", "server"]),
  maxSteps: Type.Integer({ minimum: 1 }),
  maxFailures: Type.Integer({ minimum: 1 }),
  automatic: Type.Boolean({ description: "Made by `exec` or `call`: its state follows its executions." }),
  tools: Type.Optional(
    Type.Array(Type.Array(Type.String({ minLength: 1 })), {
      description: "Lists of name globs. A tool is visible only if it matches every list.",
    }),
  ),
});
export type RunSettings = Static<typeof RunSettings>;

export const RunProgress = Type.Object({
  stepIndex: Type.Integer({ minimum: 0 }),
  failureCount: Type.Integer({ minimum: 0 }),
  activeTarget: Type.Union([Type.String(), Type.Null()]),
  confidence: Type.Union([Type.Number({ minimum: 0, maximum: 1 }), Type.Null()]),
});

export const Run = Type.Object({
  id: Type.String(),
  principal: Type.String(),
  sessionId: Type.String(),
  ...RunSettings.properties,
  ...RunProgress.properties,
  state: RunState,
  reason: Type.Optional(Type.String({ description: "Why the run is in this state." })),
  createdAt: Type.String({ format: "date-time" }),
  updatedAt: Type.String({ format: "date-time" }),
});
export type Run = Static<typeof Run>;

interface RunEvent {
  type: string;
  timestamp: string;
  principal: string;
  sessionId: string;
  runId: string;
  payload: unknown;
}

/** One step of rebuilding a run from its events: `events.reduce(reduceRun, undefined)`. */
export function reduceRun(run: Run | undefined, event: RunEvent): Run | undefined {
  const updatedAt = event.timestamp;
  if (event.type === "run_started") {
    return {
      id: event.runId,
      principal: event.principal,
      sessionId: event.sessionId,
      ...(event.payload as RunSettings),
      stepIndex: 0,
      failureCount: 0,
      activeTarget: null,
      confidence: null,
      state: "asking",
      createdAt: updatedAt,
      updatedAt,
    };
  }
  if (run === undefined) return undefined;
  if (event.type === "run_updated") return { ...run, ...(event.payload as Partial<Run>), updatedAt };
  if (event.type !== "run_state_changed") return run;
  const { to, reason } = event.payload as { to: RunState; reason?: string };
  const { reason: _outdated, ...rest } = run;
  return reason === undefined ? { ...rest, state: to, updatedAt } : { ...rest, state: to, reason, updatedAt };
}
