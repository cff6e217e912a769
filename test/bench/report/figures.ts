import type { EngineName } from "../engines/engine.ts";

export interface Target {
  bound: "at least" | "at most" | "under";
  limit: number;
}

export interface Figure {
  label: string;
  value: number;
  unit: "ms" | "MB" | "%" | "×" | "events/s";
  /** The measurements behind the value, or beside it. */
  detail?: string | undefined;
  target?: Target | undefined;
  met?: boolean | undefined;
}

export interface Summary {
  /** Of a whole run. */
  medianMs: number;
  /** Of the first run of each turn, which finds the processor's caches cold. */
  firstMs: number;
  /** Of a single execution. */
  p99Ms: number;
  perSecond?: number | undefined;
}

/** A workload on every contender. Without the peers it has no ratio. */
export interface Comparison {
  name: string;
  label: string;
  rounds: number;
  inARow: number;
  contenders: Partial<Record<EngineName, Summary>>;
  /** The faster peer's median time over Postern's. */
  ratio: number | undefined;
  firstRatio: number | undefined;
  target: number | undefined;
  met: boolean | undefined;
}

export interface Report {
  figures: Figure[];
  comparisons?: Comparison[];
  /** What was left out, and why. */
  skipped?: string | undefined;
}

export const atLeast = (limit: number): Target => ({ bound: "at least", limit });
export const atMost = (limit: number): Target => ({ bound: "at most", limit });
export const under = (limit: number): Target => ({ bound: "under", limit });

export function figure(fields: Omit<Figure, "met">): Figure {
  return { ...fields, met: fields.target && meets(fields.value, fields.target) };
}

function meets(value: number, { bound, limit }: Target): boolean {
  if (bound === "at least") return value >= limit;
  return bound === "at most" ? value <= limit : value < limit;
}

export function rounded(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

/** How many times longer one thing took than another. */
export function timeRatio(label: string, ms: number, baselineMs: number, limit: number): Figure {
  const detail = `${rounded(ms)} ms against ${rounded(baselineMs)} ms`;
  return figure({ label, value: ms / baselineMs, unit: "×", detail, target: atMost(limit) });
}
