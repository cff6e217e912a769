// What a surface sends. One JSON object is one frame.

import { type Static, type TProperties, Type } from "typebox";
import { type Approval, Decision, type DecisionResult } from "../approvals.ts";
import { Id } from "../ids.ts";
import { type User, UserId, type UserSettings } from "./users.ts";

export const DEFAULT_AGENT = "default";

const closed = { additionalProperties: false };

export const Chat = Type.Object({ id: Id, kind: Type.Enum(["direct", "group"]) }, closed);
export type Chat = Static<typeof Chat>;

export const Reaction = Type.Object(
  {
    emoji: Type.String({ minLength: 1, maxLength: 128, description: "The character, or a name such as `:+1:`." }),
    messageId: Type.String({ ...Id, description: "The message that, or whose reply, was reacted to." }),
    removed: Type.Optional(Type.Boolean()),
  },
  closed,
);
export type Reaction = Static<typeof Reaction>;

/** It needs text, an attachment or a reaction. Its reply ends with one `end` or `error` frame. */
export const MessageFrame = Type.Object(
  {
    type: Type.Literal("message"),
    messageId: Type.String({ ...Id, description: "Unique in the chat. Sent again, it gives the same reply again." }),
    userId: UserId,
    chat: Chat,
    agentId: Type.Optional(Id),
    text: Type.Optional(Type.String()),
    mentions: Type.Optional(Type.Array(Id, { maxItems: 256, description: "In a group, one must name the agent." })),
    threadId: Type.Optional(Id),
    attachments: Type.Optional(
      Type.Array(Type.String({ minLength: 1, maxLength: 4096 }), { maxItems: 32, description: "Workspace paths." }),
    ),
    reaction: Type.Optional(Reaction),
  },
  closed,
);
export type MessageFrame = Static<typeof MessageFrame>;

function request<const Name extends string, const Fields extends TProperties>(
  type: Name,
  fields: Fields,
): Type.TObject<{ type: Type.TLiteral<Name>; requestId: typeof Id } & Fields> {
  return Type.Object({ type: Type.Literal(type), requestId: Id, ...fields }, closed);
}

const orNull = <Schema extends Type.TSchema>(schema: Schema): Type.TUnion<[Schema, Type.TNull]> =>
  Type.Union([schema, Type.Null()]);

/** Each is answered by one `result` or `error` frame with its `requestId`. */
export const REQUEST_FRAMES = {
  get_user: request("get_user", {
    platform: Type.String({ ...Id, maxLength: 64 }),
    externalId: Type.String({ ...Id, maxLength: 300 }),
    displayName: Type.Optional(Type.String({ maxLength: 256 })),
  }),
  get_settings: request("get_settings", { userId: UserId }),
  /** What is left out stays as it is, and null goes back to the default. */
  update_settings: request("update_settings", {
    userId: UserId,
    skills: Type.Optional(Type.Record(Type.String(), orNull(Type.Boolean()))),
    instructions: Type.Optional(orNull(Type.String({ maxLength: 8192 }))),
    values: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  }),
  list_approvals: request("list_approvals", { userId: UserId }),
  decide: request("decide", {
    userId: UserId,
    approvalId: Id,
    decision: Decision,
    reason: Type.Optional(Type.String({ maxLength: 2000 })),
    strike: Type.Optional(Type.Array(Type.Integer({ minimum: 0 }), { description: "Lines of a plan, from 0." })),
  }),
  /** Stops the reply to a message, which then ends with the error `cancelled`. */
  cancel: request("cancel", { userId: UserId, chat: Chat, agentId: Type.Optional(Id), messageId: Id }),
  /** One part of a file that was sent to the user, for transports that have no HTTP. */
  read_file: request("read_file", { userId: UserId, fileId: Id, part: Type.Integer({ minimum: 0 }) }),
};

export type RequestType = keyof typeof REQUEST_FRAMES;
export type RequestFrame<Name extends RequestType = RequestType> = {
  [Each in Name]: Static<(typeof REQUEST_FRAMES)[Each]>;
}[Name];

/** The `value` of each request's `result` frame. */
export interface RequestResults {
  get_user: User;
  get_settings: UserSettings;
  update_settings: UserSettings;
  list_approvals: Approval[];
  decide: DecisionResult;
  /** False if the reply had ended. */
  cancel: { cancelled: boolean };
  /** `data` is base64. `parts` is at least 1. */
  read_file: { data: string; parts: number };
}

export const INCOMING_FRAMES = { message: MessageFrame, ...REQUEST_FRAMES };
export type IncomingFrame = MessageFrame | RequestFrame;
