import {
  AckPolicy,
  type ConsumerConfig,
  type ConsumerInfo,
  DeliverPolicy,
  type JetStreamManager,
  type JsMsg,
  jetstream,
} from "@nats-io/jetstream";
import { nanos, nuid } from "@nats-io/transport-node";
import { unlessMissing } from "../wire/acks.ts";
import { BusError } from "./errors.ts";
import type { Session } from "./session.ts";

/** How soon a durable consumer's event goes to another process, once the one that held it is gone. */
export const ACK_WAIT_MS = 5000;
const UNUSED_MS = 60_000;
const PULL = { max_messages: 1000, expires: 10_000, idle_heartbeat: 2000 };
/** What `consume` reports when it would go on waiting for a consumer that may be gone. */
const TROUBLE = new Set(["heartbeats_missed", "no_responders", "consumer_deleted"]);

/** A consumer for one reading, from the stream's message `sequence` on. */
export function temporaryConsumer(
  jsm: JetStreamManager,
  stream: string,
  subject: string,
  sequence: number,
): Promise<ConsumerInfo> {
  return jsm.consumers.add(stream, {
    name: `postern_${nuid.next()}`,
    filter_subject: subject,
    deliver_policy: DeliverPolicy.StartSequence,
    opt_start_seq: sequence,
    ack_policy: AckPolicy.None,
    inactive_threshold: nanos(UNUSED_MS),
    mem_storage: true,
    num_replicas: 1,
  });
}

/** It hands out one event at a time. With more, newer events would overtake those that a dead process held. */
export async function durableConsumer(
  jsm: JetStreamManager,
  stream: string,
  subject: string,
  name: string,
  sequence: number,
): Promise<ConsumerInfo> {
  const config: Partial<ConsumerConfig> = {
    durable_name: name,
    filter_subject: subject,
    deliver_policy: DeliverPolicy.StartSequence,
    opt_start_seq: sequence,
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(ACK_WAIT_MS),
    max_ack_pending: 1,
  };
  const info =
    (await jsm.consumers.info(stream, name).catch(unlessMissing)) ?? (await jsm.consumers.add(stream, config));
  if (info.config.filter_subject === subject) return info;
  const message = `The durable consumer "${name}" follows ${info.config.filter_subject}, not ${subject}.`;
  throw new BusError("conflict", `${message} Use another name.`);
}

/** Ends when the signal aborts, and whenever the consumer should be looked up again. */
export async function* messagesOf(session: Session, info: ConsumerInfo, signal: AbortSignal): AsyncGenerator<JsMsg> {
  const consumer = jetstream(session.nc).consumers.getConsumerFromInfo(info);
  const durable = info.config.durable_name !== undefined;
  // While a durable's event is held, no pull may be open: an event that is given back would return through it.
  const messages = await consumer.consume({ ...PULL, ...(durable && { max_messages: 1 }), bind: true });
  const stop = (): void => messages.stop();
  signal.addEventListener("abort", stop);
  void (async () => {
    for await (const { type } of messages.status()) if (TROUBLE.has(type)) stop();
  })();
  try {
    if (signal.aborted) return;
    yield* messages;
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
    if (!durable) consumer.delete().catch(() => {});
  }
}
