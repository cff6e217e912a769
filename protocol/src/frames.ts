// What the kernel and the sandbox say to each other. A frame is one line, `kind \t slot \t head \t body`.
// `head` is JSON. `body` is text that is passed on unread, so a value is stringified and parsed once each.
import { type Static, Type } from "typebox";
import { ErrorInfo } from "./errors.ts";
import { OutputItem } from "./results.ts";

export interface ScriptLimits {
  memoryMb: number;
  maxToolCalls: number;
  maxValueBytes: number;
  maxOutputBytes: number;
  /** A value that was cut is also sent whole, if it is no larger than this. */
  maxWholeBytes: number;
}

export interface SliceTerms {
  /** Its CPU time. */
  budgetMs: number;
  /** How long it may hold a thread that other scripts share. With 0 it gets one of its own. */
  sharedMs: number;
}

export interface OpenHead extends SliceTerms {
  /** Isolates are reused only between scripts with the same session. */
  session: string;
  source: string;
  /** Given on replay, so that a newer compiler cannot change an old script. */
  compiled: string | undefined;
  /** Calls may be answered with placeholders, so what the script tests is watched. */
  rehearsal: boolean;
  /** Hears of every unhandled rejection, which costs each slice a turn of the event loop. Otherwise see `rejected`. */
  watchful: boolean;
  seed: string;
  time: number;
  limits: ScriptLimits;
}

export type ToThread =
  /** Runs the first slice. The body is the surface, or empty for the one that this thread was last sent. */
  | { kind: "open"; head: OpenHead }
  /** The body is some items of a list that the next delivery may refer to. It has no answer. */
  | { kind: "ahead"; head: { isFirst: boolean } }
  /** Runs the next slice. The body is a `Delivery`. After its answer the thread stays awake for `awakeMs`. */
  | { kind: "deliver"; head: SliceTerms & { awakeMs: number } }
  /** Ends the script. Its value is `[index, line, column]` for each pending call. */
  | { kind: "places"; head: SliceTerms }
  | { kind: "drop"; head: null }
  | { kind: "ping"; head: null };

/**
 * The time, and the calls that have settled since the last slice: `[index, ok, value or ErrorInfo]`. An `ok` of 2 is a
 * placeholder. With 3, the list that was sent ahead is the value's `field`, or the value itself if that is null.
 */
export type Delivery = [
  time: number,
  ...settled: [index: number, ok: 0 | 1 | 2 | 3, value: unknown, field?: string | null][],
];

/** The body of a `slice` frame is this as JSON, then the route and the arguments of each new call, all tab-separated. */
export const SliceStatus = Type.Object({
  output: Type.Optional(Type.Array(OutputItem)),
  wakeAt: Type.Optional(Type.Number({ description: "When the earliest timer is due." })),
  value: Type.Optional(Type.Unknown({ description: "Completes the script." })),
  whole: Type.Optional(Type.Unknown({ description: "The value before it was cut." })),
  truncated: Type.Optional(Type.Boolean({ description: "The value or the output was cut." })),
});
export type SliceStatus = Static<typeof SliceStatus>;

export const SliceHead = Type.Object({
  cpuMs: Type.Number({ minimum: 0 }),
  busyMs: Type.Optional(
    Type.Number({ minimum: 0, maximum: 100, description: "How long the thread will now take to prepare for more." }),
  ),
  compiled: Type.Optional(Type.String()),
  error: Type.Optional(Type.Object(ErrorInfo.properties, { description: "Fails the script." })),
});
export type SliceHead = Static<typeof SliceHead>;

export type FromThread =
  | { kind: "slice"; head: SliceHead }
  /** The slice was too long for a shared thread and was abandoned. Replay it on one of its own. */
  | { kind: "slow"; head: null }
  /** The slice left a rejection unhandled, and perhaps more than one. Replay the script as `watchful`. */
  | { kind: "rejected"; head: null }
  | { kind: "pong"; head: null };

/** What the sandbox process writes to its standard output, one a line. */
export type SandboxNotice =
  /** Memory is near the budget, or no longer is. */
  | "pressure"
  | "relief"
  /** It has been idle for a while, and holds much memory that only its replacement would give back. */
  | "bloated"
  /** The process is about to kill itself: it is over its budget, or a stopped script will not stop. */
  | "over_budget"
  | "unstoppable";
