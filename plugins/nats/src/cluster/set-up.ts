import { DiscardPolicy, jetstreamManager, type StreamConfig, type StreamInfo } from "@nats-io/jetstream";
import { headers, type NatsConnection } from "@nats-io/transport-node";
import { messageOf } from "@postern/protocol";
import { ensureStreams } from "../events/streams.ts";
import type { Settings } from "../options.ts";
import { type Ack, isSetUpError, unlessMissing } from "../wire/acks.ts";
import { type Line, Refusal } from "./line.ts";
import type { Names } from "./names.ts";

/** Covers subjects, records and the journal's entries. A change to any needs a new number and a migration. */
const FORMAT = "Postern store, format 1";
const TIMEOUT_MS = 2000;
/** Another kernel is making the same stream, or the servers have not all met yet. */
const PASSING = /already in use|overlap|no suitable peers|insufficient/;

export interface Streams {
  log: StreamInfo;
  data: StreamInfo;
  events: StreamInfo;
}

/** Makes the streams that are missing, and refuses any whose settings would lose records. */
export function setUpStreams(line: Line, names: Names, settings: Settings, ifMissing?: Refusal): Promise<Streams> {
  return line.persist(names.log, (nc) =>
    setUp(nc, names, settings, ifMissing).catch((cause: unknown) => {
      if (!isSetUpError(cause) || PASSING.test(messageOf(cause))) throw cause;
      throw new Refusal("invalid_config", `The cluster's streams cannot be set up: ${messageOf(cause)}.`, { cause });
    }),
  );
}

/** Whether a cluster keeps its store on this prefix. */
export async function hasStore(nc: NatsConnection, names: Names): Promise<boolean> {
  const jsm = await jetstreamManager(nc, { checkAPI: false, timeout: TIMEOUT_MS });
  const info = await jsm.streams.info(names.log).catch(unlessMissing);
  return info?.config.subjects?.includes(`${names.logRoot}.>`) === true;
}

async function setUp(nc: NatsConnection, names: Names, settings: Settings, ifMissing?: Refusal): Promise<Streams> {
  if (ifMissing !== undefined && !(await hasStore(nc, names))) throw ifMissing;
  const jsm = await jetstreamManager(nc, { checkAPI: false, timeout: TIMEOUT_MS });
  const { replicas = nc.info?.cluster ? 3 : 1 } = settings.stream;
  const ensure = async (name: string, root: string, config: Partial<StreamConfig>): Promise<StreamInfo> => {
    const common = { description: FORMAT, num_replicas: replicas, discard: DiscardPolicy.New, deny_purge: true };
    const info =
      (await jsm.streams.info(name).catch(unlessMissing)) ??
      (await jsm.streams.add({ name, subjects: [`${root}.>`], ...common, ...config }));
    assertFit(info.config, config);
    if (info.state.last_seq === 0) await takeFirstPlace(nc, root);
    return info;
  };
  const [log, data, events] = await Promise.all([
    ensure(names.log, names.logRoot, { republish: { src: `${names.logRoot}.>`, dest: `${names.echoRoot}.>` } }),
    ensure(names.data, names.dataRoot, { max_msgs_per_subject: 1 }),
    ensureStreams(jsm, { ...settings, stream: { ...settings.stream, replicas } }),
  ]);
  return { log, data, events };
}

function assertFit(config: StreamConfig, wanted: Partial<StreamConfig>): void {
  const { name, description, max_age, max_bytes, max_msgs, max_msgs_per_subject, discard, republish } = config;
  const problem =
    (description !== FORMAT && `is not a "${FORMAT}". Upgrade Postern, or choose another prefix`) ||
    ((max_age > 0 || (discard === DiscardPolicy.Old && Math.max(max_bytes, max_msgs) > 0)) &&
      "drops old messages. Take its limits off, since retentionMs says what goes") ||
    ((Math.max(max_msgs_per_subject, 0) !== (wanted.max_msgs_per_subject ?? 0) ||
      republish?.dest !== wanted.republish?.dest) &&
      "has had its max_msgs_per_subject or republish changed");
  if (problem) throw new Refusal("invalid_config", `The stream ${name} ${problem}.`);
}

/** Message 1 holds nothing: see `Stream.settle`. */
async function takeFirstPlace(nc: NatsConnection, root: string): Promise<void> {
  const fields = headers();
  fields.append("Nats-Expected-Last-Subject-Sequence", "0");
  const { error } = (await nc.request(`${root}.first`, "", { headers: fields, timeout: TIMEOUT_MS })).json<Ack>();
  if (error !== undefined && error.err_code !== 10071) throw new Error(error.description);
}
