import type { ErrorInfo, Json } from "@postern/protocol";
import type { ResultText } from "@postern/sandbox";
import type { Caller } from "../catalog/types.ts";
import type { View } from "../catalog/views.ts";
import type { Core } from "../core.ts";
import type { Secrets } from "../events/secrets.ts";
import type { Attendance } from "../executions/attendance.ts";
import type { Change } from "../journal/record.ts";
import type { RunLog } from "../journal/run-log.ts";
import type { ExecutionState } from "../journal/state.ts";

/** What a call needs of the execution that made it. */
export interface CallContext {
  readonly core: Core;
  readonly log: RunLog;
  readonly state: ExecutionState;
  readonly caller: Caller & { readonly runId: string };
  readonly secrets: Secrets;
  readonly attendance: Attendance;
  /** It is a script picked up from the store, so a tool that is missing may only be missing from this kernel. */
  readonly resumed: boolean;
  /** Nothing more may be dispatched: the execution is ending, or this kernel is letting go of it. */
  readonly halted: boolean;
  /** False once this kernel has let go of it. */
  readonly driving: boolean;
  /** The last view that was worked out, if any was needed. */
  readonly lastView: View | undefined;
  /** Ends with the latest call of an internal tool. */
  lastTurn: Promise<void> | undefined;
  view(): Promise<View>;
  /** The JSON text of the result that a call is about to settle with. */
  resultText(call: number, value: Json): ResultText;
  record(change: Change): void;
  /** Fails the execution, whatever the script would catch. */
  stop(error: ErrorInfo): void;
  /** Leaves the execution in the store. With a reason it is parked, for a kernel that can continue it. */
  leave(reason?: string): void;
}
