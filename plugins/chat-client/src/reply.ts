import { type Approval, messageOf } from "@postern/protocol";
import type { MessageFrame, OutgoingFrame } from "@postern/protocol/chat";
import { fileUrl } from "./address.ts";
import { Chunks } from "./chunks.ts";
import type { Connection } from "./connection.ts";
import { errorOf, PlatformError } from "./errors.ts";
import type { Line } from "./line.ts";
import { notify } from "./observers.ts";
import type { Settings } from "./settings.ts";
import type { Attachment, ChatChunk, ChatMessage, Ending, ReplyFrame } from "./types.ts";

const HALF_A_CHARACTER = /^[\uD800-\uDBFF]$/;

type Callbacks = Pick<ChatMessage, "signal" | "onFrame" | "onApproval">;

/** Turns the frames that answer one message into chunks, and decides when that reply is over. */
export class Reply {
  readonly #frame: MessageFrame;
  readonly #callbacks: Callbacks;
  readonly #settings: Settings;
  readonly #onEnding: (ending: Ending) => void;
  readonly #chunks = new Chunks();
  readonly #over = Promise.withResolvers<void>();
  readonly #attachments: Attachment[] = [];
  readonly #openApprovals = new Set<string>();
  #isOver = false;
  #end: OutgoingFrame<"end"> | undefined;
  #heldBack = "";
  #connection: Connection | undefined;
  #leave: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(frame: MessageFrame, callbacks: Callbacks, settings: Settings, onEnding: (ending: Ending) => void) {
    this.#frame = frame;
    this.#callbacks = callbacks;
    this.#settings = settings;
    this.#onEnding = onEnding;
    if (callbacks.signal?.aborted) this.#abort();
    else callbacks.signal?.addEventListener("abort", this.#abort);
  }

  reader(): AsyncIterableIterator<ChatChunk> {
    return this.#chunks.reader(this.#abort);
  }

  /** Sends the message, and resolves when the chat's next one may follow. It never rejects. */
  async run(line: Line): Promise<void> {
    if (this.#isOver) return;
    const connection = await line.open(this.#frame.messageId).catch((error: PlatformError) => this.#stop(error));
    if (!connection || this.#isOver) return;
    this.#connection = connection;
    this.#leave = connection.exchange(this.#frame, {
      take: (frame) => this.#take(frame as ReplyFrame),
      lose: (error) => this.#stop(error),
    });
    this.#watch();
    await this.#over.promise;
  }

  #take(frame: ReplyFrame): void {
    if (frame.type === "text") this.#addText(frame);
    else if (frame.type === "file") this.#addFile(frame);
    else if (frame.type === "approval_request") void this.#ask(frame.approval);
    else if (frame.type === "approval_decided") this.#openApprovals.delete(frame.approvalId);
    else if (frame.type === "error") this.#stop(errorOf(frame));
    else if (frame.type === "end") {
      // Each end frame counts the whole reply.
      this.#end = { ...this.#end, ...frame, tokensUsed: Math.max(frame.tokensUsed, this.#end?.tokensUsed ?? 0) };
      if (frame.final || frame.ignored !== undefined) this.#finish(this.#end);
    }
    this.#watch(frame.type === "waiting");
    void notify(this.#callbacks.onFrame, frame);
  }

  #addText({ text, replace }: OutgoingFrame<"text">): void {
    const all = replace ? text : this.#heldBack + text;
    this.#heldBack = HALF_A_CHARACTER.test(all.slice(-1)) ? all.slice(-1) : "";
    this.#addDelta(all.slice(0, all.length - this.#heldBack.length), replace);
  }

  #addDelta(text: string, replace?: true): void {
    if (text === "" && !replace) return;
    const { messageId } = this.#frame;
    const delta = text.toWellFormed();
    this.#chunks.add({ messageId, delta, finished: false, tokensUsed: 0, ...(replace && { replace }) });
  }

  #addFile({ file }: OutgoingFrame<"file">): void {
    const { address } = this.#settings;
    this.#attachments.push({ ...file, url: address ? fileUrl(address, file.url, this.#frame.userId) : file.url });
  }

  async #ask(approval: Approval): Promise<void> {
    if (this.#openApprovals.has(approval.id)) return;
    this.#openApprovals.add(approval.id);
    try {
      const decision = await this.#callbacks.onApproval?.(approval);
      if (decision === undefined || this.#isOver) return;
      await this.#connection?.request("decide", { userId: this.#frame.userId, approvalId: approval.id, decision });
    } catch (cause) {
      const failed = new PlatformError("PLATFORM_ABORTED", `onApproval failed: ${messageOf(cause)}`, { cause });
      this.#cancel(cause instanceof PlatformError ? cause : failed);
    }
  }

  /** Starts the wait for the next frame anew. */
  #watch(awaitsOperator = false): void {
    clearTimeout(this.#timer);
    if (this.#isOver) return;
    const { endGraceMs, idleTimeoutMs } = this.#settings;
    if (this.#end !== undefined) {
      this.#timer = setTimeout(() => this.#finish(this.#end as OutgoingFrame<"end">), endGraceMs);
    } else if (!awaitsOperator && this.#openApprovals.size === 0) {
      this.#timer = setTimeout(() => {
        const problem = `Nothing of the reply came for ${idleTimeoutMs} ms (idleTimeoutMs), so it was cancelled.`;
        this.#cancel(new PlatformError("PLATFORM_TIMEOUT", problem));
        // The silence may be the connection's.
        void this.#connection?.close();
      }, idleTimeoutMs);
    }
  }

  readonly #abort = (): void => {
    const cause = this.#callbacks.signal?.reason;
    this.#cancel(new PlatformError("PLATFORM_ABORTED", "The message was aborted.", { cause }));
  };

  /** A run that went on unheard could wait for an approval, and the chat's later messages behind it. */
  #cancel(error: PlatformError): void {
    const { userId, chat, agentId, messageId } = this.#frame;
    if (!this.#isOver && this.#end === undefined) this.#connection?.cancel({ userId, chat, agentId, messageId });
    this.#stop(error);
  }

  /** A reply that has had its end frame is whole, whatever goes wrong after it. */
  #stop({ code, message, details, cause }: PlatformError): void {
    if (this.#end !== undefined) this.#finish(this.#end);
    else this.#settle(new PlatformError(code, message, { details, cause, messageId: this.#frame.messageId }));
  }

  #finish({ messageId, tokensUsed, threadId, ignored, reaction }: OutgoingFrame<"end">): void {
    if (this.#isOver) return;
    this.#addDelta(this.#heldBack);
    const ending: Ending = {
      messageId,
      tokensUsed,
      finished: true,
      attachments: this.#attachments,
      ...(threadId !== undefined && { threadId }),
      ...(ignored !== undefined && { ignored }),
      ...(reaction !== undefined && { reaction }),
    };
    this.#onEnding(ending);
    this.#settle({ ...ending, delta: "" });
  }

  #settle(last: ChatChunk | PlatformError): void {
    if (this.#isOver) return;
    this.#isOver = true;
    clearTimeout(this.#timer);
    this.#leave?.();
    this.#callbacks.signal?.removeEventListener("abort", this.#abort);
    this.#chunks.add(last);
    this.#over.resolve();
  }
}
