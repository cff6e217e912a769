// Events, sorted by channel into what the page shows. Each event costs the same, however many came before.
import type { ErrorInfo, PosternEvent } from "@postern/kernel";
import { batch, type Signal, signal } from "@preact/signals";
import type { TimelineUpdate } from "../../src/messages.ts";

export type EventOf<Type> = Extract<PosternEvent, { type: Type }>;

/** Times are in milliseconds since the epoch. */
export interface Call {
  id: string;
  tool: string;
  input: unknown;
  startedAt: number;
  endedAt?: number;
  /** When it waited for a person: to approve it, or to say what became of it. */
  waits: { from: number; to?: number }[];
  result?: EventOf<"tool_call_finished">["payload"]["result"];
}

export interface Execution {
  id: string;
  runId: string;
  kind: "script" | "call";
  startedAt: number;
  endedAt?: number;
  error?: ErrorInfo | undefined;
  calls: Call[];
  /** Its fields are changed in place, and this with them. */
  version: Signal<number>;
}

export type Entry = { key: string } & (
  | { kind: "execution"; execution: Execution }
  | { kind: "automation" | "tool"; events: PosternEvent[] }
  | { kind: "chat" | "artifact" | "error"; event: PosternEvent }
);

export class Timeline {
  readonly entries: Entry[] = [];
  /** The runs that have not ended, each with what its model is writing. */
  readonly active = new Map<string, { step: number; text: string }>();
  /** All here is changed in place, and this with it. */
  readonly version = signal(0);
  cursor = 0;
  /** The cursor of the last change to a run's own fields. */
  runVersion = 0;
  readonly runIds = new Set<string>();
  readonly #executions = new Map<string, Execution>();
  readonly #calls = new Map<string, Call>();

  apply(update: TimelineUpdate): void {
    batch(() => {
      this.#change(update);
      this.version.value++;
    });
  }

  #change({ pieces = [], events = [] }: TimelineUpdate): void {
    for (const { runId, step, text } of pieces) {
      const draft = this.active.get(runId);
      this.active.set(runId, { step, text: text === null ? "" : (draft?.step === step ? draft.text : "") + text });
    }
    for (const event of events) {
      this.cursor = event.cursor;
      this.#trackRun(event);
      if (!this.#trackExecution(event)) this.#place(event);
    }
  }

  #trackRun(event: PosternEvent): void {
    const { type, runId } = event;
    if (type.startsWith("run_")) this.runVersion = event.cursor;
    this.runIds.add(runId);
    const draft = this.active.get(runId);
    if (type === "run_state_changed" && ["done", "failed"].includes(event.payload.to)) this.active.delete(runId);
    else if (type.startsWith("run_") && draft === undefined) this.active.set(runId, { step: 0, text: "" });
    else if (type === "chat_assistant" && draft?.step === (event.payload as { step?: number }).step && draft) {
      draft.text = "";
    }
  }

  /** False for an event that is no part of an execution's card. */
  #trackExecution(event: PosternEvent): boolean {
    const at = Date.parse(event.timestamp);
    if (event.type === "execution_started") {
      const { executionId: id, kind } = event.payload;
      const execution: Execution = { id, runId: event.runId, kind, startedAt: at, calls: [], version: signal(0) };
      this.#executions.set(id, execution);
      this.entries.push({ key: event.id, kind: "execution", execution });
      return true;
    }
    const { executionId = "", callId = "" } = (event.payload ?? {}) as { executionId?: string; callId?: string };
    const execution = this.#executions.get(executionId);
    if (execution === undefined) return false;
    execution.version.value++;
    const call = this.#calls.get(callId);
    switch (event.type) {
      case "execution_finished":
        Object.assign(execution, { endedAt: at, error: event.payload.error });
        return true;
      case "tool_call_started": {
        const started = { id: callId, tool: event.payload.tool, input: event.payload.input, startedAt: at, waits: [] };
        if (call === undefined) this.#calls.set(callId, started);
        if (call === undefined) execution.calls.push(started);
        return true;
      }
      case "tool_approval_requested":
      case "tool_outcome_unknown":
        call?.waits.push({ from: at });
        return true;
      case "tool_approval_decided":
      case "tool_outcome_resolved":
        for (const wait of call?.waits ?? []) wait.to ??= at;
        return true;
      case "tool_call_finished":
        if (call !== undefined) Object.assign(call, { endedAt: at, result: event.payload.result });
        return true;
      default:
        return false;
    }
  }

  #place(event: PosternEvent): void {
    const { channel, id: key } = event;
    const last = this.entries.at(-1);
    if (channel === "automation" || channel === "tool") {
      if (last?.kind === channel) last.events.push(event);
      else this.entries.push({ key, kind: channel, events: [event] });
    } else if (channel !== "toast") {
      // A run starts just before its prompt is stored, but reads better with the prompt first.
      const place = this.entries.length - Number(event.type === "chat_user" && last?.kind === "automation");
      this.entries.splice(place, 0, { key, kind: channel, event });
    }
  }
}
