// The journal's format. Users' data folders hold these shapes: see FORMAT_VERSION before changing one.
import type { Approval, DecisionRecord, FinalResult, Json, OutputItem, Resolution, Risk } from "@postern/protocol";
import type { RawCall } from "@postern/sandbox";

export interface Started {
  type: "started";
  at: number;
  seed: string;
  /** The guest runtime's version. */
  guest: number;
  /** A script, or else a single call. */
  code?: string | undefined;
  call?: RawCall | undefined;
  /** What plugins have added to the request. */
  options?: Record<string, Json> | undefined;
}

/** The script was given the next `delivered` outcomes at the time `at`, and did this. */
export interface Sliced {
  type: "slice";
  at: number;
  delivered: number;
  calls: RawCall[];
  cpuMs: number;
  output?: OutputItem[] | undefined;
  wakeAt?: number | undefined;
  /** Only in the first. The surface is the hash of a blob. */
  compiled?: string | undefined;
  surface?: string | undefined;
}

/** The call's input has been resolved and validated. */
export interface Admitted {
  type: "admitted";
  call: number;
  tool: string;
  effect: "read" | "write";
  internal?: true;
  fingerprint: string;
  /** JSON text, left out when it equals the raw arguments. */
  input?: string | undefined;
}

export interface Asked {
  type: "asked";
  call: number;
  request: Pick<Approval, "action" | "dependsOn" | "risk" | "summary" | "reason" | "requestedAt" | "expiresAt">;
  /** The grant that `allow_forever` would store. */
  grantId: string;
  plugin: string;
}

export interface Settled {
  type: "outcome";
  call: number;
  ok: boolean;
  /** JSON text of the value, or of an `ErrorInfo`. */
  text: string;
  /** The size of `text`, where it was known without counting. */
  bytes?: number | undefined;
  /** Only for a write that was dispatched. */
  effect?: "done" | "failed" | undefined;
  withheld?: Withheld | undefined;
}

/** Of a call that a rehearsal did not make. */
export interface Withheld {
  /** Whether it would have asked, and why. */
  asks: boolean;
  reason?: string | undefined;
  risk: Risk;
  binding: string;
  dependsOn?: Json | undefined;
  /** Its input as an event may show it. */
  shown: Json;
}

/** Nothing can go on for now. */
export interface Paused {
  type: "paused";
  at: number;
  reason: "person" | "idle" | "parked";
  /** How many calls were waiting. If fewer are when this is read, another kernel's entry got in first and ended the pause. */
  waiting: number;
  /** Why it is parked. */
  message?: string | undefined;
  /** When an approval expires or the lifetime ends. */
  until?: number | undefined;
}

export type Step =
  | Started
  | Sliced
  | Admitted
  | Asked
  | Settled
  | Paused
  | { type: "decided"; call: number; record: DecisionRecord }
  | { type: "intent"; call: number; idempotent: boolean }
  /** Takes back the last intent: the write was not dispatched after all. */
  | { type: "unsent"; call: number }
  | { type: "unknown"; call: number }
  | { type: "resolved"; call: number; resolution: Resolution }
  /** A `wait` has ended these `yield_control` calls. */
  | { type: "woken"; calls: number[] }
  /** `excusedMs` is all time so far that does not count against the lifetime. */
  | { type: "resumed"; at: number; excusedMs: number }
  | { type: "memo"; plugin: string; key: string; text: string }
  /** The script runs without its writes, for this plugin to review. */
  | { type: "rehearsal"; plugin: string }
  /** The script starts afresh, for real. `question` is the input of a call that only asks whether it may. */
  | { type: "rerun"; question?: string | undefined }
  | { type: "cancel"; reason: string }
  /** `withdrawn` are the calls whose approvals were still open. */
  | { type: "ended"; result: FinalResult; withdrawn?: number[] | undefined };

export type Entry = Step & { execution: string };
