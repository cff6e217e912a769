// The gateway checks what it is sent. These are the options that never reach it, and the frames that come back.
import { MAX_TIMER_MS, messageOf } from "@postern/protocol";
import { type IncomingFrame, OUTGOING_FRAMES, type OutgoingFrame } from "@postern/protocol/chat";
import { Type } from "typebox";
import { Compile, Errors, type Validator, type XSchema } from "typebox/schema";
import { PlatformError, type PlatformErrorCode } from "./errors.ts";
import type { ChatClientOptions, ChatMessage } from "./types.ts";

const text = Type.String({ minLength: 1 });
const callback = Type.Function([], Type.Unknown());
const duration = (minimum: number): Type.TInteger => Type.Integer({ minimum, maximum: MAX_TIMER_MS });

const OPTIONS = {
  url: Type.Unknown(),
  token: text,
  transport: Type.Object({ connect: callback }),
  agentId: text,
  groupTurns: Type.Enum(["chat", "sender"]),
  idleTimeoutMs: duration(1),
  requestTimeoutMs: duration(1),
  endGraceMs: duration(0),
  keepOpenMs: duration(0),
  onFrame: callback,
  onDisconnect: callback,
};
const Options = Type.Partial(Type.Object(OPTIONS));

const message = Compile(
  Type.Object({
    userId: text,
    chatId: text,
    messageId: Type.Optional(text),
    signal: Type.Optional(Type.Object({ addEventListener: callback })),
    onFrame: Type.Optional(callback),
    onApproval: Type.Optional(callback),
  }),
);

const frames = new Map<unknown, Validator>(
  Object.entries(OUTGOING_FRAMES).map(([type, schema]) => [type, Compile(schema as XSchema)]),
);

export function checkOptions(options: ChatClientOptions): void {
  const problems = Errors(Options, options)[1];
  if (problems.length > 0) throw errorFrom("PLATFORM_INVALID_INPUT", "options", problems);
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(OPTIONS, name));
  if (unknown !== undefined) throw new PlatformError("PLATFORM_INVALID_INPUT", `${unknown} is not an option.`);
}

export function checkMessage(value: ChatMessage): void {
  if (!message.Check(value)) throw errorFrom("PLATFORM_INVALID_INPUT", "message", message.Errors(value)[1]);
}

/** A copy, as JSON carries it. What JSON cannot carry fails here, and not on a connection that others use. */
export function frameFrom<Frame extends IncomingFrame>(fields: object): Frame {
  try {
    return JSON.parse(JSON.stringify(fields));
  } catch (cause) {
    throw new PlatformError("PLATFORM_INVALID_INPUT", `It cannot be sent as JSON: ${messageOf(cause)}.`, { cause });
  }
}

/** Undefined for a type that a later gateway may have added. */
export function checkedFrame(value: unknown): OutgoingFrame | undefined {
  const type = (value as { type?: unknown } | null | undefined)?.type;
  if (typeof type !== "string") throw new PlatformError("PLATFORM_PROTOCOL_ERROR", "A frame came that has no type.");
  const check = frames.get(type);
  if (check === undefined) return undefined;
  if (check.Check(value)) return value as OutgoingFrame;
  throw errorFrom("PLATFORM_PROTOCOL_ERROR", `The gateway's ${type} frame`, check.Errors(value)[1]);
}

function errorFrom(code: PlatformErrorCode, name: string, [first]: ReturnType<typeof Errors>[1]): PlatformError {
  return new PlatformError(code, `${name}${first?.instancePath.replaceAll("/", ".")} ${first?.message}.`);
}
