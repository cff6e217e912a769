// A body that is too large for one message is stored in JetStream, in parts, and the message names them in a header.
import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { headers, type MsgHdrs, type NatsConnection } from "@nats-io/transport-node";
import { PosternError } from "@postern/protocol";
import { PARTS_HEADER, partAddress, type Shelf } from "@postern/protocol/bus";
import { type Ack, REQUEST_TIMEOUT_MS } from "./acks.ts";

/** `max_payload` counts headers too: ours, and those that the server adds between accounts. */
const HEADER_ROOM_BYTES = 2048;
const MIN_BODY_BYTES = 512;
/** A replica may answer before it has the part. */
const READ_DELAYS_MS = [0, 20, 200];

export interface Packet {
  data: Uint8Array;
  headers?: MsgHdrs | undefined;
}

/** The largest body that travels whole. */
export function bodyLimit(nc: NatsConnection, messageLimit: number = Number.POSITIVE_INFINITY): number {
  return Math.max(Math.min(nc.info?.max_payload ?? 1024 ** 2, messageLimit) - HEADER_ROOM_BYTES, MIN_BODY_BYTES);
}

export async function pack(nc: NatsConnection, shelf: Shelf, body: string): Promise<Packet> {
  const data = Buffer.from(body);
  if (data.length <= bodyLimit(nc)) return { data };
  const marked = headers();
  marked.set(PARTS_HEADER, await storeParts(nc, shelf, data));
  return { data: new Uint8Array(), headers: marked };
}

/** Gives the value of the header that names the parts. */
export async function storeParts(nc: NatsConnection, shelf: Shelf, body: Uint8Array): Promise<string> {
  const id = randomUUID();
  const size = bodyLimit(nc);
  const count = Math.ceil(body.length / size);
  for (let n = 0; n < count; n++) {
    const part = body.subarray(n * size, (n + 1) * size);
    const ack = await nc.request(`${shelf.subject}.${id}.${n}`, part, { timeout: REQUEST_TIMEOUT_MS });
    const { error } = ack.json<Ack>();
    if (error === undefined) continue;
    throw new PosternError("limit_exceeded", `${shelf.stream} cannot take ${body.length} bytes: ${error.description}.`);
  }
  return `${id} ${count}`;
}

/** The whole body, as text. The shelf must follow from the message's subject, since a sender chooses the header. */
export async function unpack(
  nc: NatsConnection,
  shelf: Shelf,
  message: Packet,
  maxBytes: number = Number.POSITIVE_INFINITY,
): Promise<string> {
  const header = message.headers?.get(PARTS_HEADER);
  if (!header) return textOf(message.data);
  const [, id, count] = /^([\w-]{1,64}) ([1-9]\d{0,5})$/.exec(header) ?? [];
  if (id === undefined) throw new PosternError("invalid_input", `${PARTS_HEADER} must be "<id> <count>".`);
  const parts: Uint8Array[] = [];
  for (let bytes = 0; parts.length < Number(count);) {
    const part = await readPart(nc, shelf, `${id}.${parts.length}`);
    bytes += part.length;
    if (bytes > maxBytes) throw new PosternError("limit_exceeded", `The message is over ${maxBytes} bytes.`);
    parts.push(part);
  }
  return textOf(Buffer.concat(parts));
}

function textOf(bytes: Uint8Array): string {
  if (!isUtf8(bytes)) throw new PosternError("invalid_input", "The message is not UTF-8.");
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
}

async function readPart(nc: NatsConnection, shelf: Shelf, part: string): Promise<Uint8Array> {
  for (const delayMs of READ_DELAYS_MS) {
    if (delayMs > 0) await sleep(delayMs);
    const reply = await nc.request(partAddress(shelf, part), "", { timeout: REQUEST_TIMEOUT_MS });
    if (!reply.headers?.hasError) return reply.data;
  }
  throw new PosternError("not_found", `There is no part ${shelf.subject}.${part}. It may have expired.`);
}
