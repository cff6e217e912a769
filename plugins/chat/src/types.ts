import type { RunSettings } from "@postern/agent";
import type { MessageFrame, OutgoingFrame, SentFile } from "@postern/protocol/chat";

export interface ChatAgent extends RunSettings {
  /** What counts as a mention of it, besides its id. Case and a leading `@` do not matter. */
  names?: readonly string[] | undefined;
}

export interface ChatOptions {
  /** By agent id. "default" always exists. */
  agents?: Record<string, ChatAgent> | undefined;
  /**
   * By surface id, each with the platforms whose users it speaks for: just its id when left out. Two always exist:
   * "console", and "default", which has every platform that no other has.
   */
  surfaces?: Record<string, { platforms?: readonly string[] | undefined }> | undefined;
  /** User ids, or `usr-<platform>-*`. Everyone when left out. It does not bind the console. */
  allowedSenders?: readonly string[] | undefined;
  /** Whether a message in a group must mention the agent. True when left out. */
  requireMention?: boolean | undefined;
  /** Whether each plugin's tools are on for a user who has not chosen. On when left out. */
  skills?: Record<string, boolean> | undefined;
  /** Whether users may decide their own approvals. True when left out. The console always may. */
  usersDecide?: boolean | undefined;
  /** The largest file that the agent can send. */
  maxFileBytes?: number | undefined;
  /** Messages of one user in one conversation that await their replies. */
  maxOpenMessages?: number | undefined;
  /** How long replies under way may go on once the kernel is closing. */
  drainMs?: number | undefined;
}

/** A surface's line to the chat. It may carry any number of users and chats. */
export interface ChatConnection {
  /**
   * Takes parsed JSON, and checks it. Messages of one conversation are taken in the order of these calls. It resolves
   * once the last frame in answer has been sent or the connection has ended, and never rejects.
   */
  receive(frame: unknown): Promise<void>;
  /** Nothing more is sent. Runs go on, and a message that is sent again gets its reply. */
  close(): void;
}

export interface ChatFile extends SentFile {
  /** Read from storage as it is consumed. */
  content: AsyncIterable<Uint8Array>;
}

/** All of chat's behaviour. A transport proves which surface it speaks with, and passes frames. */
export interface ChatService {
  /** The ids of all surfaces, "default" and "console" among them. */
  readonly surfaces: readonly string[];
  /**
   * Throws `not_found` for an unknown surface. `send` must not wait for the peer. After a `disconnect` frame nothing
   * more is sent, and the transport should close.
   */
  connect(surface: string, send: (frame: OutgoingFrame) => void): ChatConnection;
  /** The `sessionId` of a conversation's runs and events. Their `principal` is the user's id. */
  sessionId(surface: string, where: Pick<MessageFrame, "chat" | "agentId" | "threadId">): string;
  /** Undefined unless the file exists and was sent to that user of that surface. Without `owner`, any file. */
  file(fileId: string, owner?: { surface: string; userId: string }): Promise<ChatFile | undefined>;
}

declare module "@postern/kernel" {
  interface Services {
    chat: ChatService;
  }
}
