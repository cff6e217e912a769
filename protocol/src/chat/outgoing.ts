// What a surface receives. A frame may gain fields, and a surface should pass over types that it does not know.
import { type Static, type TProperties, Type } from "typebox";
import { Approval, Decision } from "../approvals.ts";
import { Reaction } from "./incoming.ts";

const text = Type.String();
const optionalText = Type.Optional(text);

/** A run that fails gives its `stopReason` as the code, such as `model_error`, `max_steps` or `cancelled`. */
export type ChatErrorCode =
  | "invalid_frame"
  | "invalid_input"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "limit_exceeded"
  | "rate_limited"
  | "no_model"
  | "unavailable"
  | "internal_error"
  | (string & {});

export const SentFile = Type.Object({
  fileId: text,
  url: Type.String({ description: "`/files/<fileId>`, to be resolved against the gateway's address." }),
  mimeType: text,
  fileName: text,
  size: Type.Integer({ description: "In bytes." }),
  path: Type.String({ description: "From the workspace's root." }),
});
export type SentFile = Static<typeof SentFile>;

/** Where a reply belongs. `threadId` is there only if the message was in a thread. */
const address = {
  messageId: Type.String({ description: "The message that this answers." }),
  chatId: text,
  threadId: optionalText,
};

function reply<const Name extends string, const Fields extends TProperties>(
  type: Name,
  fields: Fields,
): Type.TObject<{ type: Type.TLiteral<Name> } & typeof address & Fields> {
  return Type.Object({ type: Type.Literal(type), ...address, ...fields });
}

const call = { callId: Type.String({ description: "Pairs a call with its result, within one reply." }), name: text };

export const OUTGOING_FRAMES = {
  /** The message is stored, and will be answered even if the connection or the kernel is lost. */
  accepted: reply("accepted", { runId: text, sessionId: text, resent: Type.Boolean() }),
  text: reply("text", {
    text,
    replace: Type.Optional(Type.Literal(true, { description: "`text` takes the place of all the reply's so far." })),
  }),
  tool_call: reply("tool_call", { ...call, text: Type.String({ description: "The next piece of the arguments." }) }),
  tool_result: reply("tool_result", { ...call, ok: Type.Boolean(), text }),
  /** `kind` is `reasoning`, or the type of one of the run's events, such as `toast` or `todo_update`. */
  update: reply("update", { kind: text, data: Type.Unknown() }),
  file: reply("file", { file: SentFile }),
  /** The reply waits, for as long as it takes, until `approval_decided` has come for each of these. */
  approval_request: reply("approval_request", { approval: Approval }),
  approval_decided: reply("approval_decided", { approvalId: text, decision: Decision }),
  /** The reply waits for an operator until its next frame, for as long as it takes. */
  waiting: reply("waiting", { reason: Type.Enum(["outcome_unknown", "parked"]), message: text }),
  end: reply("end", {
    tokensUsed: Type.Integer(),
    final: Type.Optional(
      Type.Literal(true, { description: "No frame of this reply follows, so do not wait for one." }),
    ),
    ignored: Type.Optional(
      Type.Enum(["mention_required", "sender_not_allowed", "reaction_removed"], {
        description: "Why there is no reply. The surface should then show nothing.",
      }),
    ),
    /** The message's reaction, normalized. */
    reaction: Type.Optional(Reaction),
  }),
  result: Type.Object({ type: Type.Literal("result"), requestId: text, value: Type.Unknown() }),
  /** It ends the reply or the request that it names. It names neither if the frame could not be read. */
  error: Type.Object({
    type: Type.Literal("error"),
    ...Type.Partial(Type.Object(address)).properties,
    requestId: optionalText,
    code: Type.Unsafe<ChatErrorCode>(text),
    message: text,
    details: Type.Optional(Type.Record(text, Type.Unknown())),
  }),
  /** The connection's last frame. Replies that have not ended go on: send their messages again to get them. */
  disconnect: Type.Object({ type: Type.Literal("disconnect"), reason: text }),
};

export type OutgoingType = keyof typeof OUTGOING_FRAMES;
export type OutgoingFrame<Name extends OutgoingType = OutgoingType> = {
  [Each in Name]: Static<(typeof OUTGOING_FRAMES)[Each]>;
}[Name];

/** The fields by which an answer names an incoming frame, as far as they can be read from one that may be invalid. */
export function referenceOf(frame: unknown): Pick<OutgoingFrame<"error">, keyof typeof address | "requestId"> {
  const { requestId, messageId, threadId, chat } = (frame ?? {}) as Record<string, { id?: unknown } | undefined>;
  const fields = requestId === undefined ? { messageId, chatId: chat?.id, threadId } : { requestId };
  return Object.fromEntries(Object.entries(fields).filter(([, id]) => typeof id === "string"));
}
