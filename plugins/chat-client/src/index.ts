// `postern/chat-client`. Nothing here may import the kernel's code or NATS, so that a bot loads neither.
export type { Approval, Decision, DecisionResult } from "@postern/protocol";
export {
  type IncomingFrame,
  type OutgoingFrame,
  type Reaction,
  type User,
  type UserSettings,
  userIdOf,
} from "@postern/protocol/chat";
export { createChatClient } from "./client.ts";
export { PlatformError, type PlatformErrorCode } from "./errors.ts";
export type * from "./types.ts";
