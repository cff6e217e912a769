import type { JetStreamManager, StreamInfo } from "@nats-io/jetstream";
import type { Kernel, PosternEvent } from "@postern/kernel";
import { encodeToken, type Subjects } from "@postern/protocol/bus";
import { unlessMissing } from "../wire/acks.ts";

/** The last event that is known to be in the stream. All before it are there too, or have aged out. */
export interface Position {
  cursor: number;
  /** Its sequence number in the stream. */
  sequence: number;
  messageId: string;
}

export const START: Position = { cursor: 0, sequence: 0, messageId: "" };

/** Where the position is remembered, in the plugin's storage. */
export function positionKey({ eventStream }: Subjects): string {
  return `position:${eventStream}`;
}

/** The event's id, unless a host's choice of run id has made that unfit for a header. */
export function messageIdOf({ id }: PosternEvent): string {
  return /^[\w:-]{1,512}$/.test(id) ? id : encodeToken(id);
}

export function positionOf(event: PosternEvent, sequence: number): Position {
  return { cursor: event.cursor, sequence, messageId: messageIdOf(event) };
}

/**
 * Where to go on from. The stream has the last word: it may be ahead of what was remembered (a crash, or another
 * process on the same data folder) or behind it (it lost its tail, or was made anew).
 */
export async function locate(
  jsm: JetStreamManager,
  { config, state }: StreamInfo,
  events: Kernel["events"],
  remembered: Position,
): Promise<Position> {
  const eventAt = async (seq: number): Promise<PosternEvent | undefined> => {
    const message = await jsm.streams.getMessage(config.name, { seq }).catch(unlessMissing);
    const event = await Promise.try(() => message?.json<PosternEvent>()).catch(() => undefined);
    if (!Number.isInteger(event?.cursor)) return undefined;
    const [own] = await events.list({ after: (event as PosternEvent).cursor - 1, limit: 1 });
    return own?.id === event?.id && own?.timestamp === event?.timestamp ? own : undefined;
  };
  const last = state.messages > 0 ? await eventAt(state.last_seq) : undefined;
  if (last !== undefined) return positionOf(last, state.last_seq);

  const { sequence, messageId } = remembered;
  if (sequence === 0 || sequence > state.last_seq) return START;
  if (sequence < state.first_seq) return remembered;
  const there = await jsm.streams.getMessage(config.name, { seq: sequence }).catch(unlessMissing);
  return there?.header.get("Nats-Msg-Id") === messageId ? remembered : START;
}
