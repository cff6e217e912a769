import type { NatsConnection } from "@nats-io/transport-node";
import type { Plugin, PluginContext } from "@postern/kernel";
import { messageOf, PosternError } from "@postern/protocol";
import { type Moved, moveFolder } from "./cluster/move.ts";
import { Names } from "./cluster/names.ts";
import { hasStore } from "./cluster/set-up.ts";
import { openClusterStore } from "./cluster/store.ts";
import { Publisher } from "./events/publisher.ts";
import { sendToasts } from "./events/toasts.ts";
import { Link } from "./link.ts";
import { type NatsOptions, type Settings, settingsFrom } from "./options.ts";
import { Service } from "./service/service.ts";
import { isSetUpError } from "./wire/acks.ts";
import { pause } from "./wire/pause.ts";

export type { Moved } from "./cluster/move.ts";
export type { ClusterOptions, NatsOptions, StreamOptions } from "./options.ts";
export { findNatsServer } from "./server/binary.ts";
export { type LocalServer, type LocalServerOptions, startLocalServer } from "./server/local.ts";
export { localUrl } from "./server/logins.ts";
export { accountsConfig, type BusUser, ROLES, type Role } from "./server/permissions.ts";
export type { BusOptions } from "./wire/login.ts";

export interface NatsPlugin extends Plugin {
  /** Only with `cluster`. Moves a data folder's contents into the cluster, after which no kernel opens the folder. */
  moveFolder?(dataDir: string, warn?: (problem: string) => void): Promise<Moved>;
}

/** Within the default `hookTimeoutMs`, with time left to save the position. */
const UNLOAD_MS = 4000;
/** A request that takes longer is answered with `waiting`, and its execution goes on elsewhere or later. */
const DRAIN_MS = 2000;

/** Publishes every event to JetStream, serves scripts and approvals as a NATS service, and can be the store. */
export function nats(options: NatsOptions): NatsPlugin {
  const settings = settingsFrom(options);
  const plugin: Plugin = { id: "nats", setup: (ctx) => setUp(ctx, settings) };
  if (!settings.clustered) return plugin;
  return {
    ...plugin,
    openStore: (context) => openClusterStore(settings, context),
    moveFolder: (dataDir, warn = () => {}) => moveFolder(settings, dataDir, () => ({ warn, error: warn })),
  };
}

async function setUp(ctx: PluginContext, settings: Settings): Promise<void> {
  const link = new Link(settings.login, ctx);
  // A cluster's store publishes its events itself.
  const publisher = settings.clustered ? undefined : new Publisher(ctx, settings);
  let service: Service | undefined;
  let draining = false;
  let running: Promise<void> | undefined;

  /** A kernel with a data folder would take a share of a cluster's requests, and know none of its runs. */
  async function isIntruder(nc: NatsConnection): Promise<boolean> {
    if (settings.clustered || !settings.serve || !ctx.resumes) return false;
    // Requests need no JetStream, so they are served while it cannot say.
    return hasStore(nc, new Names(settings.subjects)).catch(() => false);
  }

  async function serveOn(nc: NatsConnection): Promise<void> {
    if (nc !== vetted && (await isIntruder(nc)))
      return ctx.log.error(`No request is taken. ${clustersPrefix(settings)}`);
    if (!draining && !nc.isClosed()) service?.listen(nc);
  }

  async function passOn(): Promise<void> {
    await running;
    const nc = (await publisher?.isBehind()) ? await link.reach() : link.connection;
    if (nc === undefined) return;
    const answered = service?.drain();
    await publisher?.finish(nc);
    await answered;
    await nc.flush();
  }

  ctx.onUnload(async () => {
    link.stop();
    const { promise: late, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(() => reject(new Error("NATS took too long")), UNLOAD_MS);
    await Promise.race([running && passOn(), late]).catch((error: unknown) =>
      ctx.log.warn(`Events that are not published yet will be at the next start: ${messageOf(error)}.`),
    );
    clearTimeout(timer);
    await link.close();
    await publisher?.save();
  });

  await publisher?.restore();
  await link.open();
  const vetted = link.connection;
  if (vetted !== undefined) {
    if (await isIntruder(vetted)) throw new PosternError("invalid_config", clustersPrefix(settings));
    await publisher?.locate(vetted).catch((cause: unknown) => {
      if (!isSetUpError(cause)) return;
      throw new PosternError("invalid_config", `The NATS streams cannot be set up: ${messageOf(cause)}.`, { cause });
    });
  }

  running = link.keep((nc, signal) => {
    if (service !== undefined) void serveOn(nc);
    return publisher?.run(nc, signal) ?? sendToasts(ctx, nc, settings.subjects, signal);
  });

  // Requests go to the other kernels from here on. Those that were on their way still reach a kernel that takes them.
  ctx.hook("drain", async () => {
    draining = true;
    const drained = new AbortController();
    await Promise.race([service?.drain(), pause(DRAIN_MS, drained.signal)]).finally(() => drained.abort());
  });

  // A script that came sooner would miss the tools of later plugins. A short-lived kernel never gets here.
  ctx.hook("recover", async () => {
    if (!settings.serve) return;
    service = new Service(ctx, settings);
    const nc = link.connection;
    if (nc?.isClosed() !== false) return;
    await serveOn(nc);
    await nc.flush().catch(() => {});
  });
}

function clustersPrefix({ subjects }: Settings): string {
  return (
    `The prefix "${subjects.prefix}" is a cluster's (it has the stream ${new Names(subjects).log}), and this kernel has ` +
    "a data folder. Join the cluster with cluster: true or --cluster, or choose another prefix."
  );
}
