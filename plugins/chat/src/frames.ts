import { validated } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { INCOMING_FRAMES, type IncomingFrame } from "@postern/protocol/chat";
import { ChatError } from "./errors.ts";

export function readFrame(given: unknown): IncomingFrame {
  const type = (given as { type?: unknown } | null | undefined)?.type;
  if (typeof type !== "string" || !Object.hasOwn(INCOMING_FRAMES, type)) {
    const types = Object.keys(INCOMING_FRAMES).join(", ");
    throw new ChatError("invalid_frame", `A frame is an object whose type is one of: ${types}.`);
  }
  try {
    return validated(INCOMING_FRAMES[type as IncomingFrame["type"]], given, "frame") as IncomingFrame;
  } catch (error) {
    throw new ChatError("invalid_frame", messageOf(error).slice(0, 1000));
  }
}
