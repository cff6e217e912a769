// One kernel's parts of the cluster, connected and up to date.

import type { Settings } from "../options.ts";
import { bodyLimit } from "../wire/parts.ts";
import { Blobs } from "./blobs.ts";
import { Chains } from "./chains.ts";
import { checkpointer } from "./checkpoints.ts";
import { History } from "./history.ts";
import { Leases } from "./leases.ts";
import type { Logs, Refusal } from "./line.ts";
import { Line } from "./line.ts";
import { Links } from "./links.ts";
import { Names } from "./names.ts";
import { Relay } from "./relay.ts";
import { setUpStreams } from "./set-up.ts";
import { Stream } from "./stream.ts";
import { type Sources, Tail } from "./tail.ts";
import type { Chores } from "./upkeep.ts";
import { Values } from "./values.ts";

export interface Member extends Chores {
  sources: Sources;
  chains: Chains;
  history: History;
  blobs: Blobs;
}

/** With `ifMissing`, it throws that in place of making a new store. */
export async function joinCluster(settings: Settings, logger: Logs, ifMissing?: Refusal): Promise<Member> {
  const { login, subjects, timing } = settings;
  const names = new Names(subjects);
  const line = new Line(login, timing.outageMs, logger);
  try {
    const nc = await line.open();
    const streams = await setUpStreams(line, names, settings, ifMissing);
    const log = new Stream(line, streams.log);
    const sizes = [streams.log, streams.data].map(({ config }) => config.max_msg_size).filter((bytes) => bytes > 0);
    // A message that is fetched comes as base64, which a route or another client may hold to the same limit.
    const values = new Values(
      new Stream(line, streams.data),
      names,
      Math.floor(bodyLimit(nc, Math.min(...sizes)) * 0.7),
    );
    const sources = { line, names, log, values, links: new Links(log, values, names) };
    const tail = new Tail(sources);
    await tail.start();
    const chains = new Chains(sources, tail);
    const history = new History(sources, tail, chains);
    return {
      sources,
      tail,
      chains,
      history,
      blobs: new Blobs(sources),
      leases: new Leases(sources, tail, chains, timing.leaseMs),
      relay: new Relay(sources, tail, history, subjects, streams.events),
      checkpoint: checkpointer(sources, tail, chains),
    };
  } catch (error) {
    await line.close();
    throw error;
  }
}
