// Events are sent without waiting for each other. Each names the one before it as `Nats-Expected-Last-Msg-Id`, so
// when one fails, the server refuses all behind it, and none overtakes another.
import { headers, type MsgHdrs, type NatsConnection } from "@nats-io/transport-node";
import type { PosternEvent } from "@postern/kernel";
import { PARTS_HEADER, type Subjects } from "@postern/protocol/bus";
import { type Ack, REQUEST_TIMEOUT_MS } from "../wire/acks.ts";
import { storeParts } from "../wire/parts.ts";
import { messageIdOf, type Position, positionOf } from "./position.ts";

export interface Prepared {
  event: PosternEvent;
  data: Uint8Array;
  parts?: string;
}

/** An event over `limit` bytes is stored in parts. Its message is still an event, with a null payload. */
export async function prepare(
  nc: NatsConnection,
  subjects: Subjects,
  events: PosternEvent[],
  limit: number,
): Promise<Prepared[]> {
  const messages: Prepared[] = events.map((event) => ({ event, data: Buffer.from(JSON.stringify(event)) }));
  for (const message of messages) {
    if (message.data.length <= limit) continue;
    message.parts = await storeParts(nc, subjects.eventShelf, message.data);
    message.data = Buffer.from(JSON.stringify({ ...message.event, payload: null }));
  }
  return messages;
}

/** The fast way, for a stream that ends at `from`. Only the last is acknowledged, which vouches for all. */
export async function sendAll(
  nc: NatsConnection,
  subjects: Subjects,
  messages: Prepared[],
  from: Position,
): Promise<Position | undefined> {
  const linked = link(messages, from.messageId);
  const last = linked.pop() as Linked;
  for (const { event, data, headers } of linked) nc.publish(subjects.events(event), data, { headers });
  const ack = await acknowledged(nc, subjects, last).catch((error: unknown) => {
    if (nc.isClosed()) throw error;
  });
  return ack && isStored(ack) ? positionOf(last.event, ack.seq) : undefined;
}

/**
 * For a stream that others write to as well. It stores a first few, at least one, and gives the position after them.
 * Throws if the stream refuses the first.
 */
export async function sendSome(nc: NatsConnection, subjects: Subjects, messages: Prepared[]): Promise<Position> {
  const acks = await Promise.all(link(messages, "").map((message) => acknowledged(nc, subjects, message)));
  const failed = acks.findIndex((ack) => !isStored(ack));
  const last = (failed === -1 ? acks.length : failed) - 1;
  if (last < 0) throw new Error(acks[0]?.error?.description ?? "the stream has not stored the event yet");
  return positionOf((messages[last] as Prepared).event, (acks[last] as Ack).seq);
}

type Linked = Prepared & { headers: MsgHdrs };

function link(messages: Prepared[], first: string): Linked[] {
  let previous = first;
  return messages.map(({ event, data, parts }) => {
    const fields = headers();
    if (previous !== "") fields.append("Nats-Expected-Last-Msg-Id", previous);
    previous = messageIdOf(event);
    fields.append("Nats-Msg-Id", previous);
    if (parts !== undefined) fields.append(PARTS_HEADER, parts);
    return { event, data, headers: fields };
  });
}

async function acknowledged(nc: NatsConnection, subjects: Subjects, { event, data, headers }: Linked): Promise<Ack> {
  return (await nc.request(subjects.events(event), data, { headers, timeout: REQUEST_TIMEOUT_MS })).json<Ack>();
}

/** A replicated stream can call a message a duplicate before it is stored. It then has no sequence number. */
function isStored({ error, seq }: Ack): boolean {
  return error === undefined && seq > 0;
}
