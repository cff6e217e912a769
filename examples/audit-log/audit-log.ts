// Appends every event to a file, one JSON object a line. It uses the plain NATS client and nothing of Postern's.
//
//   NATS_URL=$(cat .postern/nats/observer.url) node audit-log.ts audit.jsonl
import { fsyncSync, openSync, writeSync } from "node:fs";
import { AckPolicy, type JsMsg, jetstream, jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";

const STREAM = "POSTERN_EVENTS";
const DURABLE = "audit-log";

const file = openSync(process.argv[2] ?? "audit.jsonl", "a", 0o600);
const url = new URL(process.env.NATS_URL ?? "nats://127.0.0.1:4222");
const nc = await connect({
  servers: url.host,
  user: decodeURIComponent(url.username),
  pass: decodeURIComponent(url.password),
  maxReconnectAttempts: -1,
  reconnectTimeWait: 250,
});

/** An event that is too large for one message comes with a null payload, and a header that leads to the whole. */
async function textOf(message: JsMsg): Promise<string> {
  const [id, count] = message.headers?.get("Postern-Parts").split(" ") ?? [];
  if (!id) return message.string();
  const parts: Uint8Array[] = [];
  for (let n = 0; n < Number(count); n++) {
    const part = await nc.request(`$JS.API.DIRECT.GET.POSTERN_PARTS.postern.parts.${id}.${n}`, "", { timeout: 5000 });
    if (part.headers?.hasError) return message.string();
    parts.push(part.data);
  }
  return Buffer.concat(parts).toString();
}

// NATS remembers how far a durable consumer has come. One event at a time keeps the order across a crash.
const manager = await jetstreamManager(nc);
await manager.consumers.add(STREAM, {
  durable_name: DURABLE,
  ack_policy: AckPolicy.Explicit,
  ack_wait: 5e9,
  max_ack_pending: 1,
});
const consumer = await jetstream(nc).consumers.get(STREAM, DURABLE);
const messages = await consumer.consume({ expires: 5000 });
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => messages.stop());
console.log("Following.");

for await (const message of messages) {
  // Without an acknowledgement the event comes again, so a reader of the file should skip repeated ids.
  const text = await textOf(message).catch(() => undefined);
  if (text === undefined) continue;
  writeSync(file, `${text}\n`);
  fsyncSync(file);
  message.ack();
}
await nc.flush().catch(() => {});
await nc.close();
