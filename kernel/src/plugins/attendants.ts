// What a plugin sees of one execution, and what it may do about it.
import type { Effect, ErrorInfo, FinalResult, Json, Risk } from "@postern/protocol";
import type { CallInfo, EmittedPayload } from "../catalog/types.ts";
import type { ScriptCatalog } from "../discovery/script-catalog.ts";
import type { RecordedCall } from "../types.ts";
import type { Awaitable, CallResult, ExecutionInfo, Verdict } from "./types.ts";

export interface RunningExecution extends ExecutionInfo {
  /** The request's fields that plugins have added with `ctx.execOption`. */
  readonly options: Readonly<Record<string, Json>>;
  /** The script is running without its writes. */
  readonly rehearsing: boolean;
  /** After a rehearsal whose question was allowed: its `input`, and the lines that the decision struck out. */
  readonly allowed: { input: Json; strike: readonly number[] } | undefined;
  /** This plugin's own journaled values. They are stored before any later write is dispatched. */
  recall(key: string): Json | undefined;
  /** From then on, a kernel without this plugin parks the execution. */
  remember(key: string, value: Json): void;
  /** Counts a call under a key, and gives its place there, from 0: the same again after a restart. A rehearsal counts apart. */
  count(key: string, callId: string): number;
  /** How many calls have been counted under the key. */
  counted(key: string): number;
  /** The calls whose input has been accepted, those of a rehearsal first. */
  calls(): RecordedCall[];
  /** The executions of the same run that have ended after a refusal, or failed after dispatching a write. */
  setbacksInRun(): string[];
  emit<Type extends string>(type: Type, payload: EmittedPayload<Type>): void;
  catalog(): Promise<ScriptCatalog>;
  /** What its calls have returned so far, as JSON text. */
  results(): { tool: string; text: string }[];
}

/** A write, or a read that would ask. */
export interface GuardedCall extends CallInfo {
  /** A digest of the tool's name and its input. */
  readonly action: string;
  /** A digest of all that an approval is bound to: the action, the tool's schemas and what it depends on. */
  readonly binding: string;
}

/** Hooks for one execution. They see only guarded calls, and only those that no gate or policy has denied. */
export interface Attendant {
  /** Awaited once, for up to two minutes, before the first write runs, asks or is rehearsed. An error ends the execution. */
  beforeWrite?(): Awaitable<ErrorInfo | undefined>;
  /** Settles a call at once: nothing asks, and the tool does not run. */
  answer?(call: GuardedCall): Awaitable<CallResult | undefined>;
  /** Its `ask` holds against every allowance and grant, but for another attendant's `vouch`. */
  gate?(call: GuardedCall): Awaitable<Verdict | undefined>;
  /**
   * Makes a new script a rehearsal, in which guarded calls are withheld and resolve to placeholders. If it came to a
   * write, this is told how it ended. Then the script runs for real: at once, or when the question is allowed.
   */
  review?(error: ErrorInfo | undefined): Awaitable<Question | undefined>;
}

/** Becomes an approval, whose `tool` is the plugin's id. It also has the fields of `input` as its own. */
export interface Question {
  summary: string;
  risk: Risk;
  input: { plan: Json[] } & Record<string, Json>;
}

export interface Closing {
  readonly result: FinalResult;
  /** The value before it was cut to fit. Undefined if it was not cut, or is over `maxValueBytes`. */
  readonly whole: Json | undefined;
}

export interface Amendment {
  /** For the model. It ends a failure's message, or a completed result's output. */
  advice?: string | undefined;
  /** Listed before a failure's own. */
  effects?: readonly Effect[] | undefined;
}
