// One run as the frames of a reply. Deltas make it live; the stored result makes it whole, wherever the run was carried on.
import type { AgentResult, Delta, RunIdentity } from "@postern/agent";
import type { PosternEvent, Toast } from "@postern/kernel";
import type { OutgoingFrame, OutgoingType, SentFile } from "@postern/protocol/chat";
import { SEND_FILE } from "../files/workspace.ts";
import { ReplyText, type TextChange } from "./text.ts";

/** A reply's frame without its address. */
export type Body<Name extends OutgoingType = Exclude<OutgoingType, "result" | "disconnect">> = {
  [Each in Name]: Omit<OutgoingFrame<Each>, "messageId" | "chatId" | "threadId">;
}[Name];

export type Listener = (body: Body) => void;

const UPDATES = new Set(["toast", "todo_update", "artifact", "tool_summary", "intent_trace", "preview_plan"]);

export class Reply {
  readonly identity: RunIdentity;
  readonly listeners = new Set<Listener>();
  readonly #text = new ReplyText();
  readonly #files = new Map<string, Body<"file">>();
  readonly #approvals = new Map<string, Body<"approval_request">>();
  readonly #decided = new Set<string>();
  readonly #seen = new Set<number>();
  #waiting: Body<"waiting"> | undefined;
  /** False while the turn under way may have begun unheard. Its text then comes with the next result. */
  #inStep: boolean;
  #heardStep = 0;

  constructor(identity: RunIdentity, fromStart: boolean) {
    this.identity = identity;
    this.#inStep = fromStart;
  }

  /** Whether it needs a person. */
  get blocked(): boolean {
    return this.#approvals.size > 0 || this.#waiting !== undefined;
  }

  /** A listener that comes late first gets what still matters of all that it missed. */
  listen(listener: Listener): void {
    this.listeners.add(listener);
    if (this.#text.sent !== "") listener({ type: "text", text: this.#text.sent });
    for (const body of [...this.#files.values(), ...this.#approvals.values()]) listener(body);
    if (this.#waiting !== undefined) listener(this.#waiting);
  }

  send(body: Body): void {
    this.#waiting = body.type === "waiting" ? body : undefined;
    for (const listener of this.listeners) listener(body);
  }

  takeDelta(delta: Delta): void {
    this.#heardStep = delta.step;
    if (delta.type === "reset") this.#say(this.#text.reset(delta.step));
    else if (delta.type === "tool_call" || delta.type === "tool_result") {
      const { runId, principal, sessionId, step, index, ...rest } = delta;
      this.send({ ...rest, callId: `${step}.${index}` });
    } else if (delta.type === "reasoning") this.send({ type: "update", kind: "reasoning", data: { text: delta.text } });
    else if (this.#inStep) this.#say(this.#text.add(delta.step, delta.text));
  }

  /** Any event of the session, since an earlier run's approval holds this one up too. One may come twice. */
  takeEvent(event: PosternEvent | Toast): void {
    if (event.type === "tool_approval_decided") {
      const { approvalId, decision } = event.payload;
      this.#decided.add(approvalId);
      if (this.#approvals.delete(approvalId)) this.send({ type: "approval_decided", approvalId, decision });
    }
    // Another kernel's deltas do not come here, and the surface should still see that the run goes on.
    const isUnheardTurn = event.type === "model_turn" && event.payload.step > this.#heardStep;
    if (event.runId !== this.identity.runId || !(UPDATES.has(event.type) || isUnheardTurn)) return;
    if (event.seq !== undefined && this.#seen.size === this.#seen.add(event.seq).size) return;
    const file = event.type === "artifact" ? sentFileOf(event.payload) : undefined;
    if (file === undefined) this.send({ type: "update", kind: event.type, data: event.payload });
    else if (!this.#files.has(file.fileId)) {
      this.#files.set(file.fileId, { type: "file", file });
      this.send({ type: "file", file });
    }
  }

  takeResult({ status, stopReason, message = "", messages, modelTurns, approvals, usage, runId }: AgentResult): void {
    const ended = status !== "waiting_for_approval";
    if (ended || !this.#text.isPast(modelTurns)) this.#say(this.#text.settle(modelTurns, messages));
    this.#inStep = true;
    const tokensUsed = usage.totalTokens;
    if (status === "completed") this.send({ type: "end", tokensUsed });
    else if (ended) this.send({ type: "error", code: stopReason, message, details: { runId, tokensUsed } });
    for (const approval of approvals) {
      if (this.#approvals.has(approval.id) || this.#decided.has(approval.id)) continue;
      this.#approvals.set(approval.id, { type: "approval_request", approval });
      this.send({ type: "approval_request", approval });
    }
    if ((stopReason === "outcome_unknown" || stopReason === "parked") && this.#waiting?.reason !== stopReason) {
      this.send({ type: "waiting", reason: stopReason, message });
    }
  }

  /** An approval whose run has ended was withdrawn, and no event of its own says so. */
  withdraw(runId: string): void {
    for (const [approvalId, { approval }] of this.#approvals) {
      if (approval.runId !== runId) continue;
      this.#approvals.delete(approvalId);
      this.send({ type: "approval_decided", approvalId, decision: "deny" });
    }
  }

  #say(change: TextChange | undefined): void {
    if (change !== undefined) this.send({ type: "text", ...change });
  }
}

function sentFileOf(artifact: object): SentFile | undefined {
  const { tool, fileId, uri, mimeType, name, size, path } = artifact as SentFile &
    Record<"tool" | "uri" | "name", string>;
  return tool === SEND_FILE ? { fileId, url: uri, mimeType, fileName: name, size, path } : undefined;
}
