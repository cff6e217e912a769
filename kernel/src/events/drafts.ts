import { type Channel, type EventPayloads, KERNEL_EVENTS, type KernelEventType } from "@postern/protocol";

/** An event before it has its place in a log. */
export interface Draft {
  type: string;
  channel: Channel;
  at: number;
  /** JSON text. */
  payload: string;
  /** The payload again, if the event changes the run. */
  runPayload?: object | undefined;
  /** Only on `run_started`. */
  owner?: { principal: string; sessionId: string };
}

/** For payloads that are put together from JSON text that is at hand. */
export function rawDraft(type: KernelEventType, payload: string): Draft {
  return { type, channel: KERNEL_EVENTS[type].channel, at: Date.now(), payload };
}

export function draft<Type extends KernelEventType>(type: Type, payload: EventPayloads[Type]): Draft {
  const result = rawDraft(type, JSON.stringify(payload));
  if (type.startsWith("run_")) result.runPayload = payload;
  return result;
}
