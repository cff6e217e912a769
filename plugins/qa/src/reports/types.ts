import type { Coverage } from "../scenarios/plan.ts";
import type { Settings, StandardId } from "../types.ts";

export type Status = "pass" | "fail" | "skip";
export type Counts = Record<Status, number>;

/** A check of the run, or a step of a scenario. */
export interface Check {
  title: string;
  status: Status;
  details?: string | undefined;
}

export interface ScenarioResult extends Check {
  id: string;
  standardId?: StandardId | undefined;
  durationMs: number;
  steps: Check[];
}

/** What report.json holds. Times are ISO 8601. */
export interface Report {
  lane: string;
  startedAt: string;
  finishedAt: string;
  durationMs: number;
  settings: Settings;
  counts: { scenarios: Counts; checks: Counts };
  coverage: Coverage;
  checks: Check[];
  scenarios: ScenarioResult[];
  timeline: { at: string; text: string }[];
  notes: string[];
}
