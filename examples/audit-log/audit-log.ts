// Appends every event to a file, one JSON object a line. It uses the plain NATS client and nothing of Postern's.
//
//   NATS_URL=$(cat .postern/nats/observer.url) node audit-log.ts audit.jsonl
import { appendFileSync, fsyncSync, openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { AckPolicy, type Consumer, type JsMsg, jetstream, jetstreamManager } from "@nats-io/jetstream";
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

/** NATS remembers how far a durable consumer has come. One event at a time keeps the order across a crash. */
async function createConsumer(): Promise<Consumer> {
  const manager = await jetstreamManager(nc);
  const config = { durable_name: DURABLE, ack_policy: AckPolicy.Explicit, ack_wait: 5e9, max_ack_pending: 1 };
  return jetstream(nc).consumers.getConsumerFromInfo(await manager.consumers.add(STREAM, config));
}

let stopped = false;
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => (stopped = true));

/** Ends when no event has come for a while, which is also how a consumer that is gone can look. */
async function copyEvents(consumer: Consumer): Promise<void> {
  while (!stopped) {
    const message = await consumer.next({ expires: 2000 });
    if (message === null) return;
    // Without an acknowledgement the event comes again, so a reader of the file should skip repeated ids.
    appendFileSync(file, `${await textOf(message)}\n`);
    fsyncSync(file);
    message.ack();
  }
}

// There is no stream before a kernel's first start, and a server that loses its storage loses the consumer with it.
console.log("Following.");
for (let lastProblem = ""; !stopped;) {
  try {
    await copyEvents(await jetstream(nc).consumers.get(STREAM, DURABLE).catch(createConsumer));
    lastProblem = "";
  } catch (error) {
    if (nc.isClosed()) throw error;
    if (`${error}` !== lastProblem) console.error(`Trying again after ${error}`);
    lastProblem = `${error}`;
    await sleep(500);
  }
}
await nc.flush().catch(() => {});
await nc.close();
