import { DiscardPolicy, type JetStreamManager, type StreamConfig, type StreamInfo } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import type { Settings } from "../options.ts";
import { unlessMissing } from "../wire/acks.ts";

const DEFAULT_MAX_AGE_MS = 30 * 86_400_000;
const TRANSIT_AGE_MS = 120_000;
const TRANSIT_BYTES = 256 * 1024 ** 2;

/** Makes the streams that are missing, and describes the one that holds events. */
export async function ensureStreams(jsm: JetStreamManager, { subjects, stream }: Settings): Promise<StreamInfo> {
  const { maxAgeMs = DEFAULT_MAX_AGE_MS, maxBytes = -1, replicas = 1 } = stream;
  const kept = { max_age: nanos(maxAgeMs), max_bytes: maxBytes, discard: DiscardPolicy.Old };
  const ensure = async (name: string, subject: string, config: Partial<StreamConfig>): Promise<StreamInfo> =>
    (await jsm.streams.info(name).catch(unlessMissing)) ??
    jsm.streams.add({ name, subjects: [`${subject}.>`], num_replicas: replicas, ...config });

  const { eventStream, eventShelf, transit, prefix } = subjects;
  await ensure(eventShelf.stream, eventShelf.subject, { ...kept, allow_direct: true });
  // When it is full, a new large message fails, and those on their way stay whole.
  await ensure(transit.stream, transit.subject, {
    max_age: nanos(TRANSIT_AGE_MS),
    max_bytes: TRANSIT_BYTES,
    discard: DiscardPolicy.New,
    allow_direct: true,
  });
  return ensure(eventStream, `${prefix}.events`, { ...kept, deny_delete: true, deny_purge: true });
}
