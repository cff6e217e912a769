// What the server pushes to the page. The page imports these types, and nothing else of the server.
import type { Approval, PosternEvent, Run, Toast } from "@postern/kernel";

/** A row of the inbox. Inputs can be large, so the page asks for one only when it shows it. */
export interface InboxItem extends Pick<Approval, "runId" | "executionId" | "principal" | "tool" | "summary"> {
  kind: "approval" | "plan" | "unknown";
  /** An approval's id, or the `callId` of a write of unknown outcome. */
  id: string;
  /** Of a write of unknown outcome. */
  attempt?: number;
  risk?: Approval["risk"];
  requestedAt?: string;
}

export interface OverviewUpdate {
  /** Runs that have changed. */
  runs: Run[];
  /** Items that are new or have changed. A connection's first update has all. */
  inbox: InboxItem[];
  /** The ids of items that no longer wait. */
  closed: string[];
  toasts: Pick<Toast, "id" | "runId" | "payload">[];
}

/** The next piece of what a model writes, which is in no event until its step ends. `null` discards the step's. */
export interface DraftPiece {
  runId: string;
  step: number;
  text: string | null;
}

export interface TimelineUpdate {
  /** They come before the events. */
  pieces?: DraftPiece[];
  events?: PosternEvent[];
}
