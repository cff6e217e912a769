import type { Approval, Decision, DecisionResult } from "@postern/protocol";
import type {
  IncomingFrame,
  OutgoingFrame,
  Reaction,
  RequestFrame,
  SentFile,
  User,
  UserSettings,
} from "@postern/protocol/chat";

export interface ChatClientOptions {
  /** The gateway's base URL, or its socket's. Beside a `transport`, it only completes the URLs of files. */
  url?: string | URL | undefined;
  /** The surface's token. */
  token?: string | undefined;
  /** Stands in for the WebSocket. */
  transport?: ChatTransport | undefined;
  /** For messages that name no agent. "default" when left out. */
  agentId?: string | undefined;
  /** Whose messages wait for each other in a group. With "sender", one's approval holds up no other. "chat" when left out. */
  groupTurns?: "chat" | "sender" | undefined;
  /** How long a reply may send nothing, except while it waits for a person. 300,000 when left out. */
  idleTimeoutMs?: number | undefined;
  /** How long connecting may take, a request that is no message, and the socket's ping. 30,000 when left out. */
  requestTimeoutMs?: number | undefined;
  /** How long a reply stays open after an end frame that is not `final`, for text that comes late. 50 when left out. */
  endGraceMs?: number | undefined;
  /** How long an unused connection is kept. 600,000 when left out. */
  keepOpenMs?: number | undefined;
  /** Hears every frame of every reply, and every error frame. */
  onFrame?: ((frame: ReplyFrame) => unknown) | undefined;
  /** Hears of each connection that ended, unless the client itself closed it. */
  onDisconnect?: ((disconnect: Disconnect) => unknown) | undefined;
}

export type ReplyFrame = Exclude<OutgoingFrame, { type: "result" | "disconnect" }>;

export interface Disconnect {
  reason: string;
  /** Whether the gateway said goodbye, as it does when it shuts down. */
  graceful: boolean;
  /** Missing for the connection that carries requests. */
  chatId?: string | undefined;
}

/** A direct chat is its user's alone, so two users' direct chats differ even under one id. */
export interface ChatAddress {
  userId: string;
  chatId: string;
  /** "direct" when left out. */
  kind?: "direct" | "group" | undefined;
  agentId?: string | undefined;
}

/** It needs text, an attachment or a reaction. */
export interface ChatMessage extends ChatAddress {
  text?: string | undefined;
  /** Give the platform's own: a message that is sent again under its id runs once. Random when left out. */
  messageId?: string | undefined;
  mentions?: readonly string[] | undefined;
  threadId?: string | undefined;
  /** Workspace paths. */
  attachments?: readonly string[] | undefined;
  reaction?: Reaction | undefined;
  /** Aborting cancels the run. */
  signal?: AbortSignal | undefined;
  /** Hears every frame of this reply. */
  onFrame?: ((frame: ReplyFrame) => unknown) | undefined;
  /** Gives the sender's decision, or nothing to leave the approval open. If it throws, the run is cancelled. */
  onApproval?: ((approval: Approval) => Decision | undefined | Promise<Decision | undefined>) | undefined;
}

/** Its `url` is absolute if the client has one. */
export type Attachment = SentFile;

/** What is known once a reply has ended, as the gateway states it. */
export interface Ending extends Pick<OutgoingFrame<"end">, "messageId" | "threadId" | "ignored" | "reaction"> {
  finished: true;
  tokensUsed: number;
  attachments: Attachment[];
}

export interface ChatReply extends Ending {
  response: string;
}

export type ChatChunk =
  /** With `replace`, the delta takes the place of all text so far. */
  | { messageId: string; delta: string; finished: false; tokensUsed: 0; replace?: true }
  | (Ending & { delta: ""; replace?: never });

export type SettingsChanges = Omit<RequestFrame<"update_settings">, "type" | "requestId" | "userId">;
export type DecisionDetails = Pick<RequestFrame<"decide">, "reason" | "strike">;

/** What fails throws a `PlatformError`. */
export interface ChatClient {
  getOrCreateUser(externalId: string, platform: string, displayName?: string): Promise<User>;
  getSettings(userId: string): Promise<UserSettings>;
  /** What is left out stays as it is, and null goes back to the default. */
  updateSettings(userId: string, changes: SettingsChanges): Promise<UserSettings>;
  /** Shows or hides one plugin's tools for the user. */
  setSkill(userId: string, skill: string, enabled: boolean): Promise<UserSettings>;
  sendMessage(message: ChatMessage): Promise<ChatReply>;
  /** The message takes its turn at this call, read or not. Leaving the loop early cancels the run. */
  streamMessage(message: ChatMessage): AsyncIterableIterator<ChatChunk>;
  /** Of the last reply that this client got in the chat. 0 before the first. */
  lastTokenCount(chat: ChatAddress): number;
  pendingApprovals(userId: string): Promise<Approval[]>;
  decide(userId: string, approvalId: string, decision: Decision, details?: DecisionDetails): Promise<DecisionResult>;
  /** Throws `not_found` unless the file was sent to that user. */
  download(userId: string, file: Pick<Attachment, "fileId">): Promise<Buffer>;
  /** Replies under way fail here, and their runs go on. After it the process can exit. */
  close(): Promise<void>;
}

/** Carries frames to the service "chat" and back, in order. */
export interface ChatTransport {
  /** Opens one connection. An error whose `code` is "forbidden" says that the credentials were refused. */
  connect(listener: TransportListener): TransportConnection | Promise<TransportConnection>;
}

export interface TransportListener {
  /** Takes parsed JSON. */
  onFrame(frame: unknown): void;
  /** The connection has ended, for a reason given as text or as an error. */
  onClose(reason?: unknown): void;
  /** Aborts when the client has no more use for the connection, also while it is being made. */
  readonly signal: AbortSignal;
}

export interface TransportConnection {
  /** Nothing waits for it. Throwing or rejecting counts as a lost connection. */
  send(frame: IncomingFrame): unknown;
  /** Ends the connection after what has been sent. It is called once, also for one that was lost. */
  close(): unknown;
}
